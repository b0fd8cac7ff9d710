#pragma once

#include <glm/mat3x3.hpp>

#include "base/math.hpp"

namespace skylume {

/// Euler angles in degrees, applied in the order roll, pitch, yaw. Roll 90 maps +Y to +X, pitch 90 maps +Z to
/// +Y, and yaw 90 maps +Z to +X.
struct SkyRotation {
    float yaw = 0, pitch = 0, roll = 0;
    bool operator==(const SkyRotation&) const = default;

    /// Whether `pitch` or `roll` is nonzero.
    [[nodiscard]] bool hasTilt() const { return pitch != 0 || roll != 0; }
    [[nodiscard]] bool isIdentity() const { return yaw == 0 && !hasTilt(); }
    /// Whether every angle is a multiple of 90, so that cube texels map onto cube texels.
    [[nodiscard]] bool isCubeSymmetry() const;
    /// The elements are exact where the angles are multiples of 90.
    [[nodiscard]] glm::mat3 toMatrix() const;
};

/// Wraps each angle to [-180, 180]. Throws Error if one is not finite.
[[nodiscard]] SkyRotation normalizeRotation(SkyRotation rotation);

/// The rotation that applies `first`, then `second`. Throws Error if an angle is not finite.
[[nodiscard]] SkyRotation composeRotations(SkyRotation first, SkyRotation second);

/// The members `yaw`, `pitch` and `roll` of a public struct.
[[nodiscard]] SkyRotation getRotation(const auto& options) {
    return {options.yaw, options.pitch, options.roll};
}

/// Returns `options` with its members `yaw`, `pitch` and `roll` replaced.
template <typename Options>
[[nodiscard]] Options withRotation(Options options, SkyRotation rotation) {
    options.yaw = rotation.yaw;
    options.pitch = rotation.pitch;
    options.roll = rotation.roll;
    return options;
}

}  // namespace skylume
