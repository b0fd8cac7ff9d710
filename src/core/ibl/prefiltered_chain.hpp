#pragma once

#include <array>
#include <glm/mat3x3.hpp>

#include "skylume/cubemap.hpp"

// Operations on the output of an earlier bake, whose source sky is no longer available.
namespace skylume {

/// Whether the smaller mip levels of `cube` are convolved with wide lobes, rather than only downsampled.
[[nodiscard]] bool hasPrefilteredLevels(const Cubemap& cube);

/// The coefficients of 1, y, z, x, xy, yz, 3zz - 1, xz and xx - yy.
using IrradiancePolynomial = std::array<Rgb, 9>;

/// Returns the polynomial whose value at `transform` * n is that of `polynomial` at n. `transform` is
/// orthogonal, and may be a reflection.
[[nodiscard]] IrradiancePolynomial transformPolynomial(const IrradiancePolynomial& polynomial,
                                                       const glm::mat3& transform);

}  // namespace skylume
