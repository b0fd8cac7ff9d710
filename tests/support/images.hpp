#pragma once

#include <algorithm>
#include <cmath>
#include <random>
#include <string>

#include "skylume/image.hpp"
#include "skylume/observer.hpp"

namespace skylume::test {

template <typename PixelFunction>
Image generateImage(Extent extent, PixelFormat format, PixelFunction computePixel) {
    Image image(extent, format);
    for (std::uint32_t y = 0; y < extent.height; ++y) {
        for (std::uint32_t x = 0; x < extent.width; ++x) {
            image.setPixel(x, y, computePixel(x, y));
        }
    }
    return image;
}

/// Noise with runs of equal pixels: in [0, 1], or spanning 20 stops in an HDR format.
inline Image makeNoiseImage(Extent extent, PixelFormat format, std::mt19937& random, bool opaque = true) {
    const auto drawUniform = [&] { return static_cast<float>(random() >> 8U) * 0x1p-24F; };
    Rgba color;
    std::uint32_t runLength = 0;
    return generateImage(extent, format, [&](std::uint32_t, std::uint32_t) {
        if (runLength-- == 0) {
            const float scale = isHighDynamicRange(format) ? std::exp2(20 * drawUniform() - 8) : 1;
            color = {scale * drawUniform(), scale * drawUniform(), scale * drawUniform(),
                     opaque ? 1 : 0.1F + 0.8F * drawUniform()};
            runLength = random() % 16 == 0 ? static_cast<std::uint32_t>(random() % 300) : 0;
        }
        return color;
    });
}

inline bool haveSamePixels(const Image& a, const Image& b) {
    return a.extent() == b.extent() && a.format() == b.format() && std::ranges::equal(a.bytes(), b.bytes());
}

/// Appends each note to `notes`.
inline Observer makeNoteRecorder(std::string& notes) {
    return {[&notes](std::string_view text) { notes += std::string(text) + '\n'; }};
}

}  // namespace skylume::test
