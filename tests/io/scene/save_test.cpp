#include <cmath>
#include <limits>

#include "skylume/cubemap.hpp"
#include "skylume/scene_io.hpp"
#include "support/files.hpp"
#include "support/sky_fields.hpp"

namespace skylume::test {
namespace {

/// Every field differs from its default, so a field without a key fails the round trip.
Scene makeSceneWithEveryField() {
    const Rgb tint{0.1F, 1.0F / 3, 1e-7F};
    const Vec3 position{-1.5F, 2e9F, 0.3F};
    return {
        {position, {1, 2, 3}, 33.3F, 0.25F, 77},
        makeSkyWithEveryField(),
        {AmbientMode::hemisphere, tint, Rgb{1, 2, 3}, Rgb{4, 5, 6}, 0.5F, SkyDiffuse::sh, true},
        {position, tint, 0.0F, false},
        {FogMode::exp2, 0.5F, 1, 2, tint},
        {{position, tint, 3, std::numeric_limits<float>::infinity(), Falloff::gltf, true,
          Spot{position, 5, 10}, false},
         {}},
        {{Shape::box, position, {1, 2, 3}, 30, Material::mirror, tint, 0.1F, 1}, {}},
        {{3, 5}, 1, -2, ToneMap::filmic, Transfer::linear, tint, false, 0.25F},
        {true, true, true, 100, true, true, true},
    };
}

TEST(SaveScene, RoundTripsExactly) {
    const TempDirectory directory;
    for (const Scene& scene : {Scene{}, makeSceneWithEveryField(), loadScene("debug")}) {
        saveScene(directory / "saved.toml", scene);
        EXPECT_EQ(loadScene(directory / "saved.toml"), scene);
    }
}

TEST(SaveScene, RoundTripsManyLightsOfEveryMagnitude) {
    const TempDirectory directory;
    Scene scene;
    for (int i = 0; i < 5000; ++i) {
        const float size = std::ldexp(1.1F, i % 80 - 40);
        scene.lights.push_back({.position = {-size, size, static_cast<float>(i)}, .spot = Spot{}});
    }
    saveScene(directory / "lights.toml", scene);
    EXPECT_EQ(loadScene(directory / "lights.toml"), scene);
}

TEST(SaveScene, WritesRelativePaths) {
    const TempDirectory directory;
    std::filesystem::create_directory(directory / "before");
    for (const std::string name : {"classic", "it's 空 #1.hdr"}) {
        Scene scene;
        scene.sky.source = directory.writeFile("before/" + name, "");
        scene.sky.layout = SkyLayout::dome;
        scene.sky.linear = true;
        scene.sky.encoding = PixelEncoding::rgbmSquared;
        scene.sky.rgbmRange = 6;
        saveScene(directory / "before/saved.toml", scene);
        std::filesystem::rename(directory / "before", directory / "after");
        const auto source =
            std::get<std::filesystem::path>(loadScene(directory / "after/saved.toml").sky.source);
        EXPECT_TRUE(std::filesystem::equivalent(source, directory / ("after/" + name)));
        std::filesystem::rename(directory / "after", directory / "before");
    }
}

#ifndef _WIN32
TEST(SaveScene, EscapesFileNamesAndRejectsInvalidUtf8) {
    const TempDirectory directory;
    Scene scene;
    scene.sky.source = directory.writeFile("\"\n[sun]\\t\x7F'''.hdr", "");
    saveScene(directory / "saved.toml", scene);
    EXPECT_EQ(loadScene(directory / "saved.toml"), scene);
    scene.sky.source = directory.writeFile("\xFF.hdr", "");
    EXPECT_CONTAINS(captureErrorMessage([&] { saveScene(directory / "saved.toml", scene); }), "not UTF-8");
}
#endif

TEST(SaveScene, RejectsAnInMemoryCubemap) {
    const TempDirectory directory;
    Scene scene;
    scene.sky.source = std::make_shared<const Cubemap>();
    EXPECT_CONTAINS(captureErrorMessage([&] { saveScene(directory / "saved.toml", scene); }), "in memory");
    EXPECT_FALSE(std::filesystem::exists(directory / "saved.toml"));
}

}  // namespace
}  // namespace skylume::test
