#pragma once

#include <glm/mat4x4.hpp>

#include "io/gltf/materials.hpp"

namespace skylume::gltf {

/// One use of a primitive by a node.
struct PrimitiveInstance {
    const tinygltf::Primitive* primitive = nullptr;
    glm::mat4 toWorld{1};
    std::span<const double> morphWeights;
    /// Replaces `toWorld` for a skinned mesh.
    std::span<const glm::mat4> jointMatrices;
};

struct PrimitiveSize {
    std::uint64_t vertexCount = 0;
    std::uint64_t triangleCount = 0;  ///< Zero for points and lines.
};

/// Computed from the accessor counts, without reading vertex data.
[[nodiscard]] PrimitiveSize getPrimitiveSize(const Document& document, const tinygltf::Primitive& primitive);

/// Builds the world-space vertices and triangle list of `instance`, whose triangle count must be nonzero.
[[nodiscard]] ModelPart buildPart(const Document& document, const PrimitiveInstance& instance,
                                  const MaterialWithUvMapping& material, NoteSet& notes);

}  // namespace skylume::gltf
