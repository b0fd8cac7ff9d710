#pragma once

#include <glm/mat2x2.hpp>
#include <vector>

#include "core/diagnose/detection/image_view.hpp"

namespace skylume::probe {

/// Affine image of a square: its corners are center + axes * (+-1, +-1). `axes` has a positive determinant.
struct AffineQuad {
    glm::vec2 center;
    glm::mat2 axes;
};

/// Marker candidates: the connected components above `threshold` that are approximately parallelograms and do
/// not touch the image border.
[[nodiscard]] std::vector<AffineQuad> detectQuads(const LumaPlane& plane, int threshold);

}  // namespace skylume::probe
