#include "io/codecs/integer_pixels.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "base/parallel.hpp"
#include "io/codecs/codecs.hpp"

namespace skylume {

namespace {

std::uint32_t swapRedAndBlue(std::uint32_t pixel) {
    return (pixel & 0xFF00FF00) | std::rotl(pixel & 0x00FF00FF, 16);
}

template <bool SwapRedBlue>
void copyPixels(const std::byte* source, std::size_t sourceStride, std::size_t count, std::byte* target,
                std::size_t targetStride, std::uint32_t alpha) {
    const auto convertPixel = [=](std::uint32_t pixel) {
        return (SwapRedBlue ? swapRedAndBlue(pixel) : pixel) | alpha;
    };
    // The loop accesses 4 bytes even for 3-byte pixels, so the last pixel is copied separately.
    for (; count > 1; --count, source += sourceStride, target += targetStride) {
        storeUnaligned(target, convertPixel(loadUnaligned<std::uint32_t>(source)));
    }
    std::uint32_t last = 0;
    std::memcpy(&last, source, sourceStride * count);
    last = convertPixel(last);
    std::memcpy(target, &last, targetStride * count);
}

template <typename Code>
void unpackMasks(const BitmaskLayout& layout, const std::byte* source, std::size_t count, std::byte* target) {
    constexpr Code maxCode = std::numeric_limits<Code>::max();
    std::array<double, 4> scales{};
    std::ranges::transform(layout.masks, scales.begin(),
                           [](std::uint32_t mask) { return mask == 0 ? 0.0 : double{maxCode} / mask; });
    for (; count > 0; --count, source += layout.pixelSize, target += 4 * sizeof(Code)) {
        std::uint32_t word = 0;
        for (std::uint32_t index = 0; index < layout.pixelSize; ++index) {
            word |= std::to_integer<std::uint32_t>(source[index]) << 8 * index;
        }
        const auto extractChannel = [&](std::size_t channel) {
            return static_cast<Code>(std::lrint((word & layout.masks[channel]) * scales[channel]));
        };
        storeUnaligned(target, std::array{extractChannel(0), extractChannel(1), extractChannel(2),
                                          layout.masks[3] == 0 ? maxCode : extractChannel(3)});
    }
}

/// Looks up `count` indices of `bitsPerIndex` (1, 2, 4 or 8) bits, packed most significant bits first.
void unpackIndices(const std::byte* source, std::size_t count, std::uint32_t bitsPerIndex,
                   const Palette& palette, std::byte* target) {
    const std::uint32_t mask = (1U << bitsPerIndex) - 1;
    for (std::size_t bit = 0; bit < count * bitsPerIndex; bit += bitsPerIndex, target += 4) {
        storeUnaligned(target, palette[asUint8(source)[bit / 8] >> (8 - bitsPerIndex - bit % 8) & mask]);
    }
}

}  // namespace

PixelFormat BitmaskLayout::getUnpackedFormat() const {
    const bool needs16Bits =
        std::ranges::any_of(masks, [](std::uint32_t mask) { return std::popcount(mask) > 8; });
    return needs16Bits ? PixelFormat::srgb16 : PixelFormat::srgb8;
}

void BitmaskLayout::unpackPixels(const std::byte* source, std::size_t count, std::byte* target) const {
    const std::uint32_t alpha = masks[3] == 0 ? opaqueBlack : 0;
    if (*this == bitmask_layouts::rgba8) {
        std::memcpy(target, source, 4 * count);
    } else if (*this == bitmask_layouts::rgb8) {
        copyPixels<false>(source, pixelSize, count, target, 4, alpha);
    } else if (*this == bitmask_layouts::bgr8 || *this == bitmask_layouts::bgra8 ||
               *this == bitmask_layouts::bgrx8) {
        copyPixels<true>(source, pixelSize, count, target, 4, alpha);
    } else if (getUnpackedFormat() == PixelFormat::srgb8) {
        unpackMasks<std::uint8_t>(*this, source, count, target);
    } else {
        unpackMasks<std::uint16_t>(*this, source, count, target);
    }
}

void packPixels(const std::byte* source, std::size_t count, const BitmaskLayout& layout, std::byte* target) {
    (layout.masks[0] == 0xFF ? copyPixels<false> : copyPixels<true>)(source, 4, count, target,
                                                                     layout.pixelSize, 0);
}

Image unpackRows(Bytes pixels, Extent extent, std::size_t stride, bool topToBottom,
                 const BitmaskLayout& layout, std::uint32_t bitsPerIndex, const Palette& palette) {
    Image image(extent, layout.getUnpackedFormat());
    parallelFor(extent.height, getRowsPerTask(extent.width), [&](std::size_t begin, std::size_t end) {
        for (std::size_t y = begin; y < end; ++y) {
            const std::byte* source = &pixels[stride * (topToBottom ? y : extent.height - 1 - y)];
            if (bitsPerIndex > 0) {
                unpackIndices(source, extent.width, bitsPerIndex, palette, getRowPointer(image, y));
            } else {
                layout.unpackPixels(source, extent.width, getRowPointer(image, y));
            }
        }
    });
    // If every alpha is 0, the image is opaque: TGA and BMP writers often zero an unused fourth byte.
    if (isTransparent(image)) {
        makeOpaque(image);
    }
    return image;
}

void writeRowsBottomUp(const EncodeJob& job, const BitmaskLayout& layout, std::size_t stride) {
    const std::size_t width = job.image.getWidth();
    const std::size_t height = job.image.getHeight();
    const auto packBand = [&](std::size_t begin, std::size_t end) {
        RowConverter rows(job);
        Buffer band((end - begin) * stride);
        for (std::size_t y = begin; y < end; ++y) {
            std::byte* target = band.data() + (y - begin) * stride;
            packPixels(rows[height - 1 - y], width, layout, target);
            std::fill(target + width * layout.pixelSize, target + stride, std::byte{0});
        }
        return band;
    };
    parallelInOrder(height, getRowsPerTask(width), packBand, job.sink);
}

}  // namespace skylume
