#pragma once

#include <span>

#include "core/color/color_description.hpp"

// HDR colors packed in four bytes: RGBM, RGBD and RGBE. See PixelEncoding for the formulas.
namespace skylume {

/// Throws Error if `rgbmRange` is set without an RGBM `encoding`, or is out of range.
void checkEncodingOptions(std::optional<PixelEncoding> encoding, std::optional<float> rgbmRange);

/// Decodes an 8-bit image to rgba16f. `overrides.encoding` must be rgbm, rgbmSquared or rgbd.
[[nodiscard]] Image decodePackedHdr(const Image& stored, const ColorOverrides& overrides);

/// Throws Error if the alpha of the 8-bit `images` has the statistics of a multiplier, divisor or exponent.
void rejectPackedHdr(std::span<Image* const> images);

}  // namespace skylume
