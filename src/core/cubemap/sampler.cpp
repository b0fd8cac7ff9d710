#include "core/cubemap/sampler.hpp"

#include <algorithm>

namespace skylume {
namespace {

/// Fetches `texel`, whose coordinates are in [-1, size]; out-of-range texels come from the adjacent faces.
glm::vec4 fetchSeamlessTexel(const Cubemap& cube, std::uint32_t level, Face face, glm::ivec2 texel) {
    const auto size = static_cast<int>(cube.size(level));
    const glm::ivec2 clamped = glm::clamp(texel, 0, size - 1);
    if (clamped.x != texel.x && clamped.y != texel.y) {
        // Only three texels meet at a cube corner; their mean replaces the fourth.
        return (fetchSeamlessTexel(cube, level, face, clamped) +
                fetchSeamlessTexel(cube, level, face, {clamped.x, texel.y}) +
                fetchSeamlessTexel(cube, level, face, {texel.x, clamped.y})) /
               3.0F;
    }
    if (clamped != texel) {
        // Fold the face's plane over the edge, which preserves the coordinate along the edge.
        const glm::vec2 point = glm::vec2(2 * texel + 1) / static_cast<float>(size) - 1.0F;
        const glm::vec2 onEdge = glm::clamp(point, -1.0F, 1.0F);
        const FacePoint folded = projectToFace(computeFaceDirection({face, onEdge.x, onEdge.y}) -
                                               getFaceBasis(face).forward / static_cast<float>(size));
        face = folded.face;
        texel = (glm::vec2(folded.s, folded.t) + 1.0F) * (0.5F * static_cast<float>(size));
    }
    return toGlm(cube.face(face, level).pixel(texel.x, texel.y));
}

}  // namespace

glm::vec4 sampleCubemap(const Cubemap& cube, glm::vec3 direction, std::uint32_t level) {
    const auto [face, s, t] = projectToFace(direction);
    const glm::vec2 position =
        (glm::vec2(s, t) + 1.0F) * (0.5F * static_cast<float>(cube.size(level))) - 0.5F;
    const glm::ivec2 first = glm::floor(position);
    const glm::vec2 weight = position - glm::vec2(first);
    const auto sampleRow = [&](int y) {
        return glm::mix(fetchSeamlessTexel(cube, level, face, {first.x, y}),
                        fetchSeamlessTexel(cube, level, face, {first.x + 1, y}), weight.x);
    };
    return glm::mix(sampleRow(first.y), sampleRow(first.y + 1), weight.y);
}

}  // namespace skylume
