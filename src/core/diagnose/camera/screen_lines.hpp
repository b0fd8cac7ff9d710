#pragma once

#include <numbers>
#include <vector>

#include "base/math.hpp"
#include "skylume/diagnose.hpp"

namespace skylume::probe {

inline void appendLine(std::vector<ScreenLine>& lines, glm::vec2 from, glm::vec2 to) {
    lines.push_back({from.x, from.y, to.x, to.y});
}

inline void appendArrow(std::vector<ScreenLine>& lines, glm::vec2 from, glm::vec2 to, float headLength) {
    const glm::vec2 back = (from - to) * (headLength / std::max(glm::distance(from, to), headLength));
    const glm::vec2 perpendicular(back.y / 2, -back.x / 2);
    appendLine(lines, from, to);
    appendLine(lines, to + back + perpendicular, to);
    appendLine(lines, to + back - perpendicular, to);
}

/// `mapToPixel` maps a point of the unit circle to a pixel.
template <typename CircleMapping>
void appendCircle(std::vector<ScreenLine>& lines, CircleMapping mapToPixel) {
    constexpr int segmentCount = 48;
    const auto getVertex = [&](int segment) {
        const float angle = 2 * std::numbers::pi_v<float> * static_cast<float>(segment) / segmentCount;
        return mapToPixel(glm::vec2(std::cos(angle), std::sin(angle)));
    };
    for (int segment = 0; segment < segmentCount; ++segment) {
        appendLine(lines, getVertex(segment), getVertex(segment + 1));
    }
}

}  // namespace skylume::probe
