#pragma once

#include <array>
#include <cstdint>

#include "base/bytes.hpp"
#include "core/color/alpha.hpp"
#include "skylume/image.hpp"

// The integer pixel layouts that PNG, TGA, BMP, DDS and KTX share. RGBA8 has red in the low byte.
namespace skylume {

struct EncodeJob;

inline constexpr std::uint32_t opaqueBlack = 0xFF000000;

/// A pixel layout of 1 to 4 bytes whose channels are selected by bit masks.
struct BitmaskLayout {
    std::uint32_t pixelSize = 4;
    /// Red, green, blue and alpha. A zero mask decodes as 0 for color and as 1 for alpha.
    std::array<std::uint32_t, 4> masks{};

    bool operator==(const BitmaskLayout&) const = default;

    /// srgb8, or srgb16 if a channel has more than 8 bits.
    [[nodiscard]] PixelFormat getUnpackedFormat() const;
    /// Converts `count` pixels to `getUnpackedFormat()`.
    void unpackPixels(const std::byte* source, std::size_t count, std::byte* target) const;
};

namespace bitmask_layouts {
inline constexpr BitmaskLayout gray8{1, {0xFF, 0xFF, 0xFF, 0}};
inline constexpr BitmaskLayout grayAlpha8{2, {0xFF, 0xFF, 0xFF, 0xFF00}};
inline constexpr BitmaskLayout bgr555{2, {0x7C00, 0x3E0, 0x1F, 0}};
inline constexpr BitmaskLayout rgb8{3, {0xFF, 0xFF00, 0xFF0000, 0}};
inline constexpr BitmaskLayout bgr8{3, {0xFF0000, 0xFF00, 0xFF, 0}};
inline constexpr BitmaskLayout rgba8{4, {0xFF, 0xFF00, 0xFF0000, 0xFF000000}};
inline constexpr BitmaskLayout bgra8{4, {0xFF0000, 0xFF00, 0xFF, 0xFF000000}};
inline constexpr BitmaskLayout bgrx8{4, {0xFF0000, 0xFF00, 0xFF, 0}};
}  // namespace bitmask_layouts

/// Converts `count` RGBA8 pixels to `layout`, which must be rgb8, bgr8, rgba8 or bgra8.
void packPixels(const std::byte* source, std::size_t count, const BitmaskLayout& layout, std::byte* target);

using Palette = std::array<std::uint32_t, 256>;

/// Decodes the rows of a BMP or TGA file, which are `stride` bytes apart. A pixel is an index into `palette`
/// if `bitsPerIndex` is 1, 2, 4 or 8, and has `layout` if it is 0.
[[nodiscard]] Image unpackRows(Bytes pixels, Extent extent, std::size_t stride, bool topToBottom,
                               const BitmaskLayout& layout, std::uint32_t bitsPerIndex,
                               const Palette& palette);

/// Writes an 8-bit image bottom row first in `layout`, with each row zero-padded to `stride` bytes.
void writeRowsBottomUp(const EncodeJob& job, const BitmaskLayout& layout, std::size_t stride);

}  // namespace skylume
