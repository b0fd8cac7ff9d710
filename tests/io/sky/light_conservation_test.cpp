// A sky keeps its light through reading, filtering and writing.
#include <numbers>

#include "core/ibl/synthetic_skies.hpp"
#include "io/files/paths.hpp"
#include "skylume/engine.hpp"
#include "skylume/enum_names.hpp"
#include "skylume/repair.hpp"
#include "skylume/resample.hpp"
#include "support/skies.hpp"

namespace skylume::test {
namespace {

glm::vec3 computeSkyMean(const StoredSky& sky) {
    return std::visit([](const auto& pixels) { return computeMeanRadiance(collectSamples(pixels)); },
                      sky.pixels);
}

constexpr std::array everyLayout{SkyLayout::equirect, SkyLayout::cross, SkyLayout::strip, SkyLayout::faces,
                                 SkyLayout::cube};

/// Every combination of layout, format and compression that a file named `name` supports.
std::vector<SkySaveOptions> listSaveOptions(const std::string& name) {
    std::vector<SkySaveOptions> list;
    for (const SkyLayout layout : everyLayout) {
        for (std::size_t index = 0; index <= enumNames<SkyFormat>.size(); ++index) {
            for (const bool isCompressed : {false, true}) {
                const SkySaveOptions options{
                    .layout = layout,
                    .format = index > 0 ? std::optional(static_cast<SkyFormat>(index - 1)) : std::nullopt,
                    .mips = layout == SkyLayout::cube,
                    .zstd = isCompressed};
                if (captureErrorMessage([&] { checkSaveOptions(name, options); }).empty()) {
                    list.push_back(options);
                }
            }
        }
    }
    return list;
}

TEST(LightConservation, EveryOutputReadsBackWithTheSameMean) {
    std::size_t caseCount = 0;
    for (const PixelFormat format : {PixelFormat::linear8, PixelFormat::srgb8, PixelFormat::rgba32f}) {
        const Cubemap sky =
            makeSkyCubemap([](glm::vec3 d) { return glm::vec3(0.2F, 0.4F, 0.6F) + 0.05F * d; }, 8, format);
        const glm::vec3 expected = computeMeanRadiance(collectSamples(sky));
        for (const std::string extension :
             {"dds", "ktx", "ktx2", "png", "jpg", "tga", "bmp", "webp", "hdr", "exr"}) {
            const TempDirectory directory;
            for (const SkySaveOptions& options : listSaveOptions("sky." + extension)) {
                const SavedSky saved = saveSky(directory / ("sky." + extension), sky, options);
                EXPECT_LT(getMaxRelativeError(computeSkyMean(readSky(saved.files[0])), expected), 0.015F)
                    << extension << ' ' << getEnumName(saved.layout) << ' '
                    << (options.format ? getEnumName(*options.format) : "") << " from "
                    << static_cast<int>(format);
                ++caseCount;
            }
        }
    }
    EXPECT_GE(caseCount, 588U);
}

/// A 2x2 sun at `column` and `row` of a 128x64 panorama.
StoredSky makeBrightSunSky(std::uint32_t column, std::uint32_t row, glm::vec3 radiance) {
    return {generateImage({128, 64}, PixelFormat::rgba32f,
                          [&](std::uint32_t x, std::uint32_t y) {
                              const bool isSun = (x + 128 - column) % 128 < 2 && y - row < 2;
                              return toRgba(isSun ? radiance : glm::vec3(0.5F));
                          }),
            SkyLayout::equirect};
}

TEST(LightConservation, OverflowIsSpreadInEveryLimitedFormat) {
    const TempDirectory directory;
    // In a face, across the panorama's seam, at a cube corner and at the pole.
    for (const auto& [column, row] : {std::pair{70U, 27U}, {127U, 30U}, {79U, 19U}, {5U, 0U}}) {
        const auto makeSky = [&] { return makeBrightSunSky(column, row, {9e5F, 7e5F, 4e5F}); };
        for (const SkyFormat format :
             {SkyFormat::rgba16f, SkyFormat::rgb9e5, SkyFormat::r11g11b10f, SkyFormat::bc6h}) {
            for (const SkyLayout layout : {SkyLayout::cube, SkyLayout::equirect, SkyLayout::cross}) {
                const SavedSky saved = saveSky(directory / "sky.dds", makeSky(), {layout, format});
                EXPECT_LT(
                    getMaxRelativeError(computeSkyMean(readSky(saved.files[0])), computeSkyMean(makeSky())),
                    0.01F)
                    << getEnumName(format) << ' ' << getEnumName(layout) << " at column " << column;
            }
        }
    }
}

TEST(LightConservation, SpreadingIsLocalAndKeepsTheSunDirection) {
    const TempDirectory directory;
    std::string notes;
    saveSky(directory / "sky.exr", makeBrightSunSky(63, 31, glm::vec3(5e5F)), {.format = SkyFormat::rgba16f},
            makeNoteRecorder(notes));
    EXPECT_CONTAINS(notes, "excess light of 4 pixels");
    glm::dvec3 directionSum(0);
    for (const SkySample& sample : collectSamples(readImage(directory / "sky.exr"))) {
        directionSum += sample.radiance.r * sample.direction;
        EXPECT_TRUE(sample.radiance.r == 0.5 || getAngleDegrees(sample.direction, {0, 0, 1}) < 10);
    }
    EXPECT_LT(getAngleDegrees(glm::normalize(directionSum), {0, 0, 1}), 0.5F);
}

TEST(LightConservation, BakeSpreadsEveryLevel) {
    const TempDirectory directory;
    const auto makeSky = [] { return makeBrightSunSky(70, 27, glm::vec3(4e6F)); };
    for (const SkyFormat format : {SkyFormat::rgba16f, SkyFormat::bc6h}) {
        const auto bakeChain = [&](SkyFormat savedFormat) {
            return loadSky(
                saveLighting(directory.getPath(), makeSky(), {.size = 32, .format = savedFormat}).files[0]);
        };
        const Cubemap reference = bakeChain(SkyFormat::rgba32f);
        const Cubemap limited = bakeChain(format);
        for (std::uint32_t level = 0; level < 2; ++level) {
            EXPECT_LT(getMaxRelativeError(computeMeanRadiance(collectSamples(limited, level)),
                                          computeMeanRadiance(collectSamples(reference, level))),
                      0.01F)
                << getEnumName(format) << " level " << level;
        }
    }
}

/// The sky (0.3, 0.4, 0.6) with a sun that a Lanczos-3 filter has resampled between the pixel centers.
Image makeRingingPanorama(float column) {
    const auto computeLanczos = [](float x) {
        const float angle = std::numbers::pi_v<float> * x;
        return std::abs(x) < 3 ? 3 * std::sin(angle) * std::sin(angle / 3) / (angle * angle) : 0;
    };
    return generateImage({128, 64}, PixelFormat::rgba32f, [&](std::uint32_t x, std::uint32_t y) {
        const float weight = computeLanczos(std::remainder(static_cast<float>(x) - column, 128.0F)) *
                             computeLanczos(static_cast<float>(y) - 23.6F);
        return toRgba(glm::vec3(0.3F, 0.4F, 0.6F) + weight * glm::vec3(9000, 8000, 5000));
    });
}

TEST(LightConservation, NegativeLobesAreSubtractedFromTheirHighlight) {
    const TempDirectory directory;
    for (const float column : {60.5F, 0.3F}) {
        const Image original = makeRingingPanorama(column);
        writeImage(directory / "sky.exr", original);
        const StoredSky sky = readSky(directory / "sky.exr");
        const SkySamples before = collectSamples(original);
        const SkySamples after = collectSamples(std::get<Image>(sky.pixels));
        EXPECT_LT(getMaxRelativeError(computeMeanRadiance(after), computeMeanRadiance(before)), 0.01F);
        for (std::size_t index = 0; index < after.size(); ++index) {
            ASSERT_GE(after[index].radiance.r, 0);
            ASSERT_TRUE(before[index].radiance.r != 0.3F || after[index].radiance == before[index].radiance);
        }
        EXPECT_FALSE(std::ranges::contains(checkSky(sky).faults, FaultKind::negative, &Fault::kind));
    }
}

TEST(LightConservation, IsolatedNegativeValueChangesNoNeighborAndIsAFault) {
    const TempDirectory directory;
    writeImage(directory / "sky.exr", generateImage({32, 16}, PixelFormat::rgba32f, [](auto x, auto y) {
                   return x == 9 && y == 9 ? Rgba{-50, 1, 1} : Rgba{1, 1, 1};
               }));
    const StoredSky sky = readSky(directory / "sky.exr");
    EXPECT_EQ(std::get<Image>(sky.pixels).pixel(10, 9), (Rgba{1, 1, 1}));
    EXPECT_TRUE(std::ranges::contains(checkSky(sky).faults, FaultKind::negative, &Fault::kind));
}

constexpr glm::vec3 visibleColor(0.125F, 0.25F, 1);

/// Transparent magenta fills every other column, and everything below `hiddenFromRow`.
Image makeHiddenMagentaPanorama(std::uint32_t hiddenFromRow) {
    return generateImage({64, 32}, PixelFormat::rgba32f, [&](std::uint32_t x, std::uint32_t y) {
        return x % 2 == 0 && y < hiddenFromRow ? toRgba(visibleColor) : Rgba{1, 0, 1, 0};
    });
}

float computeMaxColorError(const Cubemap& cube) {
    float error = 0;
    for (std::uint32_t level = 0; level < cube.levels(); ++level) {
        for (const SkySample& sample : collectSamples(cube, level)) {
            error = std::max(error, getMaxRelativeError(sample.radiance, visibleColor));
        }
    }
    return error;
}

TEST(AlphaWeighting, HiddenColorDoesNotBleedIntoFilteredTexels) {
    Cubemap cube = toCubemap(makeHiddenMagentaPanorama(32), {.size = 4, .yaw = 20});
    addMips(cube);
    EXPECT_LT(computeMaxColorError(cube), 1e-4F);
    EXPECT_NEAR(cube.face(Face::px, 2).pixel(0, 0).a, 0.5, 0.02);
}

TEST(AlphaWeighting, TransparentRegionKeepsItsColorAndAlpha) {
    const Rgba pixel = toCubemap(makeHiddenMagentaPanorama(8), {.size = 4}).face(Face::ny).pixel(1, 1);
    EXPECT_LT(glm::distance(toGlm(pixel), glm::vec4(1, 0, 1, 0)), 1e-5F);
    EXPECT_EQ(pixel.a, 0);
}

TEST(AlphaWeighting, HiddenColorIsNotBakedOrExposedByDroppingAlpha) {
    const TempDirectory directory;
    for (const std::uint32_t hiddenFromRow : {32U, 12U}) {
        const BakedLighting baked = bake(makeHiddenMagentaPanorama(hiddenFromRow), {.size = 8});
        EXPECT_LT(computeMaxColorError(baked.specular), 0.005F);
        EXPECT_LT(computeMaxColorError(baked.irradiance), 0.005F);
        saveSky(directory / "sky.hdr", {makeHiddenMagentaPanorama(hiddenFromRow), SkyLayout::equirect});
        EXPECT_LT(computeMaxColorError(loadSky(directory / "sky.hdr")), 0.04F);
    }
}

TEST(AlphaWeighting, FilteredAlphaReadsBackAsOpacity) {
    const TempDirectory directory;
    for (const char* name : {"sky.png", "sky.tga", "sky.webp", "sky.dds", "sky.ktx", "sky.ktx2"}) {
        // Alpha becomes 127 or 128, as is typical of an RGBE exponent.
        saveSky(directory / name, {makeHiddenMagentaPanorama(32).converted(PixelFormat::srgb8)},
                {.layout = SkyLayout::equirect, .size = 4});
        EXPECT_LT(computeMaxColorError(loadSky(directory / name)), 0.02F) << name;
    }
}

TEST(BlockCompression, SizeIsAMultipleOfFour) {
    const TempDirectory directory;
    const auto saveBlocks = [&](SkyLayout layout, std::optional<std::uint32_t> size) {
        return saveSky(directory / "sky.dds", {makeSkyPanorama(evaluateClearSky, {44, 22})},
                       {layout, SkyFormat::bc6h, size});
    };
    EXPECT_EQ(saveBlocks(SkyLayout::cube, {}).faceSize, 12U);
    EXPECT_EQ(saveBlocks(SkyLayout::equirect, {}).faceSize, 12U);
    EXPECT_EQ(saveBlocks(SkyLayout::equirect, 10).faceSize, 10U);
    EXPECT_EQ(saveSky(directory / "sky.dds", makeCubemap(1), {.format = SkyFormat::bc6h}).faceSize, 4U);
    EXPECT_CONTAINS(captureErrorMessage([&] { return saveBlocks(SkyLayout::cube, 10); }), "multiple of 4");
    EXPECT_CONTAINS(captureErrorMessage([&] {
                        checkLightingOptions(directory.getPath(), {.size = 10, .format = SkyFormat::bc6h});
                    }),
                    "multiple of 4");
}

}  // namespace
}  // namespace skylume::test
