#pragma once

#include "core/cubemap/face_border.hpp"
#include "core/cubemap/orientation.hpp"

namespace skylume {

/// A point sampling of a face in perceptually encoded color.
class FaceThumbnail {
public:
    static constexpr int resolution = 64;

    FaceThumbnail() = default;
    FaceThumbnail(const Image& face, const PerceptualEncoder& encoder);

    [[nodiscard]] glm::vec3 getPixel(int x, int y) const { return pixels_[y * resolution + x]; }
    [[nodiscard]] FaceThumbnail makeReoriented(Orientation orientation) const;

    /// Whether this thumbnail in `orientation` equals `other` in `otherOrientation`, within `noiseThreshold`.
    [[nodiscard]] bool isSimilarTo(Orientation orientation, const FaceThumbnail& other,
                                   Orientation otherOrientation) const;
    [[nodiscard]] bool isUniform() const { return meanDeviation_ < noiseThreshold; }
    /// Uniform except for faint shading.
    [[nodiscard]] bool isNearlyUniform() const { return meanDeviation_ < 4 * noiseThreshold; }

private:
    /// The mean difference that dithering and lossy compression leave between two copies of an image.
    static constexpr float noiseThreshold = 1.0F / 255;

    [[nodiscard]] float computeMeanDeviation() const;

    static constexpr int pixelCount = resolution * resolution;
    std::vector<glm::vec3> pixels_;
    float meanDeviation_ = 0;
};

}  // namespace skylume
