#pragma once

#include <cmath>
#include <random>

#include "base/text.hpp"
#include "io/files/output_transaction.hpp"
#include "io/files/paths.hpp"
#include "skylume/image_io.hpp"

namespace skylume::bench {

enum class BufferStorage : std::uint8_t { external, glbChunk, base64 };

/// A grid of square meshes with sinusoidal height.
struct TileGrid {
    std::uint32_t verticesPerSide = 2;
    std::uint32_t nodeCount = 1;
    std::uint32_t meshCount = 1;
    BufferStorage bufferStorage = BufferStorage::glbChunk;
    std::uint32_t textureSide = 0;  ///< In pixels, for two JPEG and two PNG external textures; 0 for none.
};

class GltfGenerator {
public:
    GltfGenerator(std::filesystem::path directory, const TileGrid& tiles)
        : directory_(std::move(directory)), tiles_(tiles) {}

    std::filesystem::path writeGltf() && {
        for (std::uint32_t i = 0; i < tiles_.meshCount; ++i) {
            addMesh(i);
        }
        const auto columnCount = static_cast<std::uint32_t>(std::ceil(std::sqrt(tiles_.nodeCount)));
        for (std::uint32_t i = 0; i < tiles_.nodeCount; ++i) {
            appendItem(nodes_, formatText(R"({{"name":"tile {0}","mesh":{1},"translation":[{2},0,{3}],)"
                                          R"("rotation":[0,{4},0,{5}]}})",
                                          i, i % tiles_.meshCount, i % columnCount, i / columnCount,
                                          formatNumber(std::sin(1e-3 * (i % 90))),
                                          formatNumber(std::cos(1e-3 * (i % 90)))));
            appendItem(roots_, std::to_string(i));
        }
        std::filesystem::path file =
            directory_ / (tiles_.bufferStorage == BufferStorage::glbChunk ? "tiles.glb" : "tiles.gltf");
        writeFile(file, asBytes(buildFileContents()));
        return file;
    }

private:
    static void appendItem(std::string& list, std::string_view item) {
        list.append(list.empty() ? "" : ",").append(item);
    }

    void addAccessor(std::span<const std::byte> bytes, std::size_t count, std::string_view extraMembers) {
        appendItem(views_, formatText(R"({{"buffer":0,"byteOffset":{},"byteLength":{}}})", data_.size(),
                                      bytes.size()));
        appendItem(accessors_,
                   formatText(R"({{"bufferView":{},"count":{},{}}})", accessorCount_++, count, extraMembers));
        data_ += asText(bytes);
    }

    void addMesh(std::uint32_t index) {
        const std::uint32_t side = tiles_.verticesPerSide;
        std::vector<float> positions;
        std::vector<float> normals;
        std::vector<float> texCoords;
        std::vector<std::uint32_t> indices;
        for (std::uint32_t i = 0; i < side * side; ++i) {
            const std::uint32_t row = i / side;
            const float x = static_cast<float>(i % side) / static_cast<float>(side - 1);
            const float z = static_cast<float>(row) / static_cast<float>(side - 1);
            const float phase = 9 * x + static_cast<float>(index);
            positions.insert(positions.end(), {x, 0.05F * std::sin(phase), z});
            normals.insert(normals.end(), {-0.45F * std::cos(phase), 1, 0});
            texCoords.insert(texCoords.end(), {x, z});
            if (i % side + 1 < side && row + 1 < side) {
                indices.insert(indices.end(), {i, i + side, i + 1, i + 1, i + side, i + side + 1});
            }
        }
        appendItem(
            meshes_,
            formatText(R"({{"primitives":[{{"attributes":{{"POSITION":{},"NORMAL":{},"TEXCOORD_0":{}}},)"
                       R"("indices":{},"material":0}}]}})",
                       accessorCount_, accessorCount_ + 1, accessorCount_ + 2, accessorCount_ + 3));
        const std::size_t count = texCoords.size() / 2;
        addAccessor(std::as_bytes(std::span(positions)), count,
                    R"("componentType":5126,"type":"VEC3","min":[0,-0.05,0],"max":[1,0.05,1])");
        addAccessor(std::as_bytes(std::span(normals)), count, R"("componentType":5126,"type":"VEC3")");
        addAccessor(std::as_bytes(std::span(texCoords)), count, R"("componentType":5126,"type":"VEC2")");
        addAccessor(std::as_bytes(std::span(indices)), indices.size(),
                    R"("componentType":5125,"type":"SCALAR")");
    }

    [[nodiscard]] std::string writeMaterial() const {
        if (tiles_.textureSide == 0) {
            return R"("materials":[{"pbrMetallicRoughness":{"metallicFactor":0}}])";
        }
        Image image({tiles_.textureSide, tiles_.textureSide}, PixelFormat::srgb8);
        std::minstd_rand random(1);
        const std::span<std::byte> bytes = image.bytes();
        for (std::size_t i = 0; i < bytes.size(); ++i) {
            bytes[i] =
                static_cast<std::byte>(i % 4 == 3 ? 255 : 90 + i % 4 * 30 + i / 64 % 61 + random() % 8);
        }
        std::string images;
        for (const char* name : {"color.jpg", "emissive.jpg", "normal.png", "roughness.png"}) {
            writeImage(directory_ / name, image);
            appendItem(images, formatText(R"({{"uri":"{}"}})", name));
        }
        return R"("materials":[{"pbrMetallicRoughness":{"baseColorTexture":{"index":0},
            "metallicRoughnessTexture":{"index":3}},"emissiveTexture":{"index":1},"normalTexture":{"index":2}}],
            "textures":[{"source":0},{"source":1},{"source":2},{"source":3}],"images":[)" +
               images + "]";
    }

    [[nodiscard]] std::string encodeBase64() const {
        constexpr std::string_view digits =
            "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
        std::string text;
        for (std::size_t bit = 0; bit < 8 * data_.size(); bit += 6) {
            const auto getByte = [&](std::size_t i) {
                return static_cast<unsigned char>(data_[bit / 8 + i]);
            };
            text += digits[(getByte(0) << 8U | getByte(1)) >> (10 - bit % 8) & 63U];
        }
        return text.append(-text.size() % 4, '=');
    }

    [[nodiscard]] std::string buildFileContents() const {
        std::string uri;
        if (tiles_.bufferStorage == BufferStorage::external) {
            writeFile(directory_ / "tiles.bin", asBytes(data_));
            uri = R"(,"uri":"tiles.bin")";
        } else if (tiles_.bufferStorage == BufferStorage::base64) {
            uri = R"(,"uri":"data:application/octet-stream;base64,)" + encodeBase64() + '"';
        }
        std::string json = formatText(
            R"({{"asset":{{"version":"2.0"}},"scene":0,"scenes":[{{"nodes":[{}]}}],"nodes":[{}],"meshes":[{}],{},)"
            R"("accessors":[{}],"bufferViews":[{}],"buffers":[{{"byteLength":{}{}}}]}})",
            roots_, nodes_, meshes_, writeMaterial(), accessors_, views_, data_.size(), uri);
        if (tiles_.bufferStorage != BufferStorage::glbChunk) {
            return json;
        }
        json.append(-json.size() % 4, ' ');
        const auto encodeUint32 = [](std::size_t value) {
            return std::string(asText(std::as_bytes(std::span(&value, 1))), 0, 4);
        };
        return "glTF" + encodeUint32(2) + encodeUint32(28 + json.size() + data_.size()) +
               encodeUint32(json.size()) + "JSON" + json + encodeUint32(data_.size()) +
               std::string("BIN\0", 4) + data_;
    }

    std::filesystem::path directory_;
    TileGrid tiles_;
    std::string data_, views_, accessors_, meshes_, nodes_, roots_;
    std::size_t accessorCount_ = 0;
};

}  // namespace skylume::bench
