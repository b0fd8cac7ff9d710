#pragma once

#include <glm/vec3.hpp>
#include <span>
#include <vector>

#include "core/color/color_description.hpp"

namespace skylume {

/// Applies a gain map at full weight. A map of another size is resampled first: bilinearly, in code space.
class GainMapSampler {
public:
    /// `map` must outlive the sampler. Throws Error if one of its parameters is out of range.
    GainMapSampler(const GainMap& map, Extent baseExtent);

    /// An upper bound of the result for a base value of 1.
    [[nodiscard]] float getMaxValue() const { return maxValue_; }

    /// `pixels` is the linear row `y` of the base image. `scratch` is reused between the calls of one thread.
    void applyToRow(std::uint32_t y, std::span<Rgba> pixels, std::vector<std::uint16_t>& scratch) const;

private:
    /// Two adjacent texels, and the weight of the second in 1/256.
    struct Tap {
        std::uint32_t first, second, weight;
    };

    static Tap computeTap(std::uint32_t index, std::uint32_t baseSize, std::uint32_t mapSize);

    const Image& codes_;
    std::uint32_t baseHeight_;
    std::vector<Tap> columnTaps_;
    /// The gain of each channel, by code in steps of 1/16.
    std::array<std::vector<float>, 3> gainLuts_;
    glm::vec3 baseOffset_{}, hdrOffset_{};
    float maxValue_ = 0;
};

}  // namespace skylume
