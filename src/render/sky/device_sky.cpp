#include "render/sky/device_sky.hpp"

#include <utility>

#include "core/image/face_size.hpp"
#include "render/sky/classic_sky.hpp"
#include "render/sky/physical_sky.hpp"
#include "render/sky/uploaded_sky.hpp"
#include "skylume/debug_sky.hpp"
#include "skylume/probe.hpp"
#include "skylume/resample.hpp"
#include "skylume/scene_io.hpp"
#include "skylume/sky_io.hpp"

namespace skylume {
namespace {

constexpr std::uint32_t testPatternFaceSize = 512;
/// Indexed by SkyMode.
constexpr std::array<std::uint32_t, 4> proceduralFaceSizes{stillFaceSize, 192, 1024, 512};

std::unique_ptr<DeviceSky> createDeviceSky(gpu::RuntimeContext& runtime, const SkyParameters& parameters,
                                           const DeviceSkyDesc& desc, const Observer& observer) {
    const auto wrapCubemap = [&runtime](Cubemap cubemap) {
        return createUploadedSky(runtime.getDevice(), std::make_shared<const Cubemap>(std::move(cubemap)));
    };
    const std::optional<std::uint32_t> faceSize = desc.faceSize;
    if (const auto* path = std::get_if<std::filesystem::path>(&parameters.sky.source)) {
        return wrapCubemap(
            loadSky(*path, {.size = faceSize, .read = getSkyReadOptions(parameters.sky)}, observer));
    }
    if (const auto* cubemap = std::get_if<std::shared_ptr<const Cubemap>>(&parameters.sky.source)) {
        if (*cubemap && faceSize && *faceSize != (*cubemap)->size()) {
            return wrapCubemap(resized(**cubemap, *faceSize));
        }
        return *cubemap ? createUploadedSky(runtime.getDevice(), *cubemap) : nullptr;
    }
    const std::uint32_t proceduralFaceSize =
        faceSize.value_or(proceduralFaceSizes.at(std::to_underlying(desc.mode)));
    switch (std::get<BuiltinSky>(parameters.sky.source)) {
        case BuiltinSky::classic:
            return createClassicSky(runtime, parameters, proceduralFaceSize);
        case BuiltinSky::physical:
            return createPhysicalSky(runtime, parameters, desc, proceduralFaceSize, observer);
        case BuiltinSky::debug:
            return wrapCubemap(debugSky(faceSize.value_or(testPatternFaceSize)));
        case BuiltinSky::probe:
            return wrapCubemap(probeSky(faceSize.value_or(testPatternFaceSize)));
        case BuiltinSky::none:
            break;
    }
    return nullptr;
}

}  // namespace

std::shared_ptr<const Cubemap> scaleCubemap(std::shared_ptr<const Cubemap> cubemap, float factor) {
    if (factor == 1) {
        return cubemap;
    }
    StoredSky sky{cubemap->clone()};
    scaleSky(sky, factor);
    return std::make_shared<const Cubemap>(std::get<Cubemap>(std::move(sky.pixels)));
}

void updateDeviceSky(std::unique_ptr<DeviceSky>& sky, gpu::RuntimeContext& runtime,
                     const SkyParameters& parameters, const DeviceSkyDesc& desc, const Observer& observer) {
    if (desc.faceSize) {
        checkFaceSize(*desc.faceSize);
    }
    if (!sky || !sky->setParameters(parameters)) {
        sky = createDeviceSky(runtime, parameters, desc, observer);
    }
}

}  // namespace skylume
