#pragma once

#include <glm/mat3x3.hpp>

#include "core/color/color_description.hpp"

namespace skylume {

/// White has a luminance of 1.
[[nodiscard]] glm::dmat3 computeRgbToXyz(const Primaries& primaries);

/// The matrix from CIE XYZ to linear Rec. 709, with a Bradford adaptation of the color `neutral` to D65.
[[nodiscard]] glm::dmat3 computeXyzToRec709(glm::dvec3 neutral);

/// The matrix from linear RGB to Rec. 709; see ColorDescription::adoptedNeutral. Throws Error if the
/// chromaticities do not span a color space.
[[nodiscard]] glm::dmat3 computeRgbToRec709(const Primaries& primaries,
                                            std::optional<Chromaticity> adoptedNeutral = {});

/// Whether `matrix` differs from the identity by no more than the rounding of chromaticities in files.
[[nodiscard]] bool isNearIdentity(const glm::dmat3& matrix);

}  // namespace skylume
