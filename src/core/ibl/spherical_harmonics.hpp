#pragma once

#include <array>
#include <span>

#include "core/ibl/radiance_cluster.hpp"

// Diffuse irradiance as spherical harmonics (SH) of bands 0 to 2, after Ramamoorthi and Hanrahan 2001, "An
// Efficient Representation for Irradiance Environment Maps".
namespace skylume {

/// Irradiance / pi, in the order and scale of `BakedLighting::sh`.
using ShCoefficients = std::array<glm::vec3, 9>;

/// Normalization constants of the basis polynomials 1, y, z, x, xy, yz, 3zz - 1, xz and xx - yy.
inline constexpr std::array shNormalization{0.28209479F, 0.48860251F, 0.48860251F, 0.48860251F, 1.09254843F,
                                            1.09254843F, 0.31539157F, 1.09254843F, 0.54627422F};

/// Projects the irradiance of `sky` without windowing. The result rings below zero opposite a strong sun.
[[nodiscard]] ShCoefficients projectIrradianceSh(std::span<const RadianceCluster> sky);
[[nodiscard]] ShCoefficients projectIrradianceSh(const Cubemap& sky);

/// Windows `unwindowedSh` just enough that, at every texel of `irradiance`, the SH value is at least half of
/// the smaller of that texel and the mean irradiance.
[[nodiscard]] ShCoefficients deringSh(const ShCoefficients& unwindowedSh, const Cubemap& irradiance);

/// Returns the least-squares hemisphere light with non-negative colors, about the unit axis `up`.
[[nodiscard]] Hemisphere fitHemisphereToSh(const ShCoefficients& unwindowedSh, glm::vec3 up = {0, 1, 0});

}  // namespace skylume
