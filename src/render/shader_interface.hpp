#pragma once

#include <cstdint>
#include <glm/mat4x4.hpp>

#include "base/math.hpp"

namespace skylume::glsl {

using uint = std::uint32_t;
using glm::mat4;
using glm::vec2;
using glm::vec3;
using glm::vec4;

#include "render/shared.h"

static_assert(sizeof(FrameConstants) % 16 == 0 && sizeof(DrawConstants) == 64);

}  // namespace skylume::glsl
