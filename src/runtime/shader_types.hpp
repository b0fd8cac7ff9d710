#pragma once

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

/// The constant buffers of the drop-in shaders, compiled as C++.
namespace skylume::runtime {

using float2 = glm::vec2;
using float3 = glm::vec3;
using float4 = glm::vec4;

#include "skylume/sky_constants.hlsli"

}  // namespace skylume::runtime
