#include "runtime/sky/sky_passes.hpp"

#include <runtime_shaders/aerial_perspective_lut_comp.hpp>
#include <runtime_shaders/ambient_light_comp.hpp>
#include <runtime_shaders/celestial_table_comp.hpp>
#include <runtime_shaders/cloud_map_clear_comp.hpp>
#include <runtime_shaders/cloud_map_comp.hpp>
#include <runtime_shaders/cloud_map_cumulus_comp.hpp>
#include <runtime_shaders/cloud_map_resumable_comp.hpp>
#include <runtime_shaders/cloud_noise_comp.hpp>
#include <runtime_shaders/cloud_shadow_map_comp.hpp>
#include <runtime_shaders/in_scatter_lut_comp.hpp>
#include <runtime_shaders/light_shafts_comp.hpp>
#include <runtime_shaders/multi_scattering_clear_comp.hpp>
#include <runtime_shaders/multi_scattering_lut_comp.hpp>
#include <runtime_shaders/optical_depth_lut_comp.hpp>
#include <runtime_shaders/radiance_blend_comp.hpp>
#include <runtime_shaders/sea_reflection_lut_comp.hpp>
#include <runtime_shaders/sky_constants_comp.hpp>
#include <runtime_shaders/sky_cubemap_comp.hpp>
#include <runtime_shaders/sky_view_lut_comp.hpp>
#include <runtime_shaders/still_day_cubemap_comp.hpp>
#include <runtime_shaders/terrain_local_shading_comp.hpp>
#include <runtime_shaders/terrain_ray_march_comp.hpp>
#include <runtime_shaders/terrain_sea_shading_comp.hpp>
#include <runtime_shaders/terrain_shading_comp.hpp>

namespace skylume::runtime::sky_passes {
namespace {

constexpr SkylumeBindingLayout storeTexture(uint slot) {
    return {slot, SKYLUME_BINDING_STORAGE_TEXTURE};
}
constexpr SkylumeBindingLayout sampleTexture(uint slot, SkylumeSampler sampler = SKYLUME_SAMPLER_CLAMP) {
    return {slot, SKYLUME_BINDING_SAMPLED_TEXTURE, sampler};
}
constexpr SkylumeBindingLayout readConstants(uint slot) {
    return {slot, SKYLUME_BINDING_CONSTANT_BUFFER};
}

constexpr auto output = storeTexture(outputSlot);
constexpr SkylumeBindingLayout outputBuffer{outputSlot, SKYLUME_BINDING_STORAGE_BUFFER};
constexpr auto opticalDepth = sampleTexture(opticalDepthLutSlot);
constexpr auto multiScattering = sampleTexture(multiScatteringLutSlot);
constexpr auto inScatter = sampleTexture(inScatterLutSlot, SKYLUME_SAMPLER_REPEAT_U);
constexpr auto noise = sampleTexture(cloudNoiseSlot, SKYLUME_SAMPLER_REPEAT);
constexpr auto clouds = sampleTexture(cloudMapSlot);
constexpr auto terrain = sampleTexture(terrainMapSlot, SKYLUME_SAMPLER_REPEAT_U);
constexpr auto terrainDistance = storeTexture(terrainDistanceMapSlot);
constexpr auto shafts = sampleTexture(lightShaftLutSlot, SKYLUME_SAMPLER_REPEAT_U);
constexpr auto ambient = readConstants(ambientLightSlot);
constexpr auto previousBuffer = readConstants(previousBufferSlot);
constexpr auto nextBuffer = readConstants(nextBufferSlot);

/// Gives a list of bindings static storage.
template <SkylumeBindingLayout... Layouts>
constexpr std::array bindings{Layouts...};

}  // namespace

constexpr Pass opticalDepthLut{&runtime_shaders::opticalDepthLutComp, bindings<output>};
constexpr Pass celestialTable{
    &runtime_shaders::celestialTableComp,
    bindings<output, SkylumeBindingLayout{celestialTableSlot, SKYLUME_BINDING_SAMPLED_BUFFER}>};
constexpr Pass cloudNoise{&runtime_shaders::cloudNoiseComp, bindings<output>};
constexpr Pass terrainRayMarch{&runtime_shaders::terrainRayMarchComp, bindings<terrainDistance>};
constexpr Pass multiScatteringClear{&runtime_shaders::multiScatteringClearComp, bindings<output>};
constexpr Pass multiScatteringLut{&runtime_shaders::multiScatteringLutComp,
                                  bindings<output, opticalDepth, multiScattering>};
constexpr Pass ambientLight{&runtime_shaders::ambientLightComp,
                            bindings<outputBuffer, opticalDepth, multiScattering>};
constexpr Pass inScatterLut{&runtime_shaders::inScatterLutComp,
                            bindings<output, opticalDepth, multiScattering>};
constexpr Pass terrainShading{
    &runtime_shaders::terrainShadingComp,
    bindings<output, opticalDepth, multiScattering, inScatter, ambient, terrainDistance, shafts>};
constexpr Pass terrainLocalShading{&runtime_shaders::terrainLocalShadingComp, terrainShading.bindings};
constexpr Pass terrainSeaShading{
    &runtime_shaders::terrainSeaShadingComp,
    bindings<output, opticalDepth, multiScattering, inScatter, ambient, terrainDistance, shafts,
             sampleTexture(seaReflectionLutSlot, SKYLUME_SAMPLER_REPEAT_U)>};
constexpr Pass seaReflectionLut{&runtime_shaders::seaReflectionLutComp,
                                bindings<output, inScatter, ambient, terrainDistance, clouds>};
constexpr Pass cloudMapClear{&runtime_shaders::cloudMapClearComp, bindings<output>};
constexpr Pass cloudMap{
    &runtime_shaders::cloudMapComp,
    bindings<output, opticalDepth, multiScattering, inScatter, ambient, noise, terrainDistance, shafts>};
constexpr Pass cloudMapCumulus{&runtime_shaders::cloudMapCumulusComp, cloudMap.bindings};
constexpr Pass cloudMapResumable{&runtime_shaders::cloudMapResumableComp,
                                 bindings<output, opticalDepth, multiScattering, inScatter, ambient, noise,
                                          terrainDistance, shafts, storeTexture(rayStateSlot)>};
constexpr Pass cloudShadowMap{&runtime_shaders::cloudShadowMapComp, bindings<output, noise>};
constexpr Pass lightShafts{&runtime_shaders::lightShaftsComp,
                           bindings<output, sampleTexture(cloudShadowMapSlot)>};
constexpr Pass skyCubemap{&runtime_shaders::skyCubemapComp,
                          bindings<output, readConstants(skyConstantsSlot), inScatter, clouds, terrain>};
constexpr Pass stillDayCubemap{&runtime_shaders::stillDayCubemapComp,
                               bindings<output, readConstants(skyConstantsSlot), inScatter, clouds, terrain>};
constexpr Pass skyViewLut{&runtime_shaders::skyViewLutComp, bindings<output, inScatter>};
constexpr Pass aerialPerspectiveLut{&runtime_shaders::aerialPerspectiveLutComp,
                                    bindings<output, inScatter, previousBuffer, nextBuffer>};
constexpr Pass radianceBlend{
    &runtime_shaders::radianceBlendComp,
    bindings<storeTexture(1), storeTexture(2), storeTexture(3), storeTexture(4), storeTexture(5),
             sampleTexture(previousRadianceSlot), sampleTexture(nextRadianceSlot)>};
constexpr Pass skyConstants{&runtime_shaders::skyConstantsComp,
                            bindings<outputBuffer, previousBuffer, nextBuffer, clouds, terrain>};

void prepareAllPasses(SkylumeContext& context) {
    for (const Pass* pass :
         {&opticalDepthLut,      &cloudNoise,    &terrainRayMarch, &multiScatteringClear, &multiScatteringLut,
          &ambientLight,         &inScatterLut,  &terrainShading,  &terrainLocalShading,  &terrainSeaShading,
          &seaReflectionLut,     &cloudMapClear, &cloudMap,        &cloudMapCumulus,      &cloudMapResumable,
          &cloudShadowMap,       &lightShafts,   &skyCubemap,      &stillDayCubemap,      &skyViewLut,
          &aerialPerspectiveLut, &radianceBlend, &skyConstants}) {
        context.preparePass(*pass);
    }
}

}  // namespace skylume::runtime::sky_passes
