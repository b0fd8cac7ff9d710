#include "runtime/sky/terrain_constants.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <glm/common.hpp>
#include <glm/trigonometric.hpp>

#include "runtime/sky/medium.hpp"

namespace skylume::runtime {
namespace {

/// Above the highest peak for a terrain scale of 1, in kilometres.
constexpr float maxTerrainHeight = 4.25F;
/// In metres per second: a strong breeze.
constexpr float maxWindSpeed = 13;
/// Divides the row count of every terrain map.
constexpr float terrainRowUnit = 16;
constexpr glm::vec3 openSeaAlbedo{0.045F, 0.055F, 0.07F};

/// The terrain is seen from multiples of 3 m above 2 m, so that a walking camera needs no new ray march.
float quantizeObserverHeight(float height) {
    return static_cast<float>(0.002 + 0.003 * std::round((height - 0.002) / 0.003));
}

/// The tangent of half the angle from the nadir to the horizon of a sphere.
float computeHorizonTanHalfAngle(double radius, double height) {
    return static_cast<float>(radius / (radius + height + std::sqrt(height * (2 * radius + height))));
}

/// `peakHeight` bounds the terrain's geometry.
glm::vec3 computeTerrainMapping(float planetRadius, float height, float scale, float peakHeight) {
    const float horizon = computeHorizonTanHalfAngle(planetRadius, height);
    // Mountains rise with their distance from the observer.
    const float maxSlope = 0.01F + 0.17F * scale;
    float top = maxSlope + std::hypot(maxSlope, 1.0F);
    if (height > peakHeight) {
        top = std::min(top, computeHorizonTanHalfAngle(planetRadius + peakHeight, height - peakHeight));
    }
    const float topOffset = top / horizon - 1;
    const float warpedTop = topOffset / std::lerp(SKYLUME_TERRAIN_WARP, 1.0F, topOffset);
    const float horizonV =
        std::min(std::floor(terrainRowUnit / (1 + warpedTop)), terrainRowUnit - 1) / terrainRowUnit;
    // From high up, the ground below matters as much as the horizon.
    const float warp =
        std::lerp(SKYLUME_TERRAIN_WARP, 1.0F, glm::smoothstep(0.0F, 8.0F, std::log(height / 0.6F)));
    return {horizon, warp, horizonV};
}

glm::vec3 computePlanetAxis(const SkyState& state) {
    const double latitude = glm::radians(state.latitude);
    const double northAngle = glm::radians(state.northAngle);
    return glm::dvec3(std::sin(northAngle) * std::cos(latitude), std::sin(latitude),
                      std::cos(northAngle) * std::cos(latitude));
}

}  // namespace

sky_passes::TerrainConstants makeTerrainConstants(const SkyInputs& inputs) {
    const SkySettings& settings = inputs.settings;
    const float planetRadius = Medium(inputs).planetRadius;
    const float height = quantizeObserverHeight(inputs.getObserverHeight());
    const float scale = settings.hasTerrain ? settings.terrainScale : 0;
    const float regionalWeight = glm::smoothstep(0.7F, 3.0F, height);
    const float reliefWeight = 1 - glm::smoothstep(20.0F, 50.0F, height);
    const float peakHeight = maxTerrainHeight * scale * reliefWeight;
    // The highest peak shows from beyond the horizon.
    const float visibleRange =
        std::sqrt(2 * planetRadius * height) + std::sqrt(2 * planetRadius * peakHeight);
    const float maxRange = regionalWeight > 0 ? visibleRange : sky_passes::localTerrainRadius;
    const std::uint32_t landKind = settings.hasSea ? sky_passes::coastalTerrain : sky_passes::inlandTerrain;
    return {.mapping = computeTerrainMapping(planetRadius, height, scale, peakHeight),
            .observerHeight = height,
            .planetAxis = computePlanetAxis(inputs.state),
            .windSpeed = maxWindSpeed * std::clamp(static_cast<float>(inputs.state.waves), 0.0F, 1.0F),
            .scale = scale,
            .regionalWeight = regionalWeight,
            .planetaryWeight = glm::smoothstep(12.0F, 150.0F, height),
            .reliefWeight = reliefWeight,
            .maxRange = peakHeight > 0 ? maxRange : 0,
            .kind = settings.hasTerrain ? landKind : sky_passes::uniformTerrain};
}

glm::vec3 reprojectTerrainMapping(const sky_passes::TerrainConstants& keyframe, const SkyInputs& current) {
    const float height = current.getObserverHeight();
    const float horizon = computeHorizonTanHalfAngle(Medium(current).planetRadius, height);
    // The warp is a Moebius transformation, so a scale about the nadir multiplies its parameter.
    // A larger scale would blur the horizon, by magnifying the row below it.
    const float groundScale = height * horizon / (keyframe.observerHeight * keyframe.mapping.x);
    return {horizon, keyframe.mapping.y * std::clamp(groundScale, 0.5F, 2.0F), keyframe.mapping.z};
}

glm::vec3 getPlanetAlbedo(const SkyInputs& inputs) {
    const bool isOpenSea = inputs.settings.hasSea && !inputs.settings.hasTerrain;
    return isOpenSea ? openSeaAlbedo : glm::vec3(glm::clamp(inputs.state.groundAlbedo, 0.0, 1.0));
}

}  // namespace skylume::runtime
