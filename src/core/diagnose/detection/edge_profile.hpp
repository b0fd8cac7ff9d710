#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <span>

namespace skylume::probe {

struct EdgeLocation {
    float offset = 0;  ///< From the marker's centre, in marker half sizes.
    float contrast = 0;
};

/// Locates the edge between a marker's border and the background with subpixel accuracy. `sampleLuma` takes
/// an offset along the edge normal, in marker half sizes. Returns nullopt below 8 codes of contrast.
template <typename LumaSampler>
std::optional<EdgeLocation> locateMarkerEdge(LumaSampler sampleLuma) {
    constexpr float firstOffset = 0.76F;
    constexpr float step = 0.04F;
    std::array<float, 14> profile{};
    for (std::size_t index = 0; index < profile.size(); ++index) {
        profile[index] = sampleLuma(firstOffset + step * static_cast<float>(index));
    }
    const auto brightest = std::max_element(profile.begin(), profile.begin() + 6);
    const auto darkest = std::min_element(profile.begin() + 7, profile.end());
    if (*brightest - *darkest < 8) {
        return std::nullopt;
    }
    // Filtering preserves the integral of linear intensity (approximately luma squared) at any texel phase,
    // so the edge lies at the integral of the profile normalised to [0, 1].
    const float backgroundIntensity = *darkest * *darkest;
    const float intensityRange = *brightest * *brightest - backgroundIntensity;
    float brightWidth = static_cast<float>(brightest - profile.begin()) - 0.5F;
    for (const float luma : std::span(brightest, darkest)) {
        brightWidth += (luma * luma - backgroundIntensity) / intensityRange;
    }
    return EdgeLocation{firstOffset + step * brightWidth, *brightest - *darkest};
}

}  // namespace skylume::probe
