#pragma once

#include "runtime/shader_types.hpp"
#include "runtime/sky/celestial_lighting.hpp"

namespace skylume::runtime {

/// With physical units, a view shows the moon's true luminance.
[[nodiscard]] SkylumeMoon makeMoonConstants(const CelestialLighting& lighting, const SkyInputs& inputs,
                                            bool hasPhysicalUnits);

}  // namespace skylume::runtime
