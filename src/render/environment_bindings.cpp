#include "render/environment_bindings.hpp"

#include <utility>

#include "render/shader_interface.hpp"
#include "render/texture_transfer.hpp"
#include "runtime/shader_types.hpp"
#include "skylume/bake.hpp"

namespace skylume {
namespace {

constexpr std::uint32_t brdfLutSize = 64;

}  // namespace

EnvironmentBindings::EnvironmentBindings(gpu::Device& device)
    : whiteCube_(gpu::createWhiteTexture(device, gpu::TextureDimension::cube)),
      whiteArray_(gpu::createWhiteTexture(device, gpu::TextureDimension::texture2dArray)),
      whiteVolume_(gpu::createWhiteTexture(device, gpu::TextureDimension::texture3d)),
      unusedSkyConstants_(
          device.createBuffer({gpu::BufferUsage::uniformRgba32f, sizeof(runtime::SkylumeSkyConstants)})),
      brdfLut_(gpu::uploadImage(device, brdfTable(brdfLutSize))) {}

void EnvironmentBindings::appendSkyBindings(const Environment& environment,
                                            std::vector<gpu::Binding>& bindings) const {
    bindings.push_back({glsl::skySlot, getCubeOrWhite(environment.skyCubemap)});
    if (!environment.runtimeSky) {
        bindings.insert(bindings.end(),
                        {{glsl::skyConstantsSlot, gpu::UniformBuffer{unusedSkyConstants_.get()}},
                         {glsl::aerialPerspectiveLutSlot, gpu::SampledTexture{whiteVolume_.get()}}});
        return;
    }
    const SkylumeSkyResources& resources = environment.runtimeSky->resources;
    const auto bindResource = gpu::RuntimeContext::bindResource;
    bindings.insert(bindings.end(),
                    {bindResource(glsl::skyConstantsSlot, *resources.constants),
                     bindResource(glsl::aerialPerspectiveLutSlot, *resources.aerialPerspectiveLut)});
}

void EnvironmentBindings::appendSkyViewBindings(const Environment& environment,
                                                std::vector<gpu::Binding>& bindings) const {
    for (const auto& [slot, member] : {std::pair(glsl::skyViewLutSlot, &SkylumeSkyResources::skyViewLut),
                                       {glsl::cloudMapSlot, &SkylumeSkyResources::cloudMap},
                                       {glsl::terrainMapSlot, &SkylumeSkyResources::terrainMap}}) {
        bindings.push_back(
            environment.runtimeSky
                ? gpu::RuntimeContext::bindResource(slot, *(environment.runtimeSky->resources.*member))
                : gpu::Binding{slot, gpu::SampledTexture{whiteArray_.get()}});
    }
}

void EnvironmentBindings::appendIblBindings(const Environment& environment,
                                            std::vector<gpu::Binding>& bindings) const {
    bindings.insert(bindings.end(), {{glsl::specularSlot, getCubeOrWhite(environment.specular)},
                                     {glsl::irradianceSlot, getCubeOrWhite(environment.irradiance)},
                                     {glsl::brdfLutSlot, gpu::SampledTexture{brdfLut_.get()}}});
}

}  // namespace skylume
