#include "core/image/pixel_format.hpp"

#include <array>
#include <limits>
#include <utility>

#include "base/bytes.hpp"
#include "base/fail.hpp"
#include "core/image/packed_pixels.hpp"
#include "core/image/srgb_lut.hpp"
#include "skylume/limits.hpp"

namespace skylume {

namespace {

struct PixelFormatInfo {
    std::string_view name;
    std::size_t pixelSize;
    float maxValue;
};

const PixelFormatInfo& getPixelFormatInfo(PixelFormat format) {
    static constexpr std::array<PixelFormatInfo, 8> formatInfos{{
        {"srgb8", 4, 1},
        {"linear8", 4, 1},
        {"srgb16", 8, 1},
        {"rgbe8", 4, maxRgbe8Value},
        {"rgb9e5", 4, maxRgb9e5Value},
        {"r11g11b10f", 4, 65024},
        {"rgba16f", 8, 65504},
        {"rgba32f", 16, std::numeric_limits<float>::max()},
    }};
    return formatInfos.at(std::to_underlying(format));
}

template <typename Code>
void decodeSrgb(const std::byte* source, std::span<Rgba> pixels, const float* decodeLut) {
    constexpr float maxCode = std::numeric_limits<Code>::max();
    for (Rgba& pixel : pixels) {
        const auto loadCode = [&](std::size_t channel) {
            return loadUnaligned<Code>(source + channel * sizeof(Code));
        };
        pixel = {decodeLut[loadCode(0)], decodeLut[loadCode(1)], decodeLut[loadCode(2)],
                 static_cast<float>(loadCode(3)) / maxCode};
        source += 4 * sizeof(Code);
    }
}

void encodeSrgb16(std::span<const Rgba> pixels, std::byte* target) {
    const auto quantizeValue = [](float value) {
        return static_cast<std::uint16_t>(std::lrint(value > 0 ? std::min(value, 1.0F) * 65535 : 0));
    };
    for (const Rgba& pixel : pixels) {
        storeUnaligned(target,
                       std::array{quantizeValue(linearToSrgb(pixel.r)), quantizeValue(linearToSrgb(pixel.g)),
                                  quantizeValue(linearToSrgb(pixel.b)), quantizeValue(pixel.a)});
        target += 8;
    }
}

}  // namespace

std::size_t bytesPerPixel(PixelFormat format) {
    return getPixelFormatInfo(format).pixelSize;
}

bool isHighDynamicRange(PixelFormat format) {
    return getMaxValue(format) > 1;
}

float getMaxValue(PixelFormat format) {
    return getPixelFormatInfo(format).maxValue;
}

std::string_view getFormatName(PixelFormat format) {
    return getPixelFormatInfo(format).name;
}

void checkImageSize(std::uint64_t width, std::uint64_t height) {
    if (width == 0 || height == 0) {
        fail("image size {}x{} has no pixels", width, height);
    }
    if (width > limits::imageSide || height > limits::imageSide || width * height > limits::imagePixels) {
        fail("image size {}x{} exceeds the limit of {} pixels per side and {} pixels in total", width, height,
             limits::imageSide, limits::imagePixels);
    }
}

void decodePixels(PixelFormat format, const std::byte* source, std::span<Rgba> pixels) {
    switch (format) {
        case PixelFormat::srgb8:
            return decodeSrgb<std::uint8_t>(source, pixels, getSrgb8DecodeLut().data());
        case PixelFormat::srgb16:
            return decodeSrgb<std::uint16_t>(source, pixels, getSrgb16DecodeLut().data());
        case PixelFormat::rgba32f:
            std::copy_n(source, pixels.size_bytes(), std::as_writable_bytes(pixels).data());
            return;
        default:
            return decodePackedPixels(format, source, pixels);
    }
}

void encodePixels(PixelFormat format, std::span<const Rgba> pixels, std::byte* target) {
    switch (format) {
        case PixelFormat::srgb16:
            return encodeSrgb16(pixels, target);
        case PixelFormat::rgba32f:
            std::copy_n(std::as_bytes(pixels).data(), pixels.size_bytes(), target);
            return;
        default:
            return encodePackedPixels(format, pixels, target);
    }
}

const std::byte* getRowInFormat(const Image& image, std::size_t y, PixelFormat format, std::byte* scratch) {
    const auto row = static_cast<std::uint32_t>(y);
    if (image.format() == format) {
        return image.row(row).data();
    }
    constexpr std::uint32_t segmentSize = 256;
    std::array<Rgba, segmentSize> linear;
    for (std::uint32_t x = 0; x < image.width(); x += segmentSize) {
        const std::span segment(linear.data(), std::min(segmentSize, image.width() - x));
        image.read(x, row, segment);
        encodePixels(format, segment, scratch + x * bytesPerPixel(format));
    }
    return scratch;
}

}  // namespace skylume
