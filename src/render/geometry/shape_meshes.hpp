#pragma once

#include "skylume/model.hpp"
#include "skylume/scene.hpp"

namespace skylume {

/// A mesh of unit size. `segmentCount` is an even number of longitude steps for a sphere, 1 or 3 quads per
/// side for a plane, and 1 for a box.
[[nodiscard]] ModelPart buildShapeMesh(Shape shape, std::uint32_t segmentCount);

/// The lowest level of detail whose silhouette is within 0.3 pixels of the analytic sphere's; at most 512.
[[nodiscard]] std::uint32_t selectSphereSegmentCount(float radiusInPixels);

}  // namespace skylume
