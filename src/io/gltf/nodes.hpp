#pragma once

#include <glm/mat4x4.hpp>

#include "io/gltf/document.hpp"

namespace skylume::gltf {

struct NodeHierarchy {
    /// Per node, the transform from local space to left-handed world space.
    std::vector<glm::mat4> toWorld;
    /// Indices of the nodes in the default scene, parents first.
    std::vector<int> sceneNodes;
};

[[nodiscard]] NodeHierarchy buildNodeHierarchy(const Document& document);

/// The EXT_mesh_gpu_instancing transforms in node space, or a single identity without that extension.
[[nodiscard]] std::vector<glm::mat4> readInstanceTransforms(const Document& document,
                                                            const tinygltf::Node& node);

/// Per joint of `skin`, its world transform times its inverse bind matrix.
[[nodiscard]] std::vector<glm::mat4> computeJointMatrices(const Document& document,
                                                          const NodeHierarchy& hierarchy, int skin);

}  // namespace skylume::gltf
