#pragma once

#include <algorithm>

#include "skylume/types.hpp"

// Images have straight alpha. A filter premultiplies its taps, so that the color of a transparent pixel does
// not bleed into visible ones.
namespace skylume {

/// The weight of a transparent pixel. It is not 0, so that a wholly transparent region keeps its color.
inline constexpr float minAlphaWeight = 0x1p-24F;

[[nodiscard]] inline Rgba weightByAlpha(Rgba pixel) {
    const float weight = std::max(pixel.a, minAlphaWeight);
    return {weight * pixel.r, weight * pixel.g, weight * pixel.b, weight};
}

/// The inverse of weightByAlpha, for a weighted mean of its results.
[[nodiscard]] inline Rgba normalizeByAlpha(Rgba mean) {
    return {mean.r / mean.a, mean.g / mean.a, mean.b / mean.a, mean.a < 2 * minAlphaWeight ? 0 : mean.a};
}

}  // namespace skylume
