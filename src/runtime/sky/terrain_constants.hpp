#pragma once

#include "runtime/sky/sky_passes.hpp"
#include "runtime/sky/sky_state.hpp"

namespace skylume::runtime {

/// All members but `marchInterval`.
[[nodiscard]] sky_passes::TerrainConstants makeTerrainConstants(const SkyInputs& inputs);

/// The `mapping` of skylumeComputeTerrainV with which the camera of `current` samples the terrain map of a
/// keyframe. The map's horizon is at the camera's, and its ground is scaled by the change in altitude.
[[nodiscard]] glm::vec3 reprojectTerrainMapping(const sky_passes::TerrainConstants& keyframe,
                                                const SkyInputs& current);

/// The albedo with which the planet lights the atmosphere and the clouds from below.
[[nodiscard]] glm::vec3 getPlanetAlbedo(const SkyInputs& inputs);

}  // namespace skylume::runtime
