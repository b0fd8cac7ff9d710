#pragma once

#include "skylume/image.hpp"

namespace skylume {

inline constexpr float maxRgbe8Value = 0x1.FEp126F;
inline constexpr float maxRgb9e5Value = 65408;

/// For linear8, rgbe8, rgb9e5, r11g11b10f and rgba16f.
void decodePackedPixels(PixelFormat format, const std::byte* source, std::span<Rgba> pixels);

/// For the formats of decodePackedPixels, and srgb8.
void encodePackedPixels(PixelFormat format, std::span<const Rgba> pixels, std::byte* target);

}  // namespace skylume
