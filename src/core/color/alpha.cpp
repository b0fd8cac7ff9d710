#include "core/color/alpha.hpp"

#include <algorithm>
#include <atomic>
#include <bit>
#include <cmath>
#include <limits>
#include <vector>

#include "base/parallel.hpp"
#include "core/image/pixel_format.hpp"
#include "core/image/reductions.hpp"

namespace skylume {

namespace {

/// The bit pattern of an alpha of 1, or 0 if `format` has no alpha.
std::uint32_t getOpaqueAlphaBits(PixelFormat format) {
    switch (format) {
        case PixelFormat::srgb8:
        case PixelFormat::linear8:
            return 0xFF;
        case PixelFormat::srgb16:
            return 0xFFFF;
        case PixelFormat::rgba16f:
            return 0x3C00;
        case PixelFormat::rgba32f:
            return std::bit_cast<std::uint32_t>(1.0F);
        default:
            return 0;
    }
}

bool hasConstantAlpha(const Image& image, std::uint32_t expectedBits) {
    std::atomic<bool> allEqual = true;
    const std::size_t pixelSize = bytesPerPixel(image.format());
    const std::size_t rowSize = pixelSize * image.width();
    parallelFor(image.height(), 4 * getRowsPerTask(image.width()), [&](std::size_t begin, std::size_t end) {
        if (allEqual && !isAlphaConstant(image.bytes().subspan(begin * rowSize, (end - begin) * rowSize),
                                         pixelSize / 4, expectedBits)) {
            allEqual = false;
        }
    });
    return allEqual;
}

template <typename Code, typename Function>
void transformCodes(Image& image, Function function) {
    using Pixel = std::array<Code, 4>;
    parallelFor(image.height(), getRowsPerTask(image.width()), [&](std::size_t begin, std::size_t end) {
        std::byte* cursor = getRowPointer(image, begin);
        for (std::size_t count = (end - begin) * image.width(); count > 0; --count, cursor += sizeof(Pixel)) {
            auto pixel = loadUnaligned<Pixel>(cursor);
            function(pixel);
            storeUnaligned(cursor, pixel);
        }
    });
}

template <typename Code>
void fillAlpha(Image& image, std::uint32_t bits) {
    transformCodes<Code>(image, [bits](std::array<Code, 4>& pixel) { pixel[3] = static_cast<Code>(bits); });
}

template <typename Code>
void divideCodesByAlpha(Image& image) {
    transformCodes<Code>(image, [](std::array<Code, 4>& pixel) {
        constexpr std::uint32_t maxCode = std::numeric_limits<Code>::max();
        const std::uint32_t alpha = pixel[3];
        for (std::size_t channel = 0; channel < 3 && alpha > 0; ++channel) {
            pixel[channel] =
                static_cast<Code>(std::min((pixel[channel] * maxCode + alpha / 2) / alpha, maxCode));
        }
    });
}

}  // namespace

bool isOpaque(const Image& image) {
    const std::uint32_t bits = getOpaqueAlphaBits(image.format());
    return bits == 0 || hasConstantAlpha(image, bits);
}

bool isTransparent(const Image& image) {
    return getOpaqueAlphaBits(image.format()) != 0 && hasConstantAlpha(image, 0);
}

void makeOpaque(Image& image) {
    if (const std::uint32_t bits = getOpaqueAlphaBits(image.format()); bits != 0) {
        (bits == 0xFF    ? fillAlpha<std::uint8_t>
         : bits > 0xFFFF ? fillAlpha<std::uint32_t>
                         : fillAlpha<std::uint16_t>)(image, bits);
    }
}

void premultiplyAlpha(std::span<Rgba> pixels) {
    for (Rgba& pixel : pixels) {
        if (const float alpha = pixel.a; alpha >= 0 && alpha < 1) {
            pixel = {pixel.r * alpha, pixel.g * alpha, pixel.b * alpha, alpha};
        }
    }
}

void unpremultiplyAlpha(std::span<Rgba> pixels) {
    for (Rgba& pixel : pixels) {
        if (const float alpha = pixel.a; alpha > 0 && alpha < 1) {
            pixel = {pixel.r / alpha, pixel.g / alpha, pixel.b / alpha, alpha};
        }
    }
}

void unpremultiplyCodes(Image& image) {
    (image.format() == PixelFormat::srgb16 ? divideCodesByAlpha<std::uint16_t>
                                           : divideCodesByAlpha<std::uint8_t>)(image);
}

void EmissionStatistics::addImage(const Image& image) {
    std::vector<Rgba> row(image.width());
    for (std::uint32_t y = 0; y < image.height(); ++y) {
        image.read(0, y, row);
        for (const Rgba& pixel : row) {
            if (const float sum = pixel.r + pixel.g + pixel.b; sum > 0 && std::isfinite(sum)) {
                totalSum_ += sum;
                transparentSum_ += pixel.a <= 0 ? sum : 0;
            }
        }
    }
}

}  // namespace skylume
