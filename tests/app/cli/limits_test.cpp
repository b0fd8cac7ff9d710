#include "skylume/limits.hpp"

#include <algorithm>
#include <array>

#include "base/text.hpp"
#include "io/files/byte_stream.hpp"
#include "io/files/paths.hpp"
#include "skylume/image_io.hpp"
#include "skylume/scene_io.hpp"
#include "support/cli.hpp"
#include "support/files.hpp"

namespace skylume::test {
namespace {

void expectRejected(const std::vector<std::string>& arguments, const std::string& expectedMessage) {
    const CliResult result = runCli(arguments);
    EXPECT_EQ(result.status, 2) << expectedMessage;
    EXPECT_CONTAINS(result.err, expectedMessage);
}

/// Encodes a 16x8 image and overwrites the bytes at `offset` from `marker` with `patch`.
std::string encodePatchedImage(ImageType type, std::string_view marker, std::size_t offset,
                               const ByteWriter& patch) {
    Image image({16, 8}, PixelFormat::srgb8);
    std::ranges::fill(image.bytes(), std::byte{255});
    std::string file(asText(encodeImage(image, type)));
    return file.replace(file.find(marker) + offset, patch.size(), asText(patch.getBytes()));
}

TEST(Limits, RejectOutOfRangeOptionsAndWriteNothing) {
    const TempDirectory directory;
    const std::string out = toText(directory / "out");
    expectRejected({"convert", "debug", "--size", "8193", "-o", out}, "limit of 1 to 8192");
    expectRejected({"bake", "debug", "--size", "2049", "-o", out}, "limit of 1 to 2048");
    expectRejected({"bake", "debug", "--levels", "10", "-o", out}, "1 to 9 levels");
    expectRejected({"day", "--step", "0.016", "-o", out}, "at most 1440 frames, but is 0.016 hours");
    expectRejected({"day", "--skybox-size", "8193", "-o", out}, "limit of 1 to 8192");
    expectRejected({"render", "debug", "--size", "16385x1", "-o", out + ".png"}, "from 1 to 16384");
    expectRejected({"render", "debug", "--frames", "1000001"}, "must be from 1 to 1000000");
    expectRejected({"view", "debug", "--frames", "4294967295"}, "must be from 1 to 1000000");
    std::vector<std::string> screenshots(limits::screenshots + 2, "a.png");
    screenshots[0] = "diagnose";
    expectRejected(screenshots, "screenshot count 1001 exceeds the limit of 1000");
    EXPECT_TRUE(std::filesystem::is_empty(directory.getPath()));

    EXPECT_EQ(runCli({"convert", "debug", "--size", "4", "--threads", "4000000000", "-o", out}).status, 0);
    expectRejected({"convert", out, "--size", "4096", "-o", out + ".webp"},
                   "16384x8192 exceeds the WebP limit");
}

TEST(Limits, IncludeTheirStatedBounds) {
    const auto loadWithOverride = [](const std::string& setting) {
        return captureErrorMessage([&] { return loadScene("physical", {&setting, 1}); });
    };
    // Each key's error message states its bounds, so this covers keys that are added later.
    std::size_t boundCount = 0;
    for (std::string key : getSceneKeys()) {
        if (key.starts_with("light.") || key.starts_with("object.")) {
            key.insert(key.find('.'), ".0");
        }
        for (const char* outOfRange : {"=1e20", "=-1e20"}) {
            const std::vector<std::string> words = splitArguments(loadWithOverride(key + outOfRange));
            // An integer's type has its own, wider bounds.
            for (std::size_t i = 1; i < words.size() && !std::ranges::contains(words, "integer"); ++i) {
                const std::string bound = words[i].substr(0, words[i].find(','));
                if (std::ranges::contains(std::array{"from", "to", "least", "most"}, words[i - 1]) &&
                    bound.find_first_not_of("0123456789.e+-") == std::string::npos) {
                    const std::string error = loadWithOverride(formatText("{}={}", key, bound));
                    EXPECT_FALSE(error.contains(", not ")) << error;
                    ++boundCount;
                }
            }
        }
    }
    EXPECT_GT(boundCount, 80U);
    EXPECT_EQ(loadWithOverride("camera.fov=0.01"), "");
    EXPECT_CONTAINS(loadWithOverride("camera.fov=179.00002"), "from 0.01 to 179, not 179.00002");
}

TEST(Limits, RejectASmallFileThatDeclaresAHugeImage) {
    const TempDirectory directory;
    const auto expectFileRejected = [&](const std::string& file, const std::string& expectedMessage) {
        expectRejected({"check", toText(directory.writeFile("huge.png", file))}, expectedMessage);
    };
    const std::string sizeMessage =
        "huge.png: truncated or corrupt file: the header declares 32768x16384 pixels";
    expectFileRejected(encodePatchedImage(ImageType::jpeg, "\xFF\xC0", 5,
                                          ByteWriter(std::endian::big).writeU16(16384).writeU16(32768)),
                       sizeMessage);
    expectFileRejected(
        encodePatchedImage(ImageType::exr, "displayWindow", 32, ByteWriter().writeU32(32767).writeU32(16383)),
        sizeMessage);
    expectFileRejected(encodePatchedImage(ImageType::exr, "chlist", 7, ByteWriter().writeU32(INT32_MAX)),
                       "truncated file");
    // An RLE8 bitmap whose first code is end-of-bitmap.
    ByteWriter bmp;
    bmp.writeText("BM")
        .writeZeros(8)
        .writeU32(58)
        .writeU32(40)
        .writeU32(32768)
        .writeU32(16384)
        .writeU16(1)
        .writeU16(8)
        .writeU32(1)
        .writeZeros(24)
        .writeU8(0)
        .writeU8(1);
    expectFileRejected(std::string(asText(bmp.getBytes())), sizeMessage);
    expectFileRejected("#?RADIANCE\n\n-Y 65537 +X 1\n", "exceeds the limit of 65536");
}

TEST(Limits, RejectAModelBeforeAllocatingItsArrays) {
    const TempDirectory directory;
    const auto expectFileRejected = [&](const std::string& node, const std::string& expectedMessage) {
        const std::string model = R"({"asset": {"version": "2.0"}, "nodes": [{"mesh": 0, )" + node + R"(}],
            "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
            "skins": [{"joints": [0], "inverseBindMatrices": 2}],
            "accessors": [{"componentType": 5126, "type": "VEC3", "count": 3},
                          {"componentType": 5126, "type": "VEC4", "count": 100000000},
                          {"componentType": 5126, "type": "MAT4", "count": 100000000}]})";
        expectRejected({"render", toText(directory.writeFile("a.gltf", model)), "--frames", "1"},
                       expectedMessage);
    };
    expectFileRejected(R"("extensions": {"EXT_mesh_gpu_instancing": {"attributes": {"ROTATION": 1}}})",
                       "100000000 instances exceed the limit of 1048576");
    expectFileRejected(R"("skin": 0)", "100000000 joints exceed the limit of 1048576");
    expectFileRejected(R"("name": "[\"\\", "extras": )" + std::string(100000, '[') + std::string(100000, ']'),
                       "JSON nesting depth exceeds the limit of 256");
}

TEST(Limits, AcceptAFaceFileInADirectoryWithTooManyImages) {
    const TempDirectory directory;
    for (std::uint32_t i = 0; i < limits::folderPictures; ++i) {
        directory.writeFile(formatText("shot_{}_left.png", i), "");
    }
    EXPECT_EQ(
        runCli({"convert", "debug", "--size", "4", "--layout", "faces", "-o", toText(directory / "a.png")})
            .status,
        0);
    expectRejected({"check", toText(directory.getPath())}, "4102 images, which exceeds the limit of 4096");
    EXPECT_CONTAINS(runCli({"check", toText(directory / "a_py.png")}).out, "faces, face size 4");
}

TEST(Console, EscapesControlCharacters) {
    EXPECT_CONTAINS(runCli({"check", "\x1b[2J\r.png"}).err, R"(\u001B[2J\u000D.png)");
}

}  // namespace
}  // namespace skylume::test
