#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

#include "base/math.hpp"
#include "skylume/image.hpp"

// Screenshots are analysed as displayed, in sRGB codes in [0, 255]. Pixel centres are at +0.5.
namespace skylume::probe {

/// Rec. 601 luma, the one channel that JPEG does not subsample.
inline float computeLuma(glm::vec3 color) {
    return glm::dot(color, glm::vec3(0.299F, 0.587F, 0.114F));
}

/// Chebyshev distance: the largest absolute difference of any channel.
inline float computeColorDistance(glm::vec3 a, glm::vec3 b) {
    const glm::vec3 delta = glm::abs(a - b);
    return std::max({delta.r, delta.g, delta.b});
}

inline float cross2d(glm::vec2 a, glm::vec2 b) {
    return a.x * b.y - a.y * b.x;
}

/// Median luma of the markers' borders and of the background between markers.
struct LumaLevels {
    float marker = 0, background = 0;

    [[nodiscard]] float getContrast() const { return marker - background; }
};

/// Global luma thresholds. The background is one dark colour, so at least one of these separates it from the
/// markers under any transfer function.
inline constexpr std::array binarizationThresholds{105, 75, 135, 50, 165, 30, 195, 15, 220};

/// Non-owning view of an image with four 8-bit channels.
class ImageViewRgba8 {
public:
    explicit ImageViewRgba8(const Image& image)
        : codes_(reinterpret_cast<const std::uint8_t*>(image.bytes().data())),
          size_(image.width(), image.height()) {}

    [[nodiscard]] glm::ivec2 size() const { return size_; }
    [[nodiscard]] bool contains(glm::vec2 point) const {
        return point.x >= 0 && point.y >= 0 && point.x < static_cast<float>(size_.x) &&
               point.y < static_cast<float>(size_.y);
    }
    [[nodiscard]] const std::uint8_t* getRow(int y) const { return codes_ + std::size_t{4} * size_.x * y; }
    [[nodiscard]] glm::vec3 getPixel(int x, int y) const {
        const std::uint8_t* codes = getRow(y) + std::size_t{4} * x;
        return {codes[0], codes[1], codes[2]};
    }
    /// `point` is in pixels; addressing is clamp-to-edge.
    [[nodiscard]] glm::vec3 sampleBilinear(glm::vec2 point) const;

private:
    const std::uint8_t* codes_;
    glm::ivec2 size_;
};

/// 8-bit luma of an image, box-filtered and downsampled by `downsampleFactor` on each axis.
class LumaPlane {
public:
    LumaPlane(const ImageViewRgba8& image, int downsampleFactor);

    [[nodiscard]] glm::ivec2 size() const { return size_; }
    [[nodiscard]] const std::uint8_t* getRow(int y) const {
        return &codes_[static_cast<std::size_t>(size_.x) * y];
    }
    [[nodiscard]] float sampleBilinear(glm::vec2 point) const;

private:
    glm::ivec2 size_;
    std::vector<std::uint8_t> codes_;
};

}  // namespace skylume::probe
