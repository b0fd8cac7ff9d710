#pragma once

#include "core/diagnose/detection/image_view.hpp"

namespace skylume::probe {

/// A closed polyline with vertices one pixel apart.
using Contour = std::vector<glm::vec2>;

/// Subpixel isocontours of luma at `threshold`, each with the brighter side on its right. Contours of fewer
/// than `minPointCount` boundary points are dropped.
[[nodiscard]] std::vector<Contour> findContours(const LumaPlane& plane, int threshold,
                                                std::size_t minPointCount);

}  // namespace skylume::probe
