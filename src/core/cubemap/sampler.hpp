#pragma once

#include "core/cubemap/face_basis.hpp"

namespace skylume {

/// Samples mip `level` with seamless bilinear filtering in linear color, as a GPU does. `direction` must be
/// nonzero and need not be normalized.
[[nodiscard]] glm::vec4 sampleCubemap(const Cubemap& cube, glm::vec3 direction, std::uint32_t level = 0);

}  // namespace skylume
