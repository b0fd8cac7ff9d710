#pragma once

#include "core/diagnose/camera/camera_model.hpp"

namespace skylume::probe {

/// A camera and its inlier markers. Cube space is the engine's up to one of the cube's 24 rotations.
struct CameraFit {
    SkyCamera camera;
    std::vector<MarkerObservation> observations;  ///< Fully visible markers; may be empty.
    std::vector<EdgeConstraint> constraints;      ///< From `observations` and from partly visible markers.
    LumaLevels lumaLevels;
    float pixelsPerUnit = 0;  ///< Median over the markers.
    std::vector<ObservedFace> faces;
};

struct ScoredFit {
    CameraFit fit;
    double score = 0;  ///< Higher is better; comparable only between fits from one scoring function.
};

/// Fits a camera with all parameters free, seeded from the largest clusters and adding the others greedily.
/// Reflections and false positives are rejected as outliers. Returns nullopt if no camera explains the
/// markers.
[[nodiscard]] std::optional<CameraFit> fitCameraToMarkers(const std::vector<MarkerCluster>& clusters,
                                                          const ImageViewRgba8& image);

/// Model selection: the camera with the fewest faults whose reprojection error is within the noise of the
/// full model's. `skyCenter`, the centre of the sky's bounding box in pixels, distinguishes an off-centre
/// viewport from a translated camera.
[[nodiscard]] SkyCamera selectCameraModel(const CameraFit& fit, glm::dvec2 imageSize, glm::dvec2 skyCenter);

}  // namespace skylume::probe
