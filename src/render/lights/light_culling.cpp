#include "render/lights/light_culling.hpp"

#include <algorithm>
#include <cstddef>
#include <glm/gtc/type_ptr.hpp>

#include "base/fail.hpp"
#include "base/parallel.hpp"
#include "render/resource_reuse.hpp"

namespace skylume {
namespace {

static_assert(static_cast<int>(Falloff::windowed) == SKYLUME_FALLOFF_WINDOWED &&
              static_cast<int>(Falloff::linear) == SKYLUME_FALLOFF_LINEAR &&
              static_cast<int>(Falloff::inverseSquare) == SKYLUME_FALLOFF_INVERSE_SQUARE &&
              static_cast<int>(Falloff::quadratic) == SKYLUME_FALLOFF_QUADRATIC &&
              static_cast<int>(Falloff::gltf) == SKYLUME_FALLOFF_GLTF);

constexpr std::size_t pointLightStride = offsetof(SkylumePackedLight, cone);

glm::vec4 packCone(const std::optional<Spot>& spot) {
    SkylumePackedLight packed{.cone = {0, 0, 0, 1}};
    if (spot) {
        const SkylumeLight light{.range = 1,
                                 .direction = {spot->direction.x, spot->direction.y, spot->direction.z},
                                 .innerAngle = spot->innerAngle,
                                 .outerAngle = spot->outerAngle};
        if (skylumePackLights(&light, 1, &packed) != SKYLUME_SUCCESS) {
            fail("{}", skylumeGetErrorMessage());
        }
    }
    return glm::make_vec4(packed.cone);
}

/// Writes SkylumePackedLights. The scene is valid, and skylumePackLights would triple the time for a point
/// light.
void writePackedLights(std::span<const Light> lights, glm::vec3 origin, float intensityScale, bool hasCones,
                       glm::vec4* texels) {
    for (const Light& light : lights) {
        *texels++ = {toGlm(light.position) - origin, getEffectiveRange(light)};
        *texels++ = {toGlm(light.color) * (light.intensity * intensityScale),
                     static_cast<int>(light.falloff) + (light.shadows ? 0 : SKYLUME_LIGHT_SKIPS_SHADOWS)};
        if (hasCones) {
            *texels++ = packCone(light.spot);
        }
    }
}

SkylumeLightView makeLightView(const OccluderSummary& occluders, Extent imageSize,
                               const glsl::FrameConstants& frame) {
    SkylumeLightView view{.pixelCount = imageSize.width * imageSize.height};
    glm::mat4 viewProjection = frame.viewProjection;
    viewProjection[3] = frame.viewProjection * glm::vec4(-frame.cameraFromOrigin, 1);
    std::copy_n(glm::value_ptr(viewProjection), 16, view.viewProjection);
    std::copy_n(glm::value_ptr(frame.cameraFromOrigin), 3, view.position);
    std::copy_n(glm::value_ptr(occluders.bounds.lower), 3, view.boundsMin);
    std::copy_n(glm::value_ptr(occluders.bounds.upper), 3, view.boundsMax);
    return view;
}

}  // namespace

void LightCulling::ensureGrid(std::uint32_t lightCount, const LightSummary& summary) {
    const std::size_t stride =
        (summary.features & glsl::withSpotLights) != 0 ? sizeof(SkylumePackedLight) : pointLightStride;
    if (grid_ && gridDesc_.lightStride == stride && gridDesc_.skipShadows != summary.hasShadows &&
        gridDesc_.maxLightCount >= lightCount && gridDesc_.maxLightCount / 4 <= lightCount) {
        return;
    }
    grid_.reset();
    importedBuffer_.reset();
    lightBuffer_.reset();
    const std::uint32_t capacity = std::max(lightCount, 1U);
    lightBuffer_ = runtime_.getDevice().createBuffer({gpu::BufferUsage::texelRgba32f, capacity * stride});
    importedBuffer_ = runtime_.importBuffer(*lightBuffer_);
    gridDesc_ = {.maxLightCount = capacity,
                 .skipShadows = !summary.hasShadows,
                 .lightBuffer = importedBuffer_.get(),
                 .lightStride = static_cast<std::uint32_t>(stride)};
    SkylumeLightGrid* grid = nullptr;
    runtime_.check(skylumeCreateLightGrid(runtime_.get(), &gridDesc_, &grid));
    grid_.reset(grid);
}

void LightCulling::uploadLights(const LightPasses& plan, std::size_t passIndex, glm::vec3 origin) {
    const std::span lights = plan.passes[passIndex];
    lightCount_ = static_cast<std::uint32_t>(lights.size());
    ensureGrid(lightCount_, plan.summary);
    const std::size_t stride = gridDesc_.lightStride;
    runtime_.getDevice().writeResource(
        *lightBuffer_, lights.size() * stride, [&](std::span<std::byte> mappedBytes) {
            parallelFor(lights.size(), 2048, [&](std::size_t begin, std::size_t end) {
                writePackedLights(lights.subspan(begin, end - begin), origin,
                                  static_cast<float>(plan.passes.size()), stride > pointLightStride,
                                  reinterpretSpan<glm::vec4>(mappedBytes.subspan(begin * stride)).data());
            });
        });
}

std::uint32_t LightCulling::cullLights(const LightSummary& summary, OccluderScene& occluders,
                                       Extent imageSize, glsl::FrameConstants& frame) {
    if (lightCount_ == 0 || occluders.getSummary().objectCount == 0) {
        return 0;
    }
    frame.lightCount = lightCount_;
    const SkylumeOccluders* shadowCasters = summary.hasShadows ? &occluders.prepareOccluders() : nullptr;
    const SkylumeLightView view = makeLightView(occluders.getSummary(), imageSize, frame);
    runtime_.executeFrame(
        [&] { return skylumeUpdateLights(grid_.get(), nullptr, lightCount_, shadowCasters, &view); });
    return summary.features | (summary.isGridUseful ? glsl::withLightGrid : glsl::withLightLoop);
}

void LightCulling::appendBindings(std::vector<gpu::Binding>& bindings) const {
    SkylumeLightResources resources{};
    runtime_.check(skylumeGetLightResources(grid_.get(), &resources));
    for (const auto& [slot, resource] : {std::pair(glsl::lightConstantsSlot, resources.constants),
                                         {glsl::lightsSlot, resources.lights},
                                         {glsl::lightGridSlot, resources.grid},
                                         {glsl::occluderRangesSlot, resources.occluderRanges}}) {
        bindings.push_back(gpu::RuntimeContext::bindResource(slot, *resource));
    }
}

}  // namespace skylume
