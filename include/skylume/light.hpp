#pragma once

#include <cstdint>
#include <optional>

#include "skylume/types.hpp"

namespace skylume {

/// Distance attenuation; docs/shading.md has the formulas. `inverseSquare` and `quadratic` ignore the range
/// and cannot be culled, nor can `gltf` with an infinite range.
enum class Falloff : std::uint8_t { windowed, linear, inverseSquare, quadratic, gltf };

struct Spot {
    Vec3 direction{0, -1, 0};  ///< The cone axis, away from the light. Nonzero, of any length.
    float innerAngle = 0;      ///< Degrees from the axis where attenuation starts, in [0, outerAngle].
    float outerAngle = 45;     ///< Degrees from the axis where it reaches zero, in (0, 180].
    bool operator==(const Spot&) const = default;
};

/// A point light, or a spot light if `spot` is set.
struct Light {
    Vec3 position{0, 2.5F, 0};  ///< Metres, in world space.
    Rgb color{1, 1, 1};         ///< Linear, non-negative.
    float intensity = 7;        ///< Non-negative multiplier of `color`.
    float range = 14;           ///< Metres, positive. Must be finite for `windowed` and `linear`.
    Falloff falloff = Falloff::windowed;
    bool marker = false;  ///< Draws a sphere of `markerRadius` at `position`.
    std::optional<Spot> spot;
    bool shadows = true;  ///< Whether objects block this light.
    bool operator==(const Light&) const = default;
};

/// The radius of a light's marker sphere, in metres.
inline constexpr float markerRadius = 0.12F;

}  // namespace skylume
