#pragma once

#include <array>
#include <cstdint>

#include "base/math.hpp"
#include "skylume/cubemap.hpp"

namespace skylume {

constexpr std::size_t getFaceIndex(Face face) {
    return static_cast<std::size_t>(face);
}

inline std::span<Image, 6> getFaces(Cubemap& cube, std::uint32_t level = 0) {
    return std::span<Image, 6>(&cube.face(Face::px, level), 6);
}

inline std::span<const Image, 6> getFaces(const Cubemap& cube, std::uint32_t level = 0) {
    return std::span<const Image, 6>(&cube.face(Face::px, level), 6);
}

/// The face point (s, t) in [-1, 1]^2 has the direction forward + s * right + t * down (Direct3D convention).
struct FaceBasis {
    glm::vec3 forward, right, down;
};

inline const FaceBasis& getFaceBasis(Face face) {
    static const std::array<FaceBasis, 6> table{{
        {{1, 0, 0}, {0, 0, -1}, {0, -1, 0}},
        {{-1, 0, 0}, {0, 0, 1}, {0, -1, 0}},
        {{0, 1, 0}, {1, 0, 0}, {0, 0, 1}},
        {{0, -1, 0}, {1, 0, 0}, {0, 0, -1}},
        {{0, 0, 1}, {1, 0, 0}, {0, -1, 0}},
        {{0, 0, -1}, {-1, 0, 0}, {0, -1, 0}},
    }};
    return table[getFaceIndex(face)];
}

struct FacePoint {
    Face face;
    float s, t;
};

/// The result is not normalized.
inline glm::vec3 computeFaceDirection(FacePoint point) {
    const FaceBasis& basis = getFaceBasis(point.face);
    return basis.forward + point.s * basis.right + point.t * basis.down;
}

/// Selects the face by the major axis of `direction`, which must be nonzero.
inline FacePoint projectToFace(glm::vec3 direction) {
    const glm::vec3 magnitude = glm::abs(direction);
    const int largerOfYz = magnitude.y > magnitude.z ? 1 : 2;
    const int majorAxis = magnitude.x > magnitude[largerOfYz] ? 0 : largerOfYz;
    const auto face = static_cast<Face>(2 * majorAxis + (direction[majorAxis] < 0 ? 1 : 0));
    const FaceBasis& basis = getFaceBasis(face);
    return {face, glm::dot(direction, basis.right) / magnitude[majorAxis],
            glm::dot(direction, basis.down) / magnitude[majorAxis]};
}

/// The s or t coordinate of the center of texel `index` on a face of `size` texels.
inline float getTexelCoordinate(std::uint32_t index, std::uint32_t size) {
    return static_cast<float>(2 * index + 1) / static_cast<float>(size) - 1;
}

/// The unit direction of the texel's center.
inline glm::vec3 getTexelDirection(Face face, std::uint32_t x, std::uint32_t y, std::uint32_t size) {
    return glm::normalize(
        computeFaceDirection({face, getTexelCoordinate(x, size), getTexelCoordinate(y, size)}));
}

}  // namespace skylume
