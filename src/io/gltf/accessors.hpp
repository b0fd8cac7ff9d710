#pragma once

#include <glm/mat4x4.hpp>

#include "io/gltf/document.hpp"

namespace skylume::gltf {

/// Decodes accessor `index`, applying its stride, normalization and sparse values. `Element` is glm's vec2,
/// vec3, vec4 or mat4, or uint32_t for indices. A VEC3 read as vec4 gets w = 1, the alpha of an RGB colour.
/// Throws for out-of-bounds data, a mismatched type or a non-finite value.
template <typename Element>
[[nodiscard]] std::vector<Element> readAccessor(const Document& document, int index);

}  // namespace skylume::gltf
