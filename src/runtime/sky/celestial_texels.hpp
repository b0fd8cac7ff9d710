#pragma once

#include <glm/vec4.hpp>
#include <memory_resource>
#include <vector>

/// The parts of the celestial table, in the order of sky_celestial_table.hlsli.
namespace skylume::runtime {

using CelestialTexels = std::pmr::vector<glm::vec4>;

void appendMoonFeatures(CelestialTexels& texels);
void appendGalaxyMap(CelestialTexels& texels);
void appendStarGrid(CelestialTexels& texels);

}  // namespace skylume::runtime
