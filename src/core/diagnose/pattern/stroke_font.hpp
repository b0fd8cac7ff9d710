#pragma once

#include <string_view>
#include <vector>

#include "base/math.hpp"

namespace skylume::probe {

struct Stroke {
    glm::vec2 from, to;

    [[nodiscard]] float computeDistance(glm::vec2 point) const;
};

/// Width of `text` at cap height `height`, in the same unit.
[[nodiscard]] float measureTextWidth(std::string_view text, float height);

/// Line segments of `text` in upper case, centred on `center`, y down. Unsupported characters are blank.
[[nodiscard]] std::vector<Stroke> makeTextStrokes(std::string_view text, glm::vec2 center, float height);

}  // namespace skylume::probe
