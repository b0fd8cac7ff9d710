#pragma once

#include "io/gltf/document.hpp"

namespace skylume::gltf {

/// Resolves a model's URIs to files relative to `directory`, or to extracted payloads.
struct GltfUriResolver {
    std::filesystem::path directory;
    std::vector<std::filesystem::path>& filesRead;
    std::vector<std::vector<unsigned char>>& payloads;  ///< Served as the files "data:N".
};

/// tinygltf's file system callbacks. `resolver` must outlive them.
[[nodiscard]] tinygltf::FsCallbacks makeFsCallbacks(GltfUriResolver& resolver);

}  // namespace skylume::gltf
