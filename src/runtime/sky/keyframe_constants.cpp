#include "runtime/sky/keyframe_constants.hpp"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include "runtime/sky/celestial_lighting.hpp"
#include "runtime/sky/cloud_weather.hpp"
#include "runtime/sky/medium.hpp"
#include "runtime/sky/terrain_constants.hpp"

namespace skylume::runtime {
namespace {

/// Floats resolve the clouds' detail within half this many kilometres of the origin. Where the offset wraps,
/// the blend of two keyframes dissolves one set of clouds into another.
constexpr double windOffsetPeriod = 4096;

/// Kilometres that the noise moves through the clouds in a second of their age. It wraps like the wind's
/// offset.
constexpr double evolutionSpeed = 0.001;
constexpr double evolutionPeriod = 512;

void setCloudConstants(const SkyInputs& inputs, const CelestialLighting& lighting,
                       sky_passes::KeyframeConstants& constants) {
    const SkyState& state = inputs.state;
    const CloudWeather weather = computeCloudWeather(inputs);
    // The clearing closes while the key light changes, so that it does not jump across the sky.
    const float clearing = std::clamp(static_cast<float>(state.sunClearing), 0.0F, 1.0F) *
                           glm::smoothstep(0.0F, 3.0F, std::abs(lighting.sunElevationAboveNight));
    std::ranges::transform(weather.layers, constants.cloudLayers, [clearing](sky_passes::CloudLayer layer) {
        layer.sunClearing *= clearing;
        return layer;
    });
    constants.cloudLayerCount = weather.layerCount;
    constants.lowestCloudLayer = weather.lowestLayerIndex;
    constants.cloudCoverage = weather.coverage;
    constants.overcast = weather.overcast;
    constants.overcastTransmittance = weather.overcastTransmittance;
    constants.gapFill = weather.gapFill;
    constants.cloudMapping = weather.mapping;
    constants.areCloudsOverTerrain = weather.isOverTerrain ? 1 : 0;
    constants.cirrus = std::clamp(static_cast<float>(state.cirrus), 0.0F, 1.0F);
    constants.cloudEvolution =
        static_cast<float>(std::remainder(evolutionSpeed * state.cloudAge, evolutionPeriod));
    constants.windOffset = glm::dvec2(std::remainder(-state.cameraPosition.x, windOffsetPeriod),
                                      std::remainder(-state.cameraPosition.z, windOffsetPeriod));

    // The shadow map has no depth, so it applies only below the clouds and to a light above the horizon.
    constants.lightShaftCeiling = weather.lightShaftCeiling;
    // Seen from above, that haze has the mean shadow along the light's slant path. From orbit, the clouds
    // under the observer say nothing about the rest.
    const float aboveWeight =
        glm::smoothstep(0.75F, 1.0F, constants.observerHeight / weather.lightShaftCeiling);
    const float lightY = lighting.getLight(0).direction.y;
    const float meanShadow = std::pow(weather.meanTransmittances.x, 1 / std::max(lightY, 0.25F));
    constants.lowHazeVisibility = std::lerp(
        1.0F, meanShadow, aboveWeight * (1 - glm::smoothstep(20.0F, 100.0F, constants.observerHeight)));
    constants.lightShaftStrength =
        (1 - weather.overcast) * (1 - aboveWeight) * glm::smoothstep(-0.03F, 0.02F, lightY);
}

}  // namespace

sky_passes::KeyframeConstants makeKeyframeConstants(const SkyInputs& inputs, const SkyQuality& quality,
                                                    std::uint32_t layer) {
    const CelestialLighting lighting = computeCelestialLighting(inputs);
    const CelestialLight& keyLight = lighting.getLight(0);
    const CelestialLight& otherLight = lighting.getLight(1);
    const glm::vec3 shadowAxisU =
        glm::normalize(glm::vec3(keyLight.direction.z + 1e-9F, 0, -keyLight.direction.x));
    // Both lights scatter only in twilight; otherwise the second is negligible.
    const bool isTwilight =
        lighting.sunElevationAboveNight < 3.1F && lighting.sunElevationAboveNight > -14.5F;
    const Medium medium(inputs);
    sky_passes::KeyframeConstants constants{
        .medium = medium,
        .inScatterMapping = medium.computeInScatterMapping(inputs.getObserverHeight()),
        .terrain = makeTerrainConstants(inputs),
        .lightDirection = {glm::vec4(keyLight.direction, 0), glm::vec4(otherLight.direction, 0)},
        .lightIntensity = {glm::vec4(keyLight.intensity, 0), glm::vec4(otherLight.intensity, 0)},
        .groundAlbedo = getPlanetAlbedo(inputs),
        .aerosolScale = inputs.getHaze(),
        .airglow = lighting.airglow,
        .shadowAxisU = shadowAxisU,
        .shadowAxisV = glm::cross(keyLight.direction, shadowAxisU),
        .seed = inputs.settings.seed,
        .observerHeight = inputs.getObserverHeight(),
        .inScatterSliceSize = quality.inScatterSliceSize,
        .terrainMapSize = quality.terrainMapSize,
        .cloudMapSize = quality.cloudMapSize,
        .cloudShadowMapSize = quality.cloudShadowMapSize,
        .lightCount = isTwilight ? 2U : 1U,
        .layer = layer,
        .inScatterStepsPerSlice = quality.inScatterStepsPerSlice,
        .stepScale = quality.stepScale,
    };
    const float sunY = lighting.sun.direction.y;
    constants.twilightAlbedoGain =
        4 * (1 - glm::smoothstep(-0.04F, 0.12F, sunY)) * glm::smoothstep(-0.3F, -0.16F, sunY);
    constants.miePlaneWeight = glm::smoothstep(0.7F, 2.5F, std::abs(lighting.sunElevationAboveNight));
    setCloudConstants(inputs, lighting, constants);
    return constants;
}

}  // namespace skylume::runtime
