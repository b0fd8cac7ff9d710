#include "skylume/sky_io.hpp"

#include <limits>

#include "skylume/debug_sky.hpp"
#include "support/skies.hpp"

namespace skylume::test {
namespace {

Cubemap makeNoiseCubemap(std::uint32_t size, PixelFormat format) {
    std::mt19937 random(size);
    const auto generateValue = [&] {
        return static_cast<float>(random() % 10000) / (isHighDynamicRange(format) ? 77.0F : 1e4F);
    };
    Cubemap cube(size, format);
    std::ranges::generate(getFaces(cube), [&] {
        return generateImage({size, size}, format, [&](std::uint32_t, std::uint32_t) {
            return Rgba{generateValue(), generateValue(), generateValue()};
        });
    });
    return cube;
}

TEST(Layouts, RepackingIsLosslessAndDetected) {
    const TempDirectory directory;
    const std::vector<std::pair<const char*, PixelFormat>> types{
        {"a.png", PixelFormat::srgb8},   {"b.png", PixelFormat::srgb16},  {"c.hdr", PixelFormat::rgbe8},
        {"d.exr", PixelFormat::rgba16f}, {"e.exr", PixelFormat::rgba32f}, {"f.dds", PixelFormat::rgb9e5},
        {"g.ktx2", PixelFormat::srgb8}};
    for (const auto& [name, format] : types) {
        const Cubemap cube = makeNoiseCubemap(33, format);
        for (const SkyLayout layout :
             {SkyLayout::cross, SkyLayout::vcross, SkyLayout::strip, SkyLayout::vstrip, SkyLayout::faces}) {
            const SavedSky saved = saveSky(directory / name, cube, {layout});
            const StoredSky sky = readSky(saved.files.back());
            EXPECT_EQ(sky.layout, layout);
            EXPECT_TRUE(haveSameFaces(std::get<Cubemap>(sky.pixels), cube))
                << name << ' ' << static_cast<int>(layout);
            EXPECT_TRUE(haveSameFaces(loadSky(saved.files[0], {.read = {layout}}), cube));
        }
    }
}

TEST(Layouts, DiscontinuousFacesRoundTripThroughCrosses) {
    const TempDirectory directory;
    for (const SkyLayout layout : {SkyLayout::cross, SkyLayout::vcross}) {
        saveSky(directory / "debug.png", debugSky(64), {layout});
        EXPECT_TRUE(haveSameFaces(loadSky(directory / "debug.png"), debugSky(64)));
    }
}

TEST(Layouts, UnusualAspectRatioIsReportedOrRejected) {
    const TempDirectory directory;
    std::mt19937 random(1);
    writeImage(directory / "wide.png", makeNoiseImage({512, 240}, PixelFormat::srgb8, random));
    std::string notes;
    EXPECT_EQ(readSky(directory / "wide.png", {}, makeNoteRecorder(notes)).layout, SkyLayout::equirect);
    EXPECT_CONTAINS(notes, "assumed a panorama");

    writeImage(directory / "photo.png", makeNoiseImage({60, 40}, PixelFormat::srgb8, random));
    EXPECT_CONTAINS(captureErrorMessage([&] { return readSky(directory / "photo.png"); }), "60x40");
    EXPECT_EQ(loadSky(directory / "photo.png", {.read = {SkyLayout::equirect}}).size(), 15);
}

TEST(Saving, PanoramaIsRepackedLosslessly) {
    const TempDirectory directory;
    std::mt19937 random(1);
    const Image panorama = makeNoiseImage({30, 15}, PixelFormat::rgbe8, random);
    writeImage(directory / "in.hdr", panorama);
    saveSky(directory / "between.exr", readSky(directory / "in.hdr"));
    saveSky(directory / "out.hdr", readSky(directory / "between.exr"));
    EXPECT_TRUE(haveSamePixels(readImage(directory / "out.hdr"), panorama));
}

TEST(Saving, KeepsOrAddsMipsAndReportsDroppedLevels) {
    const TempDirectory directory;
    saveSky(directory / "a.dds", makeCubemap(12), {.mips = true});
    const Cubemap first = loadSky(directory / "a.dds");
    EXPECT_EQ(first.levels(), 4);
    saveSky(directory / "b.ktx2", readSky(directory / "a.dds"), {.zstd = true});
    EXPECT_TRUE(haveSameFaces(loadSky(directory / "b.ktx2"), first, 2));
    std::string notes;
    EXPECT_EQ(loadSky(saveSky(directory / "c.dds", first, {.size = 6}).files[0]).levels(), 3);
    saveSky(directory / "d.png", first, {}, makeNoteRecorder(notes));
    EXPECT_CONTAINS(notes, "dropped the input's 3 smaller mip levels");
}

TEST(Saving, KeepsTheRangeByDefaultAndRejectsOverflowOfALargeArea) {
    const TempDirectory directory;
    writeImage(directory / "in.hdr",
               generateImage({32, 16}, PixelFormat::rgbe8,
                             [](std::uint32_t, std::uint32_t y) { return Rgba{y < 4 ? 131072.0F : 1}; }));
    for (const char* name : {"out.dds", "out.exr"}) {
        saveSky(directory / name, readSky(directory / "in.hdr"), {.size = 16});
        EXPECT_NEAR(loadSky(directory / name).face(Face::py).pixel(8, 8).r, 131072, 1);
        const auto saveHalf = [&] {
            return saveSky(directory / name, readSky(directory / "in.hdr"), {.format = SkyFormat::rgba16f});
        };
        EXPECT_CONTAINS(captureErrorMessage(saveHalf), "use --format rgba32f");
    }
}

TEST(Saving, NeverOverwritesAnInputAndIsAtomic) {
    const TempDirectory directory;
    writeFaces(directory, makeCubemap(8), "sky_*.png");
    EXPECT_CONTAINS(
        captureErrorMessage(
            [&] { return saveSky(directory / "sky.png", readSky(directory.getPath()), {SkyLayout::faces}); }),
        "sky_px.png");
    std::filesystem::create_directory(directory / "out_nz.png");
    EXPECT_NE(captureErrorMessage(
                  [&] { return saveSky(directory / "out.png", makeCubemap(8), {SkyLayout::faces}); }),
              "");
    EXPECT_FALSE(std::filesystem::exists(directory / "out_px.png"));
}

TEST(Saving, RejectsOptionsThatTheFileTypeDoesNotSupport) {
    const TempDirectory directory;
    const auto getSaveError = [&](const char* name, const SkySaveOptions& options) {
        return captureErrorMessage([&] { return saveSky(directory / name, makeCubemap(4), options); });
    };
    EXPECT_CONTAINS(getSaveError("a.png", {.mips = true}), "mip levels");
    EXPECT_CONTAINS(getSaveError("a.png", {.format = SkyFormat::rgba16f}), "cannot store rgba16f");
    EXPECT_CONTAINS(getSaveError("a.gif", {}), ".ktx2");
    EXPECT_CONTAINS(getSaveError("a.dds", {.size = 0}), "limit");
    EXPECT_CONTAINS(getSaveError("a.png", {.size = 100000}), "limit");
    EXPECT_TRUE(std::filesystem::is_empty(directory.getPath()));
}

TEST(Reading, ReplacesAndCountsInvalidValues) {
    const TempDirectory directory;
    Image panorama = generateImage({16, 8}, PixelFormat::rgba32f,
                                   [](std::uint32_t, std::uint32_t) { return Rgba{1, 1, 1}; });
    panorama.setPixel(3, 3,
                      {std::numeric_limits<float>::quiet_NaN(), std::numeric_limits<float>::infinity(), -2});
    writeImage(directory / "bad.exr", panorama);
    std::string notes;
    const StoredSky sky = readSky(directory / "bad.exr", {}, makeNoteRecorder(notes));
    EXPECT_EQ((std::array{sky.nanValues, sky.infiniteValues, sky.negativeValues}),
              (std::array<std::uint64_t, 3>{1, 1, 1}));
    EXPECT_EQ(std::get<Image>(sky.pixels).pixel(3, 3), (Rgba{1, 1, 0}));
    EXPECT_CONTAINS(notes, "1 NaN");
}

TEST(Reading, InterpretsIntegersAsLinearOnRequest) {
    const TempDirectory directory;
    for (const PixelFormat format : {PixelFormat::srgb8, PixelFormat::srgb16}) {
        saveSky(directory / "a.png", makeCubemap(2, format, [](glm::vec3) { return Rgba{0.214F}; }),
                {SkyLayout::strip});
        EXPECT_NEAR(loadSky(directory / "a.png", {.read = {.linear = true}}).face(Face::px).pixel(0, 0).r,
                    0.5, 0.004);
    }
}

}  // namespace
}  // namespace skylume::test
