#pragma once

#include "core/diagnose/camera/camera_fit.hpp"

// Edge-based camera refinement, for narrow or heavily occluded views with few fully visible markers. Each
// result is fitted with all parameters free. Its score is the count of inlier edge points, weighted in favour
// of simpler models and of an eye inside the mesh, because the full model can overfit the edges of occluders.
namespace skylume::probe {

/// Aligns an approximate camera to the marker edges with the nominal and the full model, and returns the
/// fit with the higher score.
[[nodiscard]] ScoredFit alignCameraToEdges(const CameraFit& fit, const ImageViewRgba8& image);

/// Like alignCameraToEdges, but also restarts from simpler models, because one partly occluded marker among
/// few can bias `fit` severely.
[[nodiscard]] ScoredFit refineCameraFromEdges(CameraFit fit, const ImageViewRgba8& image);

/// On one face, translation towards it is indistinguishable from zoom. Edges on an adjacent face resolve this
/// but are found only from a close estimate, so this tries ten focal lengths.
[[nodiscard]] ScoredFit searchFocalLength(const ScoredFit& initial, const ImageViewRgba8& image);

}  // namespace skylume::probe
