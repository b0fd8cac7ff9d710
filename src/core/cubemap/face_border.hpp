#pragma once

#include <array>
#include <span>
#include <vector>

#include "base/math.hpp"
#include "skylume/image.hpp"

namespace skylume {

/// The border texels of a face in linear color, resampled to a fixed resolution: the input of the seam
/// metrics.
struct FaceBorder {
    static constexpr int sampleCount = 64;
    using Strip = std::array<glm::vec3, sampleCount>;

    /// Strips are ordered clockwise around the face.
    struct Side {
        Strip outermost;  ///< The edge row at full resolution.
        Strip outer;      ///< The edge row of the face downsampled to 64x64.
        Strip inner;      ///< The next row inwards of the downsampled face.
    };

    /// Clockwise from the top; empty for a missing face.
    std::vector<Side> sides;
    bool highDynamicRange = false;
};

[[nodiscard]] std::array<FaceBorder, 6> extractFaceBorders(std::span<const Image, 6> images);

/// Encodes linear color for the seam metrics: the sRGB curve up to 1, and 1 + 0.44 ln(x) above, which
/// continues it with the same slope (1.055 / 2.4).
class PerceptualEncoder {
public:
    /// An HDR sky has no white point, so its exposure maps the upper quartile of the border luminance to 0.4.
    explicit PerceptualEncoder(std::span<const FaceBorder, 6> borders);

    [[nodiscard]] glm::vec3 operator()(glm::vec3 radiance) const;
    [[nodiscard]] float getExposure() const { return exposure_; }

private:
    float exposure_ = 1;
};

/// The mean absolute difference of the channels.
inline float computeColorDifference(glm::vec3 a, glm::vec3 b) {
    const glm::vec3 difference = glm::abs(a - b);
    return (difference.x + difference.y + difference.z) / 3;
}

}  // namespace skylume
