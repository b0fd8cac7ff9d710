#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <string_view>

#include "skylume/image.hpp"

namespace skylume {

/// Decodes `pixels.size()` pixels to linear light. `source` may be unaligned.
void decodePixels(PixelFormat format, const std::byte* source, std::span<Rgba> pixels);

/// Rounds to nearest. Finite values outside the range of `format` saturate. NaN and infinity are preserved in
/// rgba16f and rgba32f; elsewhere NaN becomes 0 and infinity the largest value.
void encodePixels(PixelFormat format, std::span<const Rgba> pixels, std::byte* target);

/// Returns row `y` in `format`: a pointer into `image` if the formats match, else into `scratch`.
[[nodiscard]] const std::byte* getRowInFormat(const Image& image, std::size_t y, PixelFormat format,
                                              std::byte* scratch);

/// The largest finite value that `format` can represent.
[[nodiscard]] float getMaxValue(PixelFormat format);

/// The name of the enumerator.
[[nodiscard]] std::string_view getFormatName(PixelFormat format);

/// Throws if the size is empty or exceeds limits::imageSide or limits::imagePixels.
void checkImageSize(std::uint64_t width, std::uint64_t height);

/// Image::row for a std::size_t index, as parallelFor provides.
inline std::byte* getRowPointer(Image& image, std::size_t y) {
    return image.row(static_cast<std::uint32_t>(y)).data();
}

/// The grain size for parallel loops over rows: about 65,536 pixels.
inline std::size_t getRowsPerTask(std::size_t width) {
    return std::max<std::size_t>(1, (1U << 16U) / std::max<std::size_t>(width, 1));
}

}  // namespace skylume
