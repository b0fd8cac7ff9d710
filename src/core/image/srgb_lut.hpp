#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "skylume/color.hpp"

// Lookup tables for the sRGB transfer function.
namespace skylume {

/// The linear value of each 8-bit sRGB code.
[[nodiscard]] const std::array<float, 256>& getSrgb8DecodeLut();

/// The linear value of each 16-bit sRGB code.
[[nodiscard]] std::span<const float> getSrgb16DecodeLut();

/// The bit pattern of 2^-13, the first float in getSrgb8EncodeLut. Smaller values encode to 0.
inline constexpr std::int32_t srgb8EncodeLutMinBits = (127 - 13) << 23;

/// Correctly rounded 8-bit sRGB encoding in one lookup, indexed by a float's high 16 bits. Floats that share
/// those bits span at most two codes. An entry is `(lowerCode << 16) + bias`, where adding the float's low 16
/// bits to `bias` carries into the code exactly at the rounding threshold.
[[nodiscard]] std::span<const std::int32_t> getSrgb8EncodeLut();

}  // namespace skylume
