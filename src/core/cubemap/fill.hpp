#pragma once

#include <functional>

#include "core/cubemap/face_basis.hpp"

namespace skylume {

/// Sets each texel of mip `level` to the linear color `computeColor(direction)`, where `direction` is the
/// unit direction of the texel's center. Calls `computeColor` from multiple threads.
void fillCubemap(Cubemap& cube, const std::function<Rgba(glm::vec3 direction)>& computeColor,
                 std::uint32_t level = 0);

}  // namespace skylume
