#pragma once

#include "core/repair/face_features.hpp"

namespace skylume {

/// Whether the discontinuity at `edge` under `arrangement` is probably the outline of a wall or pillar that
/// coincides with it. This requires that `edge` is vertical and partly continuous, and that its two faces
/// contain other vertical lines of comparable contrast. A fault of a whole face also affects horizontal
/// edges.
[[nodiscard]] bool isObjectOutline(const CubeEdge& edge, const Arrangement& arrangement,
                                   const FaceFeatures& features, const SeamTable& seams);

}  // namespace skylume
