#include <cmath>

#include "skylume/color.hpp"
#include "skylume/sky_io.hpp"
#include "support/skies.hpp"

namespace skylume::test {
namespace {

Cubemap makeGraySky(float value, PixelFormat format = PixelFormat::rgba32f) {
    return makeCubemap(16, format, [value](glm::vec3) { return Rgba{value, value, value}; });
}

/// Saves `sky` as `name` and returns the mean 8-bit code value of one face.
double measureSavedCodeValue(const Cubemap& sky, std::string_view name, const SkySaveOptions& options = {}) {
    const TempDirectory directory;
    const Cubemap saved = loadSky(saveSky(directory / name, sky, options).files.front());
    const std::span bytes = saved.face(Face::pz).bytes();
    double sum = 0;
    for (std::size_t offset = 0; offset < bytes.size(); offset += 4) {
        sum += std::to_integer<int>(bytes[offset]);
    }
    return 4 * sum / static_cast<double>(bytes.size());
}

TEST(DisplayExport, ToneMapsASkyWithValuesAboveOne) {
    // The filmic curve of docs/shading.md at 2.
    const double filmic = 255 * linearToSrgb(1.4 * (2.51 * 1.4 + 0.03) / (1.4 * (2.43 * 1.4 + 0.59) + 0.14));
    const Cubemap sky = makeGraySky(2);
    EXPECT_NEAR(measureSavedCodeValue(sky, "sky.png", {.layout = SkyLayout::cross}), filmic, 0.1);
    EXPECT_NEAR(measureSavedCodeValue(sky, "sky.dds", {.format = SkyFormat::rgba8, .size = 8, .mips = true}),
                filmic, 0.1);
    EXPECT_EQ(measureSavedCodeValue(sky, "sky.ktx2",
                                    {.format = SkyFormat::rgba8, .display = {.toneMap = ToneMap::none}}),
              255);
    EXPECT_NEAR(
        measureSavedCodeValue(sky, "faces", {.format = SkyFormat::rgba8, .display = {-2, ToneMap::neutral}}),
        255 * linearToSrgb(0.46), 0.1);
}

TEST(DisplayExport, DithersButDoesNotToneMapASkyWithinOne) {
    const Cubemap sky = makeGraySky(srgbToLinear(100.4F / 255));
    EXPECT_NEAR(measureSavedCodeValue(sky, "sky.dds", {.format = SkyFormat::rgba8}), 100.4, 0.05);
    EXPECT_EQ(
        measureSavedCodeValue(sky, "sky.dds", {.format = SkyFormat::rgba8, .display = {.dither = false}}),
        100);
}

TEST(DisplayExport, KeepsAnEightBitSkyExactAlsoThroughFp16) {
    const TempDirectory directory;
    const Cubemap sky = makeCubemap(32);
    saveSky(directory / "half.dds", sky, {.format = SkyFormat::rgba16f});
    convertSky(directory / "half.dds", directory / "cross.png", {.save = {.layout = SkyLayout::cross}});
    convertSky(directory / "cross.png", directory / "sky.ktx2",
               {.save = {.mips = true, .display = {.dither = true}}});
    EXPECT_TRUE(haveSameFaces(loadSky(directory / "sky.ktx2"), sky));
}

TEST(DisplayExport, RefusesAToneMapForAnHdrFormat) {
    const TempDirectory directory;
    EXPECT_CONTAINS(captureErrorMessage([&] {
                        return saveSky(directory / "sky.dds", makeGraySky(2),
                                       {.display = {.toneMap = ToneMap::agx}});
                    }),
                    "output.tonemap (--tonemap) applies only to an 8-bit output");
    EXPECT_TRUE(std::filesystem::is_empty(directory.getPath()));
}

TEST(FaceSetOutput, RefusesASecondSetOfAnotherTypeInOneDirectory) {
    const TempDirectory directory;
    saveSky(directory / "faces", makeGraySky(2));
    saveSky(directory / "faces", makeGraySky(3));
    EXPECT_CONTAINS(
        captureErrorMessage([&] { return saveSky(directory / "faces", makeGraySky(1, PixelFormat::srgb8)); }),
        "sky_px.exr: the directory already holds another set of faces");
    EXPECT_EQ(loadSky(directory / "faces").face(Face::px).pixel(0, 0).r, 3);
}

}  // namespace
}  // namespace skylume::test
