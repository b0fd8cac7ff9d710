#pragma once

#include <algorithm>
#include <array>
#include <cmath>

#include "base/math.hpp"

namespace skylume {

/// The half-open pixel rectangle [min, max).
struct PixelRect {
    glm::ivec2 min, max;
    [[nodiscard]] glm::ivec2 size() const { return max - min; }
};

/// Vertices in winding order, in pixel coordinates.
using Quad = std::array<glm::vec2, 4>;

inline glm::vec2 getMinCorner(const Quad& q) {
    return {std::min(std::min(q[0].x, q[1].x), std::min(q[2].x, q[3].x)),
            std::min(std::min(q[0].y, q[1].y), std::min(q[2].y, q[3].y))};
}

inline glm::vec2 getMaxCorner(const Quad& q) {
    return {std::max(std::max(q[0].x, q[1].x), std::max(q[2].x, q[3].x)),
            std::max(std::max(q[0].y, q[1].y), std::max(q[2].y, q[3].y))};
}

/// Half the magnitude of the cross product of the diagonals.
inline float computeQuadArea(const Quad& quad) {
    const glm::vec2 a = quad[2] - quad[0];
    const glm::vec2 b = quad[3] - quad[1];
    return 0.5F * std::abs(a.x * b.y - a.y * b.x);
}

/// The bounding rectangle of the pixels that `quad` may overlap.
inline PixelRect computePixelBounds(const Quad& quad) {
    const auto floorToInt = [](float value) {
        const auto truncated = static_cast<int>(value);
        return truncated - (value < static_cast<float>(truncated) ? 1 : 0);
    };
    const glm::vec2 low = getMinCorner(quad);
    const glm::vec2 high = getMaxCorner(quad);
    return {{floorToInt(low.x), floorToInt(low.y)}, {floorToInt(high.x) + 1, floorToInt(high.y) + 1}};
}

/// Writes the exact fraction of each pixel of `rect` that `quad` covers to `areas`, in column-major order.
/// The sign is that of the quad's winding.
void computePixelCoverage(const Quad& quad, PixelRect rect, float* areas);

}  // namespace skylume
