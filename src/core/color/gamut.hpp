#pragma once

#include <glm/mat3x3.hpp>
#include <span>

#include "skylume/types.hpp"

namespace skylume {

/// Multiplies each color by `matrix`. Leaves pixels with NaN or infinity unchanged, for their later repair.
void transformColors(std::span<Rgba> pixels, const glm::mat3& matrix);

/// Like transformColors with a matrix to Rec. 709, then desaturates each color at constant luminance until
/// its channels are in [0, maxValue]. Clamping would add light. Colors that were negative before are not
/// mapped.
void transformColorsIntoGamut(std::span<Rgba> pixels, const glm::mat3& matrix, float maxValue);

}  // namespace skylume
