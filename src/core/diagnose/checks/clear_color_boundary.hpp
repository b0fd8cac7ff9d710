#pragma once

#include "core/diagnose/camera/reprojected_samples.hpp"

namespace skylume::probe {

/// A point on the boundary between the pattern and a uniform colour, which may be the clear colour.
struct ClearColorBoundaryPoint {
    Face slot = Face::px;
    glm::vec2 position{0};
    glm::vec3 color{0};
};

/// Whether the difference exceeds JPEG artefacts, which are much larger in chroma than in luma.
inline bool areColorsDistinct(glm::vec3 a, glm::vec3 b) {
    return std::abs(computeLuma(a - b)) > 14 || computeColorDistance(a, b) > 50;
}

/// Pattern samples in runs of at least four. HUD text is misclassified as pattern at isolated samples, but
/// rarely along a marker's border.
[[nodiscard]] std::vector<BorderSample> findConfidentSkySamples(const ReprojectedSamples& reprojected);

/// Boundary points accurate to about two pixels, and at least one pattern unit apart.
[[nodiscard]] std::vector<ClearColorBoundaryPoint> findClearColorBoundary(
    const ReprojectedSamples& reprojected, std::span<const BorderSample> skySamples);

}  // namespace skylume::probe
