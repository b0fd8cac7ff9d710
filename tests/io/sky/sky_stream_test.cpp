#include "io/sky/sky_stream.hpp"

#include "core/cubemap/face_basis.hpp"
#include "skylume/image_io.hpp"
#include "skylume/resample.hpp"
#include "support/files.hpp"
#include "support/images.hpp"

namespace skylume {
namespace {

TEST(Streaming, MatchesTheBytesAndCountsOfReadSky) {
    std::mt19937 random(1);
    Image panorama = test::makeNoiseImage({1140, 570}, PixelFormat::rgba32f, random);
    for (std::uint32_t y = 0; y < panorama.height(); y += 50) {
        panorama.setPixel(y, y, {-1, NAN, 1});
    }
    const test::TempDirectory directory;
    writeImage(directory / "sky.exr", panorama);
    const StoredSky reference = readSky(directory / "sky.exr");
    const auto& sanitized = std::get<Image>(reference.pixels);
    for (const SkyLoadOptions& load : {SkyLoadOptions{},
                                       {.size = 2},
                                       {.size = 61, .yaw = 33},
                                       {.size = 61, .pitch = 50, .roll = 9},
                                       {.size = 520}}) {
        const StoredSky sky =
            streamSky(directory / "sky.exr", {.load = load, .minPixelCount = 0}, {}).value_or(StoredSky{});
        EXPECT_TRUE(std::ranges::equal(
            getFaces(std::get<Cubemap>(sky.pixels)),
            getFaces(toCubemap(sanitized,
                               {.size = load.size, .yaw = load.yaw, .pitch = load.pitch, .roll = load.roll})),
            test::haveSamePixels));
        EXPECT_EQ(sky.nanValues, 12U);
        EXPECT_EQ(sky.negativeValues, 12U);
    }
    const StoredSky smaller =
        streamSky(directory / "sky.exr", {{.size = 100, .yaw = 5}, true, 0}, {}).value_or(StoredSky{});
    EXPECT_TRUE(test::haveSamePixels(std::get<Image>(smaller.pixels), toPanorama(sanitized, {100, 5})));
    EXPECT_FALSE(streamSky(directory / "sky.exr", {}, {}));
}

TEST(Streaming, FallsBackIfAnInfinityIsOnAStripBoundary) {
    Image panorama({1140, 570}, PixelFormat::rgba32f);
    for (std::uint32_t y = 100; y < 400; ++y) {
        panorama.setPixel(9, y, {INFINITY, 0, 0});
    }
    const test::TempDirectory directory;
    writeImage(directory / "sky.exr", panorama);
    EXPECT_FALSE(streamSky(directory / "sky.exr", {.minPixelCount = 0}, {}));
}

TEST(Streaming, FallsBackIfNegativeValuesAreSignificant) {
    const test::TempDirectory directory;
    writeImage(directory / "sky.exr", test::generateImage({64, 32}, PixelFormat::rgba32f, [](auto x, auto) {
                   return Rgba{x == 9 ? -1.0F : 1};
               }));
    EXPECT_FALSE(streamSky(directory / "sky.exr", {.minPixelCount = 0}, {}));
}

}  // namespace
}  // namespace skylume
