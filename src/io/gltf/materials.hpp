#pragma once

#include <glm/mat3x2.hpp>
#include <map>
#include <optional>

#include "io/gltf/document.hpp"
#include "skylume/model.hpp"

namespace skylume::gltf {

/// A texture's TEXCOORD set and KHR_texture_transform matrix.
struct UvMapping {
    int texCoordSet = 0;
    glm::mat3x2 transform{1};
    bool operator==(const UvMapping&) const = default;
};

/// A vertex has one pair of texture coordinates, so all maps of a material share one mapping.
struct MaterialWithUvMapping {
    ModelMaterial material;
    std::optional<UvMapping> mapping;
};

/// Keyed by material index; -1 is glTF's default material.
using MaterialTable = std::map<int, MaterialWithUvMapping>;

/// Reads the materials in `materialIndices`. Decodes only the images they use, in parallel and once each.
[[nodiscard]] MaterialTable readMaterials(const Document& document, const std::set<int>& materialIndices,
                                          NoteSet& notes);

}  // namespace skylume::gltf
