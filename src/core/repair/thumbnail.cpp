#include "core/repair/thumbnail.hpp"

#include <algorithm>
#include <functional>

namespace skylume {

FaceThumbnail::FaceThumbnail(const Image& face, const PerceptualEncoder& encoder) {
    // Symmetric sample positions, so that reorienting the face reorients the thumbnail.
    const auto getSamplePosition = [&](int i) {
        const std::uint32_t fromEnd =
            (2 * std::min(i, resolution - 1 - i) + 1) * face.width() / (2 * resolution);
        return 2 * i < resolution ? fromEnd : face.width() - 1 - fromEnd;
    };
    pixels_.reserve(pixelCount);
    for (int i = 0; i < pixelCount; ++i) {
        pixels_.push_back(
            encoder(toGlm(face.pixel(getSamplePosition(i % resolution), getSamplePosition(i / resolution)))));
    }
    meanDeviation_ = computeMeanDeviation();
}

FaceThumbnail FaceThumbnail::makeReoriented(Orientation orientation) const {
    const PixelStrides strides = computePixelStrides(orientation, {resolution, resolution});
    FaceThumbnail result = *this;
    for (int i = 0; i < pixelCount; ++i) {
        result.pixels_[i] =
            pixels_[strides.offset + i % resolution * strides.strideX + i / resolution * strides.strideY];
    }
    return result;
}

bool FaceThumbnail::isSimilarTo(Orientation orientation, const FaceThumbnail& other,
                                Orientation otherOrientation) const {
    const FaceThumbnail aligned =
        other.makeReoriented(otherOrientation.composeWith(orientation.getInverse()));
    float sum = 0;
    for (int i = 0; i < pixelCount; ++i) {
        sum += computeColorDifference(pixels_[i], aligned.pixels_[i]);
    }
    return sum < noiseThreshold * pixelCount;
}

float FaceThumbnail::computeMeanDeviation() const {
    const glm::vec3 mean = std::ranges::fold_left(pixels_, glm::vec3(), std::plus()) / float{pixelCount};
    const auto addDeviation = [&](float sum, glm::vec3 pixel) {
        return sum + computeColorDifference(pixel, mean);
    };
    return std::ranges::fold_left(pixels_, 0.0F, addDeviation) / float{pixelCount};
}

}  // namespace skylume
