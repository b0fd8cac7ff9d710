#pragma once

#include "runtime/lights/bvh_builder.hpp"
#include "skylume/runtime.h"

namespace skylume::runtime {

/// The largest magnitude of a coordinate, so that its square is a finite float.
inline constexpr float maxCoordinate = 1e18F;

/// The BVHs of all meshes, one after another.
struct OccluderMeshes {
    struct Mesh {
        Aabb bounds;  ///< Empty without triangles.
        std::size_t address = 0;
        std::size_t endAddress = 0;
    };

    /// Throws unless the meshes are valid and fit one buffer.
    OccluderMeshes(std::span<const SkylumeOccluderMesh> sources, std::pmr::memory_resource& allocator);

    std::pmr::vector<Mesh> meshes;
    std::pmr::vector<glm::vec4> texels;  ///< Not empty.
};

}  // namespace skylume::runtime
