#include "io/gltf/materials.hpp"

#include <algorithm>
#include <cmath>

#include "base/math.hpp"
#include "base/parallel.hpp"
#include "base/text.hpp"
#include "skylume/image_io.hpp"

namespace skylume::gltf {
namespace {

enum class TextureUsage : std::uint8_t { color, data };

glm::vec2 readVec2(const tinygltf::Value& value, glm::vec2 fallback) {
    const auto& items = value.Get<tinygltf::Value::Array>();
    return items.size() == 2 ? glm::vec2(readFloat(items[0], fallback.x), readFloat(items[1], fallback.y))
                             : fallback;
}

UvMapping readUvMapping(const auto& reference) {
    const tinygltf::Value& transform = getExtension(reference.extensions, "KHR_texture_transform");
    const glm::vec2 scale = readVec2(getMember(transform, "scale"), {1, 1});
    const float angle = readFloat(getMember(transform, "rotation"), 0);
    // translation * rotation * scale; the rotation is counter-clockwise in UV space, where v points down.
    return {readIndex(getMember(transform, "texCoord"), reference.texCoord),
            {scale.x * glm::vec2(std::cos(angle), -std::sin(angle)),
             scale.y * glm::vec2(std::sin(angle), std::cos(angle)),
             readVec2(getMember(transform, "offset"), {0, 0})}};
}

/// tinygltf does not parse the texture references of extensions.
tinygltf::TextureInfo readTextureInfo(const tinygltf::Value& reference) {
    tinygltf::TextureInfo info;
    info.index = readIndex(getMember(reference, "index"), -1);
    info.texCoord = readIndex(getMember(reference, "texCoord"), 0);
    info.extensions = getMember(reference, "extensions").Get<tinygltf::Value::Object>();
    return info;
}

Wrap convertWrapMode(int mode) {
    if (mode == TINYGLTF_TEXTURE_WRAP_CLAMP_TO_EDGE) {
        return Wrap::clamp;
    }
    return mode == TINYGLTF_TEXTURE_WRAP_MIRRORED_REPEAT ? Wrap::mirror : Wrap::repeat;
}

Image decodeTexture(const Document& document, int index, TextureUsage usage, NoteSet& notes) {
    const tinygltf::Image& source = getItem(document.images, index, "image");
    const auto bytes = source.bufferView >= 0 ? getBufferViewBytes(document, source.bufferView)
                                              : std::as_bytes(std::span(source.image));
    const std::string name = source.uri.empty() ? formatText("image {}", index) : source.uri;
    if (bytes.empty()) {
        fail("the texture {} is missing or empty", name);
    }
    // glTF requires that color space information in an image is ignored.
    Image image =
        decodeImage(bytes, name, {.onNote = [&](std::string_view text) { notes.add(std::string(text)); }},
                    {.encoding = PixelEncoding::srgb});
    if (image.format() != PixelFormat::srgb8) {
        image = image.converted(PixelFormat::srgb8);
    }
    if (usage == TextureUsage::color) {
        return image;
    }
    Image data(image.extent(), PixelFormat::linear8);
    std::ranges::copy(image.bytes(), data.bytes().begin());
    return data;
}

class MaterialReader {
public:
    MaterialReader(const Document& document, NoteSet& notes) : document_(document), notes_(notes) {}

    MaterialWithUvMapping readMaterial(const tinygltf::Material& source) {
        const tinygltf::PbrMetallicRoughness& pbr = source.pbrMetallicRoughness;
        const glm::vec4 baseColor = glm::clamp(readVector(pbr.baseColorFactor, glm::vec4(1)), 0.0F, 1.0F);
        const auto& emission = getExtension(source.extensions, "KHR_materials_emissive_strength");
        const float strength = readFloat(getMember(emission, "emissiveStrength"), 1);
        MaterialWithUvMapping result;
        ModelMaterial& material = result.material;
        material.baseColor = toRgba(glm::vec3(baseColor), baseColor.w);
        material.baseColorMap = readTextureMap(pbr.baseColorTexture, TextureUsage::color, result.mapping);
        material.alphaCutoff = readAlphaCutoff(source);
        material.isBlended = source.alphaMode == "BLEND";
        material.doubleSided = source.doubleSided;
        if (source.extensions.contains("KHR_materials_unlit")) {
            // A black, rough metal reflects almost nothing, so only the emission remains.
            material.emissive = toRgb(glm::vec3(baseColor));
            material.emissiveMap = material.baseColorMap;
            material.baseColor = {0, 0, 0, baseColor.w};
            return result;
        }
        material.metallic = std::clamp(static_cast<float>(pbr.metallicFactor), 0.0F, 1.0F);
        material.roughness = std::clamp(static_cast<float>(pbr.roughnessFactor), 0.0F, 1.0F);
        material.emissive = toRgb(glm::max(strength * readVector(source.emissiveFactor, glm::vec3(0)), 0.0F));
        material.normalScale = static_cast<float>(source.normalTexture.scale);
        material.emissiveMap = readTextureMap(source.emissiveTexture, TextureUsage::color, result.mapping);
        if (source.emissiveTexture.index >= 0 && !material.emissiveMap.image) {
            material.emissive = {};
        }
        material.normalMap = readTextureMap(source.normalTexture, TextureUsage::data, result.mapping);
        material.metallicRoughnessMap =
            readTextureMap(pbr.metallicRoughnessTexture, TextureUsage::data, result.mapping);
        readTransmission(getExtension(source.extensions, "KHR_materials_transmission"), result);
        if (source.occlusionTexture.index >= 0) {
            notes_.add("occlusion maps are ignored");
        }
        return result;
    }

    /// Decodes into the empty images that readMaterial allocated.
    void decodeImages() {
        parallelFor(images_.size(), 1, [&](std::size_t index, std::size_t /*end*/) {
            const auto& [key, image] = *std::next(images_.begin(), static_cast<std::ptrdiff_t>(index));
            *image = decodeTexture(document_, key.first, key.second, notes_);
        });
    }

private:
    std::optional<float> readAlphaCutoff(const tinygltf::Material& source) {
        if (source.alphaMode == "BLEND") {
            notes_.add("blended materials are alpha-tested with a cutoff of 0.5");
            return 0.5F;
        }
        return source.alphaMode == "MASK" ? std::optional(static_cast<float>(source.alphaCutoff))
                                          : std::nullopt;
    }

    void readTransmission(const tinygltf::Value& extension, MaterialWithUvMapping& result) {
        ModelMaterial& material = result.material;
        material.transmission =
            std::clamp(readFloat(getMember(extension, "transmissionFactor"), 0), 0.0F, 1.0F);
        if (material.transmission > 0) {
            notes_.add("transmissive materials are drawn opaque");
            material.transmissionMap =
                readTextureMap(readTextureInfo(getMember(extension, "transmissionTexture")),
                               TextureUsage::data, result.mapping);
        }
    }

    TextureMap readTextureMap(const auto& reference, TextureUsage usage,
                              std::optional<UvMapping>& sharedMapping) {
        if (reference.index < 0) {
            return {};
        }
        const tinygltf::Texture& texture = getItem(document_.textures, reference.index, "texture");
        const int source = readIndex(
            getMember(getExtension(texture.extensions, "EXT_texture_webp"), "source"), texture.source);
        if (source < 0) {
            notes_.add("textures that have no PNG, JPEG or WebP image are ignored");
            return {};
        }
        if (sharedMapping && *sharedMapping != readUvMapping(reference)) {
            notes_.add("maps whose texture coordinates differ from their material's first map are ignored");
            return {};
        }
        sharedMapping = readUvMapping(reference);

        std::shared_ptr<Image>& image = images_[{source, usage}];
        if (!image) {
            image = std::make_shared<Image>();
        }
        if (texture.sampler < 0) {
            return {.image = image};
        }
        const tinygltf::Sampler& sampler = getItem(document_.samplers, texture.sampler, "sampler");
        return {image, convertWrapMode(sampler.wrapS), convertWrapMode(sampler.wrapT),
                sampler.magFilter == TINYGLTF_TEXTURE_FILTER_NEAREST};
    }

    const Document& document_;
    NoteSet& notes_;
    std::map<std::pair<int, TextureUsage>, std::shared_ptr<Image>> images_;
};

}  // namespace

MaterialTable readMaterials(const Document& document, const std::set<int>& materialIndices, NoteSet& notes) {
    MaterialReader reader(document, notes);
    MaterialTable materials;
    for (const int index : materialIndices) {
        materials[index] = index < 0 ? MaterialWithUvMapping{}
                                     : reader.readMaterial(getItem(document.materials, index, "material"));
    }
    reader.decodeImages();
    return materials;
}

}  // namespace skylume::gltf
