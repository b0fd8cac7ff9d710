#pragma once

#include <algorithm>
#include <cstdint>
#include <cstdlib>

#include "base/bytes.hpp"
#include "skylume/image.hpp"

namespace skylume::lab {

/// A pixel's 8-bit code values.
struct PixelRgb8 {
    std::uint8_t r = 0, g = 0, b = 0;
    bool operator==(const PixelRgb8&) const = default;

    [[nodiscard]] int getMinChannel() const { return std::min({r, g, b}); }
    [[nodiscard]] int getMaxChannel() const { return std::max({r, g, b}); }
    [[nodiscard]] int getChannelSum() const { return r + g + b; }
};

inline PixelRgb8 readPixel(const Image& image, std::uint32_t x, std::uint32_t y) {
    return loadUnaligned<PixelRgb8>(&image.row(y)[std::size_t{4} * x]);
}

inline int computeMaxChannelDifference(PixelRgb8 a, PixelRgb8 b) {
    return std::max({std::abs(a.r - b.r), std::abs(a.g - b.g), std::abs(a.b - b.b)});
}

/// Statistics of a set of pixels. The centroid runs from -1 to 1, rightwards and downwards, and is NaN for an
/// empty set.
struct PixelRegion {
    double pixelCount = 0;
    double fraction = 0;
    double centroidX = 0, centroidY = 0;
};

/// Measures the pixels for which `predicate(pixel, x, y)` is true.
PixelRegion measureRegion(const Image& image, auto predicate) {
    PixelRegion sum;
    for (std::uint32_t y = 0; y < image.height(); ++y) {
        for (std::uint32_t x = 0; x < image.width(); ++x) {
            if (predicate(readPixel(image, x, y), x, y)) {
                sum = {sum.pixelCount + 1, 0, sum.centroidX + x + 0.5, sum.centroidY + y + 0.5};
            }
        }
    }
    return {sum.pixelCount, sum.pixelCount / image.width() / image.height(),
            sum.centroidX / sum.pixelCount / image.width() * 2 - 1,
            sum.centroidY / sum.pixelCount / image.height() * 2 - 1};
}

}  // namespace skylume::lab
