#pragma once

#include "core/cubemap/face_border.hpp"
#include "skylume/repair.hpp"

namespace skylume {

/// The longest sharp horizontal or vertical line inside each face that has one, excluding the horizon and
/// artwork with straight edges.
[[nodiscard]] std::vector<InnerLine> findInnerLines(const Cubemap& cube, const PerceptualEncoder& encoder);

/// Whether `line` spans over 80% of its face, which scene content such as a mast or a wall rarely does.
[[nodiscard]] inline bool crossesFace(const InnerLine& line) {
    return line.to - line.from > 0.8F;
}

}  // namespace skylume
