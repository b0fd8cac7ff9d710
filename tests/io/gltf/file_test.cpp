#include <limits>

#include "base/bytes.hpp"
#include "base/text.hpp"
#include "io/gltf/gltf_fixture.hpp"
#include "io/gltf/preparser.hpp"

namespace skylume::test {
namespace {

using GltfReading = GltfFixture;

std::string makeGlb(std::string json, const std::string& buffer) {
    const auto encodeUint32 = [](std::size_t value) {
        const auto narrow = static_cast<std::uint32_t>(value);
        return std::string(reinterpret_cast<const char*>(&narrow), 4);
    };
    json.resize((json.size() + 3) / 4 * 4, ' ');
    return "glTF" + encodeUint32(2) + encodeUint32(28 + json.size() + buffer.size()) +
           encodeUint32(json.size()) + "JSON" + json + encodeUint32(buffer.size()) + std::string("BIN\0", 4) +
           buffer;
}

TEST_F(GltfReading, LoadsGlbAndRejectsEveryTruncation) {
    const std::string glb = makeGlb(formatJson(""), buffer);
    EXPECT_EQ(loadGltf(directory.writeFile("whole.glb", glb)).parts.size(), 1U);
    for (std::size_t size = 0; size < glb.size(); size += 7) {
        EXPECT_CONTAINS(captureErrorMessage([&] {
                            return loadGltf(directory.writeFile("truncated.glb", glb.substr(0, size)));
                        }),
                        "truncated.glb");
    }
}

TEST_F(GltfReading, BinChunkMustCoverByteLength) {
    std::string text = formatJson("");
    text.insert(text.find(R"("byteLength")"), R"("name": "uri", "extras": {"uri": "", "byteLength": 1}, )");
    EXPECT_EQ(loadGltf(directory.writeFile("a.glb", makeGlb(text, buffer + "more"))).parts.size(), 1U);
    EXPECT_CONTAINS(
        captureErrorMessage([&] { return loadGltf(directory.writeFile("b.glb", makeGlb(text, "less"))); }),
        "size of an embedded buffer");
    EXPECT_CONTAINS(
        captureErrorMessage([&] { return loadGltf(directory.writeFile("c.glb", makeGlb(text, ""))); }),
        "BIN chunk");
}

TEST_F(GltfReading, ResolvesEncodedAndWindowsUris) {
    std::filesystem::create_directories(directory / "空 の/Sub");
    directory.writeFile("空 の/Sub/모델 a+b.BIN", buffer);
    for (const char* uri :
         {"Sub/모델 a+b.BIN", "Sub/%EB%AA%A8%EB%8D%B8%20a%2Bb.BIN", R"(sub\\모델%20a+b.bin)"}) {
        EXPECT_EQ(
            loadGltf(directory.writeFile("空 の/♻.gltf", "\xEF\xBB\xBF" + formatJson(uri))).parts.size(), 1U)
            << uri;
    }
}

TEST_F(GltfReading, ReadsAWebpTextureFromADataUri) {
    setMaterial(R"("emissiveTexture": {"index": 0})");
    rootMembers["extensionsRequired"] = R"(["EXT_texture_webp"])";
    rootMembers["textures"] = R"([{"extensions": {"EXT_texture_webp": {"source": 0}}}])";
    rootMembers["images"] =
        R"([{"uri": "data:image/webp;base64,UklGRhwAAABXRUJQVlA4TA8AAAAvAAAAAAcQ/Y/+ByKi/wEA"}])";
    EXPECT_EQ(loadGltf().parts.at(0).material.emissiveMap.image->pixel(0, 0), (Rgba{1, 0, 0, 1}));
}

TEST_F(GltfReading, DecodesBase64OfEveryLength) {
    const std::string all = "\xFB\xFF\xBEsky";
    const std::array texts{"", "+w==", "+/8=", "+/++", "+/++cw", "+/++c2s=", "+/++c2t5"};
    for (std::size_t size = 0; size < texts.size(); ++size) {
        const gltf::PreparsedGltf preparsed =
            gltf::extractGltfPayloads(formatText(R"({{"uri": "data:;base64,{}"}})", texts[size]));
        EXPECT_EQ(preparsed.json, R"({"uri": "data:0"})");
        EXPECT_EQ(asText(std::as_bytes(std::span(preparsed.payloads.at(0)))), all.substr(0, size));
    }
    for (const char* json :
         {R"({"uri": "data:;base64,+\/++"})", R"({"a\\": "data:;base64,AAAA", "uri": ")"}) {
        EXPECT_EQ(gltf::extractGltfPayloads(json).json, json);
    }
}

TEST_F(GltfReading, ReadsABufferFromADataUri) {
    // The vertices (0, 0, 0), (1, 0, 0) and (0, 1.9921875, 0).
    for (const std::string slash : {"/", R"(\/)"}) {
        const std::string text = R"({"asset": {"version": "2.0"}, "nodes": [{"mesh": 0}],
            "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
            "accessors": [{"bufferView": 0, "type": "VEC3", "componentType": 5126, "count": 3}],
            "bufferViews": [{"buffer": 0, "byteLength": 36}], "buffers": [{"byteLength": 36,
            "uri": "data:application/gltf-buffer;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAA)" +
                                 slash + R"(z8AAAAA"}]})";
        for (const std::string& contents : {text, makeGlb(text, "none")}) {
            const Model model = loadGltf(directory.writeFile("inline.gltf", contents));
            EXPECT_EQ(model.upper, (Vec3{1, 1.9921875F, 0}));
            EXPECT_TRUE(model.sideFiles.empty());
        }
    }
}

TEST_F(GltfReading, KeepsTheOrderOfManyNodes) {
    constexpr int count = 2000;
    std::string nodes;
    for (int i = 1; i < count; ++i) {
        nodes +=
            formatText(R"({{"name": "\"],{{\\", "translation": [1, 0, 0], "children": [{}]}},{})", i, '\n');
    }
    rootMembers["nodes"] = "[" + nodes + R"({"mesh": 0}])";
    rootMembers["scenes"] = R"([{"nodes": [0]}])";
    EXPECT_EQ(loadGltf().lower.x, count - 1);
    EXPECT_EQ(loadGltf(directory.writeFile("many.glb", makeGlb(formatJson(""), buffer))).lower.x, count - 1);
    rootMembers["scenes"] = "?";
    EXPECT_CONTAINS(getLoadError(), "line 2000");
    rootMembers["nodes"].insert(1, "?");
    EXPECT_CONTAINS(getLoadError(), "in the nodes array");
}

TEST_F(GltfReading, RejectsUnsupportedRequiredExtension) {
    rootMembers["extensionsRequired"] = R"(["KHR_draco_mesh_compression"])";
    // As in a real compressed file, the indices have no buffer view.
    primitive = formatText(R"("indices": {})", addAccessor(-1, "SCALAR", 5123, 6));
    EXPECT_CONTAINS(getLoadError(), "model.gltf: the required extension KHR_draco_mesh_compression");
}

TEST_F(GltfReading, ReportsMissingFiles) {
    EXPECT_CONTAINS(captureErrorMessage(
                        [&] { return loadGltf(directory.writeFile("a.gltf", formatJson("missing.bin"))); }),
                    "missing.bin");
    EXPECT_CONTAINS(captureErrorMessage(
                        [&] { return loadGltf(directory.writeFile("b.glb", "version https://git-lfs")); }),
                    "LFS");
    setMaterial(R"("emissiveTexture": {"index": 0})");
    rootMembers["images"] = R"([{"uri": "missing.png"}])";
    EXPECT_CONTAINS(getLoadError(), "missing.png");
}

TEST_F(GltfReading, RejectsInvalidAccessors) {
    const int normals = attributes["NORMAL"];
    const auto getErrorWithNormals = [&](int index) {
        attributes["NORMAL"] = index;
        return getLoadError();
    };
    EXPECT_CONTAINS(getErrorWithNormals(addAccessor(0, "VEC3", 5126, 4, R"(, "byteOffset": 4)")),
                    "exceeds the bounds of buffer view 0");
    EXPECT_CONTAINS(getErrorWithNormals(addAccessor(0, "VEC3", 5126, 3)), "4 positions but 3");
    EXPECT_CONTAINS(getErrorWithNormals(addAccessor(0, "VEC2", 5126, 4)), "2 components");
    EXPECT_CONTAINS(getErrorWithNormals(
                        addFloatAccessor("VEC3", std::vector(12, std::numeric_limits<float>::infinity()))),
                    "not finite");
    EXPECT_CONTAINS(getErrorWithNormals(99), "accessor 99 does not exist");
    primitive = formatText(R"("indices": {})", addIndexAccessor({0, 1, 4}));
    EXPECT_CONTAINS(getErrorWithNormals(normals), "vertex 4 of only 4");
}

TEST_F(GltfReading, RejectsEmptyOversizedCyclicAndVersion1Models) {
    primitive = R"("mode": 1)";
    EXPECT_CONTAINS(getLoadError(), "no triangles");
    primitive = R"("mode": 4)";
    attributes["POSITION"] = addAccessor(-1, "VEC3", 5126, 3'000'000'000);
    EXPECT_CONTAINS(getLoadError(), "limit");
    rootMembers["nodes"] = R"([{"children": [1]}, {"children": [0]}])";
    rootMembers["scenes"] = R"([{"nodes": [0]}])";
    EXPECT_CONTAINS(getLoadError(), "its own ancestor");
    rootMembers["asset"] = R"({"version": "1.0"})";
    EXPECT_CONTAINS(getLoadError(), "only glTF 2.0");
}

}  // namespace
}  // namespace skylume::test
