#pragma once

#include <gtest/gtest.h>

#include <array>

#include "io/codecs/image_files.hpp"
#include "support/files.hpp"
#include "support/images.hpp"
#include "support/tagged_images.hpp"

namespace skylume::test {

using Codes = std::array<int, 4>;

template <typename CodeFunction>
Image generateCodes(Extent extent, CodeFunction computeCodes) {
    return generateImage(extent, PixelFormat::linear8, [&](std::uint32_t x, std::uint32_t y) {
        const Codes codes = computeCodes(static_cast<int>(x), static_cast<int>(y));
        const auto normalize = [&](int channel) { return static_cast<float>(codes.at(channel)) / 255; };
        return Rgba{normalize(0), normalize(1), normalize(2), normalize(3)};
    });
}

/// An untagged file of the 8-bit codes of `image`.
inline std::string encodeCodes(const Image& image, ImageType type) {
    Image untagged(image.extent(), PixelFormat::srgb8);
    std::ranges::copy(image.bytes(), untagged.bytes().begin());
    return encodeToString(untagged, type);
}

inline std::string encodeConstant(Codes codes, ImageType type, Extent extent = {8, 4}) {
    return encodeCodes(generateCodes(extent, [&](int, int) { return codes; }), type);
}

inline Rgba decodeFirstPixel(std::string_view file, const ColorOverrides& overrides = {}) {
    return decodeImageFile(asBytes(file), "x", overrides, {}).image.pixel(0, 0);
}

inline std::string captureDecodeError(std::string_view file, const ColorOverrides& overrides = {}) {
    return captureErrorMessage([&] { return decodeFirstPixel(file, overrides); });
}

/// Each channel may be off by `relativeTolerance` of its value, plus 0.001.
inline testing::AssertionResult isColorNear(Rgba actual, Rgba expected, float relativeTolerance = 0.02F) {
    for (const auto channel : {&Rgba::r, &Rgba::g, &Rgba::b, &Rgba::a}) {
        if (!(std::abs(actual.*channel - expected.*channel) <=
              relativeTolerance * expected.*channel + 0.001F)) {
            return testing::AssertionFailure()
                   << formatText("the color is ({}, {}, {}, {})", actual.r, actual.g, actual.b, actual.a);
        }
    }
    return testing::AssertionSuccess();
}

}  // namespace skylume::test
