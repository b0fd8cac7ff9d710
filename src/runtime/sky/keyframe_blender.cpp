#include "runtime/sky/keyframe_blender.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstring>
#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include "runtime/shader_types.hpp"
#include "runtime/sky/celestial_lighting.hpp"
#include "runtime/sky/cloud_weather.hpp"
#include "runtime/sky/keyframe_constants.hpp"
#include "runtime/sky/medium.hpp"
#include "runtime/sky/moon_shading.hpp"
#include "runtime/sky/terrain_constants.hpp"

namespace skylume::runtime {
namespace {

using sky_passes::makeBinding;

static_assert(sizeof(SkylumeSkyConstants) == 16 * sky_passes::skyConstantsRowCount &&
              sizeof(SkylumeAmbient) == 16 * sky_passes::ambientRowCount &&
              offsetof(SkylumeSkyConstants, lightColor) == 16 * sky_passes::lightColorRow &&
              offsetof(SkylumeSkyConstants, ambient) == 16 * sky_passes::firstAmbientRow &&
              offsetof(SkylumeSkyConstants, discs) == 16 * sky_passes::firstDiscRow);

/// A cloud map without a lower hemisphere ends this far below the horizontal.
constexpr float cloudMapRimY = -0.014F;

SkylumeKeyframe makeShaderKeyframe(const Keyframe& keyframe, const SkyInputs& current,
                                   glm::vec3 lightDirection) {
    const SkyInputs inputs{keyframe.state, current.settings};
    const CloudWeather weather = computeCloudWeather(inputs);
    const sky_passes::KeyframeConstants constants = makeKeyframeConstants(inputs, {}, keyframe.layer);
    const float height = current.getObserverHeight();
    glm::vec3 shift = current.state.cameraPosition - keyframe.state.cameraPosition;
    shift.y = height - constants.observerHeight;

    // The light has moved since the keyframe, so a position is projected to the clouds along its current
    // direction.
    const glm::vec3 offset =
        shift + lightDirection * Medium(current).intersectAtmosphereShell(
                                     height, lightDirection.y, height + constants.cloudMapping.z, 1);
    const auto makePlane = [offset](glm::vec3 axis) {
        return glm::vec4(axis, glm::dot(axis, offset)) / sky_passes::cloudShadowMapExtent +
               glm::vec4(0, 0, 0, 0.5F);
    };
    const float minOverlayY = constants.cloudMapping.x < 1 ? -2 : cloudMapRimY;
    return {.cloudShift = shift,
            .layer = static_cast<float>(keyframe.layer),
            .shadowU = makePlane(constants.shadowAxisU),
            .shadowV = makePlane(constants.shadowAxisV),
            .shadowHeights = weather.shadowHeights - glm::vec4(height, 0, height, 0),
            .meanTransmittances = weather.meanTransmittances,
            .cloudMapping = constants.cloudMapping,
            .terrainMapping = reprojectTerrainMapping(constants.terrain, current),
            .minOverlayY = constants.areCloudsOverTerrain != 0 ? minOverlayY : 2};
}

SkylumeSkyConstants makeSkyConstants(const BlendedFrame& frame, const CelestialLighting& lighting,
                                     const WorldSpace& world, const SkyQuality& quality) {
    const SkyInputs& inputs = frame.inputs;
    const auto makeDisc = [&](std::size_t index) {
        const CelestialLight& light = lighting.getLight(index);
        return SkylumeDisc{.direction = light.direction,
                           .intensity = computeAttenuatedIntensity(light, inputs),
                           .radius = light.angularRadius};
    };
    const Medium medium(inputs);
    const SkylumeDisc keyDisc = makeDisc(0);
    const float outputScale = world.hasPhysicalUnits ? 1 / lighting.exposure : 1;
    return {
        .lightDirection = world.convertDirectionToWorld(keyDisc.direction),
        .outputScale = outputScale,
        .lightColor = keyDisc.intensity * outputScale,
        .exposure = lighting.exposure,
        .sunDirection = world.convertDirectionToWorld(lighting.sun.direction),
        .radianceLevelCount = sky_passes::radianceLevelCount,
        .moonDirection = world.convertDirectionToWorld(lighting.moon.direction),
        .pixelAngle = frame.pixelAngle,
        .cameraPosition = frame.cameraPosition,
        .kilometersPerUnit = static_cast<float>(world.kilometersPerUnit),
        .upAxis = world.convertDirectionToWorld({0, 1, 0}),
        .keyframeBlend = frame.blend,
        .northAxis = world.convertDirectionToWorld({0, 0, 1}),
        .overcast = computeCloudWeather(inputs).overcast,
        .rayleighExtinction = medium.rayleighScattering,
        .starIntensity = lighting.starIntensity,
        .mieExtinction = medium.computeDeltaMMieExtinction() * inputs.getHaze(),
        .discRadius = discAngularRadius,
        .mieAnisotropy = medium.mieAnisotropy,
        .skyViewRowCount = static_cast<float>(quality.inScatterSliceSize.y),
        .discs = {keyDisc, makeDisc(1)},
        .moon = makeMoonConstants(lighting, inputs, world.hasPhysicalUnits),
        .celestialTableLayout = {quality.inScatterSliceSize, CelestialTable::firstLayer},
        .maxDiscRadiance = world.hasPhysicalUnits ? 1e20F : 5e4F,
        .galacticAxes = {{lighting.galacticAxes[0], 0},
                         {lighting.galacticAxes[1], 0},
                         {lighting.galacticAxes[2], 0}},
        .keyframes = {makeShaderKeyframe(frame.keyframes[0], inputs, keyDisc.direction),
                      makeShaderKeyframe(frame.keyframes[1], inputs, keyDisc.direction)},
        .inScatterMapping = medium.computeInScatterMapping(inputs.getObserverHeight()),
        .grading = inputs.getGrading(),
    };
}

sky_passes::BlendConstants makeBlendConstants(const BlendedFrame& frame, const SkyQuality& quality) {
    const Medium medium(frame.inputs);
    const CloudWeather weather = computeCloudWeather(frame.inputs);
    return {.blend = frame.blend,
            .layers = {frame.keyframes[0].layer, frame.keyframes[1].layer},
            .inScatterSliceSize = quality.inScatterSliceSize,
            .mieExtinction = medium.computeDeltaMMieExtinction() * frame.inputs.getHaze(),
            .overcast = weather.overcast,
            .rayleighExtinction = medium.rayleighScattering,
            .keyLightVisibility = weather.meanTransmittances.x * weather.meanTransmittances.y,
            .radianceFaceSize = quality.radianceFaceSize};
}

}  // namespace

void KeyframeBlender::blendSkyView(const BlendedFrame& frame, const SkyViewTextures& output) const {
    const CelestialLighting lighting = computeCelestialLighting(frame.inputs);
    const SkylumeSkyConstants sky = makeSkyConstants(frame, lighting, world_, quality_);
    sky_passes::SkyConstantsInput input{
        .cloudShiftsAndLayers = {{sky.keyframes[0].cloudShift, sky.keyframes[0].layer},
                                 {sky.keyframes[1].cloudShift, sky.keyframes[1].layer}},
        .cloudMappings = {sky.keyframes[0].cloudMapping, sky.keyframes[1].cloudMapping},
        .terrainMapping = sky.keyframes[0].terrainMapping,
        .blend = frame.blend,
        .planetRadius = sky.inScatterMapping.planetRadius,
    };
    std::memcpy(static_cast<void*>(input.rows), &sky, sizeof(sky));
    context_.dispatchPass(
        sky_passes::skyConstants,
        {makeBinding(output.constants), makeBinding(keyframes_.ibl[frame.keyframes[0].layer].ambient),
         makeBinding(keyframes_.ibl[frame.keyframes[1].layer].ambient), makeBinding(keyframes_.cloudMap),
         makeBinding(keyframes_.terrainMap)},
        input, {1, 1, 1});

    celestialTable_.ensureCopy(*output.skyViewLut);
    sky_passes::BlendConstants constants = makeBlendConstants(frame, quality_);
    constants.airglow = lighting.airglow;
    context_.dispatchPass(sky_passes::skyViewLut,
                          {makeBinding(output.skyViewLut), makeBinding(keyframes_.inScatterLut)}, constants,
                          sky_passes::computeGroupCounts(quality_.inScatterSliceSize));
}

void KeyframeBlender::blendAerialPerspective(const BlendedFrame& frame, const UniqueResource& output) const {
    context_.dispatchPass(
        sky_passes::aerialPerspectiveLut,
        {makeBinding(output), makeBinding(keyframes_.inScatterLut),
         makeBinding(keyframes_.ambientLight[frame.keyframes[0].layer]),
         makeBinding(keyframes_.ambientLight[frame.keyframes[1].layer])},
        makeBlendConstants(frame, quality_),
        sky_passes::computeGroupCounts(glm::uvec2(SKYLUME_AERIAL_PERSPECTIVE_LUT_SIZE), SKYLUME_SLICE_COUNT));
}

void KeyframeBlender::blendRadiance(const BlendedFrame& frame, const UniqueResource& output) const {
    const std::uint32_t size = quality_.radianceFaceSize;
    context_.dispatchPass(
        sky_passes::radianceBlend,
        {makeBinding(output, 0), makeBinding(output, 1), makeBinding(output, 2), makeBinding(output, 3),
         makeBinding(output, 4), makeBinding(keyframes_.ibl[frame.keyframes[0].layer].radiance),
         makeBinding(keyframes_.ibl[frame.keyframes[1].layer].radiance)},
        makeBlendConstants(frame, quality_), sky_passes::computeGroupCounts({size + size / 2, size}, 6));
}

void KeyframeBlender::renderCubemap(const BlendedFrame& frame, const SkyViewTextures& skyView,
                                    const SkylumeResource& cubemap, SkylumeDiscs discs, float scale) const {
    // An animated sky keeps to one pipeline, which its first frame has made the driver compile.
    const CelestialLighting lighting = computeCelestialLighting(frame.inputs);
    // Texels larger than the moon's radius draw it as a uniform disc.
    const glm::vec3 moonAxes = glm::abs(lighting.moon.direction);
    const float texelAngle =
        2 * std::max({moonAxes.x, moonAxes.y, moonAxes.z}) / static_cast<float>(cubemap.desc.width);
    const bool showsMoonSurface = discs != SKYLUME_DISCS_NONE && texelAngle < lighting.moon.angularRadius &&
                                  computeAttenuatedIntensity(lighting.moon, frame.inputs) != glm::vec3(0);
    const bool isStillDay =
        keyframes_.cloudMap->desc.depth == 1 && lighting.starIntensity == 0 && !showsMoonSurface;
    const sky_passes::CubemapConstants constants{
        .discWeights = {discs == SKYLUME_DISCS_ALL ? 1 : 0, discs == SKYLUME_DISCS_NONE ? 0 : 1},
        .faceSize = cubemap.desc.width,
        .scale = scale};
    context_.dispatchPass(isStillDay ? sky_passes::stillDayCubemap : sky_passes::skyCubemap,
                          {{&cubemap},
                           makeBinding(skyView.constants),
                           makeBinding(skyView.skyViewLut),
                           makeBinding(keyframes_.cloudMap),
                           makeBinding(keyframes_.terrainMap)},
                          constants, sky_passes::computeGroupCounts(glm::uvec2(cubemap.desc.width), 6));
}

}  // namespace skylume::runtime
