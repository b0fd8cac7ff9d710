#pragma once

#include <glm/common.hpp>
#include <glm/exponential.hpp>

#include "runtime/shader_types.hpp"

/// sky_celestial_table.hlsli, compiled as C++.
namespace skylume::runtime::celestial_table {

#define SKYLUME_INLINE inline
#include "skylume/sky_celestial_table.hlsli"

}  // namespace skylume::runtime::celestial_table
