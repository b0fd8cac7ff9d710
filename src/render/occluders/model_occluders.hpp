#pragma once

#include <vector>

#include "skylume/model.hpp"

namespace skylume {

struct TriangleMesh {
    std::vector<Vec3> positions;
    std::vector<std::uint32_t> indices;
};

/// The surfaces of a model that block light. See-through ones are in neither mesh.
struct ModelOccluders {
    TriangleMesh opaque;
    TriangleMesh emissive;  ///< Blocks the sky but no point light, so that a bulb shines through its shade.
};

/// Rays sample no textures, so a triangle is subdivided where its opacity or its emission varies.
[[nodiscard]] ModelOccluders buildModelOccluders(const Model& model);

}  // namespace skylume
