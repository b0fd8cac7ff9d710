#pragma once

#include <cmath>

#include "base/math.hpp"
#include "skylume/model.hpp"

namespace skylume::gltf {

inline glm::vec3 safeNormalize(glm::vec3 v, glm::vec3 fallback) {
    const float lengthSquared = glm::dot(v, v);
    return std::isnormal(lengthSquared) ? v * (1 / std::sqrt(lengthSquared)) : fallback;
}

/// A unit vector perpendicular to the unit `normal`: b1 of Duff et al. 2017, "Building an Orthonormal Basis,
/// Revisited".
inline glm::vec3 computeArbitraryTangent(glm::vec3 normal) {
    const float sign = std::copysign(1.0F, normal.z);
    const float factor = -sign * normal.x / (sign + normal.z);
    return {1 + factor * normal.x, factor * normal.y, -sign * normal.x};
}

/// Gram-Schmidt orthonormalization against the unit `normal`. A zero or parallel `tangent` yields an
/// arbitrary perpendicular.
[[nodiscard]] glm::vec3 orthonormalizeTangent(glm::vec3 normal, glm::vec3 tangent);

/// Unwelds the vertices and assigns face normals, as glTF requires for a primitive without normals.
void generateFlatNormals(ModelPart& part);

/// Computes area-weighted vertex tangents from the texture coordinates (not MikkTSpace). A vertex shared by
/// triangles of opposite UV handedness is duplicated.
void generateTangents(ModelPart& part);

}  // namespace skylume::gltf
