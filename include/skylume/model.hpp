#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <vector>

#include "skylume/image.hpp"
#include "skylume/light.hpp"
#include "skylume/observer.hpp"

namespace skylume {

/// `position` is in metres, `normal` and `tangent` are unit vectors, and `v` points down the texture.
struct Vertex {
    Vec3 position;
    float u = 0;
    Vec3 normal;
    float v = 0;
    Vec3 tangent;
    float bitangentSign = 1;  ///< 1 or -1: bitangent = cross(normal, tangent) * bitangentSign.
};

enum class Wrap : std::uint8_t { repeat, clamp, mirror };

struct TextureMap {
    std::shared_ptr<const Image> image;  ///< srgb8 for colours, linear8 for data; null for no map.
    Wrap wrapU = Wrap::repeat;
    Wrap wrapV = Wrap::repeat;
    bool nearest = false;  ///< Nearest-neighbour instead of linear filtering.
    bool operator==(const TextureMap&) const = default;
};

/// glTF's metallic-roughness material. Each map multiplies its factor. Colours are linear;
/// `baseColor`, `metallic` and `roughness` are in [0, 1].
struct ModelMaterial {
    Rgba baseColor{1, 1, 1, 1};
    float metallic = 1;
    float roughness = 1;
    Rgb emissive;
    float normalScale = 1;
    std::optional<float> alphaCutoff;  ///< Alpha test threshold; unset for an opaque material.
    bool doubleSided = false;
    TextureMap baseColorMap;
    TextureMap metallicRoughnessMap;  ///< Roughness in green, metallic in blue.
    TextureMap normalMap;
    TextureMap emissiveMap;
    // These decide only whether a surface blocks light. It is drawn opaque.
    bool isBlended = false;      ///< glTF's BLEND mode: alpha is opacity, not only the alpha test's input.
    float transmission = 0;      ///< In [0, 1], as in KHR_materials_transmission.
    TextureMap transmissionMap;  ///< In red.
    bool operator==(const ModelMaterial&) const = default;
};

struct ModelPart {
    std::vector<Vertex> vertices;
    std::vector<std::uint32_t> indices;  ///< A triangle list with clockwise front faces.
    ModelMaterial material;
};

/// All coordinates are left-handed, +Y up and in metres, with the file's node transforms applied.
struct Model {
    std::filesystem::path file;
    std::vector<ModelPart> parts;
    std::vector<Light> lights;
    std::optional<SunLight> sun;
    Vec3 lower, upper;                             ///< The axis-aligned bounding box of all parts.
    std::vector<std::filesystem::path> sideFiles;  ///< External buffers and textures of `file`.
};

/// Loads the default scene of a glTF 2.0 `file` (.gltf or .glb). `observer` receives one note per ignored or
/// approximated feature. Throws Error, naming `file`, if the file or one that it references is missing or
/// malformed, requires an unsupported extension, or exceeds a limit in limits.hpp.
[[nodiscard]] Model loadModel(const std::filesystem::path& file, const Observer& observer = {});

}  // namespace skylume
