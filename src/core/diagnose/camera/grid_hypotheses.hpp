#pragma once

#include "core/diagnose/camera/camera_fit.hpp"
#include "core/diagnose/detection/partial_markers.hpp"

namespace skylume::probe {

/// Approximate cameras that align the marker grid with `image`, best first. No code is decoded: the grid is
/// the same on every face in every orientation, so each partial marker is tested against each cell of one
/// face.
[[nodiscard]] std::vector<ScoredFit> generateGridHypotheses(const ImageViewRgba8& image,
                                                            std::span<const PartialMarker> partials);

}  // namespace skylume::probe
