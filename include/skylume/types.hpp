#pragma once

#include <cstdint>

namespace skylume {

/// A position in metres, or a direction, in left-handed coordinates: +X right, +Y up, +Z forward.
struct Vec3 {
    float x = 0, y = 0, z = 0;
    bool operator==(const Vec3&) const = default;
};

/// A linear colour with Rec. 709 primaries. Values above 1 are high dynamic range.
struct Rgb {
    float r = 0, g = 0, b = 0;
    bool operator==(const Rgb&) const = default;
};

/// As Rgb, with alpha from 0 (transparent) to 1.
struct Rgba {
    float r = 0, g = 0, b = 0, a = 1;
    bool operator==(const Rgba&) const = default;
};

/// An image size in pixels.
struct Extent {
    std::uint32_t width = 0, height = 0;
    bool operator==(const Extent&) const = default;
};

/// Hemisphere ambient light: interpolates from `ground` for the normal -Y to `sky` for the normal +Y.
struct Hemisphere {
    Rgb sky;
    Rgb ground;
    bool operator==(const Hemisphere&) const = default;
};

/// A directional light. A white Lambertian surface that faces it has the radiance `color * intensity`, so the
/// irradiance is pi times that.
struct SunLight {
    Vec3 direction{0, 1, 0};  ///< Unit length, towards the sun.
    Rgb color{1, 1, 1};
    float intensity = 1;
    float angularDiameter = 0.533F;  ///< Degrees.
    bool operator==(const SunLight&) const = default;
};

}  // namespace skylume
