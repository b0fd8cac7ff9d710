#pragma once

#include <cmath>
#include <concepts>
#include <cstdint>

namespace skylume {

/// How to decode the pixels of a file. In the formulas, `rgb` and `a` are the stored 8-bit codes / 255.
enum class PixelEncoding : std::uint8_t {
    rgba,         ///< As the file states; alpha is opacity even if it resembles one of the HDR encodings.
    srgb,         ///< sRGB, or linear Rec. 709 for floats, whatever the file states.
    rgbm,         ///< rgb * a * range, as in three.js.
    rgbmSquared,  ///< (rgb * a * range)^2, as in PlayCanvas and Filament.
    rgbd,         ///< rgb^2.2 / a, as in Babylon.js.
    rgbe,         ///< Radiance's shared exponent.
};

inline constexpr float defaultRgbmRange = 16;
inline constexpr float defaultSquaredRgbmRange = 8;

/// Decodes an sRGB value in [0, 1] to linear light (IEC 61966-2-1). Does not clamp.
template <std::floating_point Real>
Real srgbToLinear(Real encoded) {
    return encoded <= Real(0.04045) ? encoded / Real(12.92)
                                    : std::pow((encoded + Real(0.055)) / Real(1.055), Real(2.4));
}

/// Encodes linear light in [0, 1] as an sRGB value (IEC 61966-2-1). Does not clamp.
template <std::floating_point Real>
Real linearToSrgb(Real linear) {
    return linear <= Real(0.0031308) ? linear * Real(12.92)
                                     : Real(1.055) * std::pow(linear, Real(1 / 2.4)) - Real(0.055);
}

}  // namespace skylume
