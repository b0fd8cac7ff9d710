#pragma once

#include <cstdint>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

namespace skylume::runtime::lights {

using uint = std::uint32_t;
using glm::vec3;
using glm::vec4;

#include "runtime/lights/constants.h"

}  // namespace skylume::runtime::lights
