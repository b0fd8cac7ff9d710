#include <nlohmann/json.hpp>

#include "io/files/paths.hpp"
#include "skylume/image_io.hpp"
#include "support/cli.hpp"
#include "support/files.hpp"

namespace skylume::test {
namespace {

constexpr std::string_view plainScene =
    "[sky]\nsource = 'none'\n[output]\nbackground = [4, 0.5, 0]\nexposure = -1\n";

TEST(RenderCommand, WritesLinearLightToExrAndDisplayBytesToPng) {
    const TempDirectory directory;
    const std::string scene = toText(directory.writeFile("scène.toml", plainScene));
    ASSERT_EQ(runCli({"render", scene, "-o", toText(directory / "空.exr"), "--size", "6x4"}).status, 0);
    ASSERT_EQ(runCli({"render", scene, "-o", toText(directory / "空.png"), "--size", "6x4"}).status, 0);
    EXPECT_EQ(readImage(directory / "空.exr").pixel(5, 3), (Rgba{4, 0.5F, 0}));
    const Image image = readImage(directory / "空.png");
    EXPECT_EQ(image.extent(), (Extent{6, 4}));
    EXPECT_EQ(static_cast<int>(image.row(0)[1]), 137);
}

TEST(RenderCommand, ReportsItsDeviceAndTimes) {
    const CliResult result = runCli({"render", "debug", "--size", "32x32", "--frames", "3", "--json"});
    const auto json = nlohmann::json::parse(result.out);
    EXPECT_CONTAINS(result.err, json.at("device").get<std::string>());
    EXPECT_GT(json.at("frame_ms").get<double>(), 0);
    EXPECT_TRUE(json.at("gpu_ms").is_number());
    EXPECT_GT(json.at("frame_ms_mean").get<double>(), 0);
    EXPECT_GE(json.at("frame_ms_max").get<double>(), json.at("frame_ms").get<double>());
}

TEST(RenderCommand, ReportsTheLineOfAnInvalidSceneAndWritesNothing) {
    const TempDirectory directory;
    const auto scene = directory.writeFile("bad.toml", "[camera]\nfvo = 60\n");
    const CliResult result = runCli({"render", toText(scene), "-o", toText(directory / "out.png")});
    EXPECT_EQ(result.status, 2);
    EXPECT_CONTAINS(result.err, "bad.toml:2");
    EXPECT_CONTAINS(result.err, "fov");
    EXPECT_FALSE(std::filesystem::exists(directory / "out.png"));
}

TEST(RenderCommand, AcceptsOverridesBeforeAndAfterTheCommandName) {
    const TempDirectory directory;
    ASSERT_EQ(
        runCli({"--set", "output.size=5x3", "render", toText(directory.writeFile("scene.toml", plainScene)),
                "--set", "output.background=1,2,3", "-o", toText(directory / "out.exr")})
            .status,
        0);
    const Image image = readImage(directory / "out.exr");
    EXPECT_EQ(image.extent(), (Extent{5, 3}));
    EXPECT_EQ(image.pixel(0, 0), (Rgba{1, 2, 3}));
}

TEST(RenderCommand, NeverOverwritesAModelTexture) {
    const TempDirectory directory;
    Image texture({1, 1}, PixelFormat::srgb8);
    texture.setPixel(0, 0, {});
    writeImage(directory / "card.png", texture);
    const std::array<float, 9> positions{0, 0, 0, 1, 0, 0, 0, 1, 0};
    directory.writeFile("card.bin", asText(std::as_bytes(std::span(positions))));
    const auto model =
        directory.writeFile("card.gltf", R"({"asset": {"version": "2.0"}, "images": [{"uri": "card.png"}],
        "buffers": [{"uri": "card.bin", "byteLength": 36}], "bufferViews": [{"buffer": 0, "byteLength": 36}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}], "nodes": [{"mesh": 0}],
        "scenes": [{"nodes": [0]}]})");
    EXPECT_CONTAINS(runCli({"render", toText(model), "-o", toText(directory / "card.png")}).err,
                    "the output is also an input");
    EXPECT_EQ(readImage(directory / "card.png").width(), 1);
    EXPECT_CONTAINS(runCli({"check", toText(model)}).err, "not a sky");
}

TEST(RenderCommand, NeverOverwritesASkyFace) {
    const TempDirectory directory;
    ASSERT_EQ(
        runCli({"convert", "debug", "--size", "8", "--layout", "faces", "-o", toText(directory / "sky.png")})
            .status,
        0);
    const auto scene = directory.writeFile("scene.toml", "sky.source = 'sky_px.png'");
    for (const auto& source : {directory.getPath(), directory / "sky_px.png", scene}) {
        const CliResult result = runCli({"render", toText(source), "-o", toText(directory / "sky_nz.png")});
        EXPECT_EQ(result.status, 2);
        EXPECT_CONTAINS(result.err, "input");
        EXPECT_EQ(readImage(directory / "sky_nz.png").width(), 8);
    }
}

}  // namespace
}  // namespace skylume::test
