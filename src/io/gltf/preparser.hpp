#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace skylume::gltf {

/// glTF JSON with its base64 payloads and long runs of nodes extracted, because tinygltf reads those slowly
/// and on one core. Unusual or malformed input stays in `json` for tinygltf to handle.
struct PreparsedGltf {
    std::string json;  ///< The remaining JSON, with its line numbers preserved.
    /// Comma-separated node objects, which precede the nodes that remain in `json`.
    std::vector<std::string_view> nodeRuns;
    /// The decoded data URIs and the BIN chunk. `json` refers to element N by the URI "data:N".
    std::vector<std::vector<unsigned char>> payloads;
};

/// `binary` is the BIN chunk of a .glb, which backs buffer 0 if that buffer has no URI.
/// Throws if the bracket depth exceeds limits::modelNesting.
[[nodiscard]] PreparsedGltf extractGltfPayloads(std::string_view json, std::string_view binary = {});

}  // namespace skylume::gltf
