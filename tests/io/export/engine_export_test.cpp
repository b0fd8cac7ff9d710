#include <sstream>

#include "base/text.hpp"
#include "core/cubemap/sampler.hpp"
#include "core/ibl/synthetic_skies.hpp"
#include "io/containers/texture_container.hpp"
#include "io/files/paths.hpp"
#include "skylume/engine.hpp"
#include "skylume/image_io.hpp"
#include "support/files.hpp"

namespace skylume::test {
namespace {

StoredSky makeGradientSky() {
    return {makeSkyCubemap([](glm::vec3 d) { return 2.0F + d; }, 32)};
}

glm::vec3 readPanoramaPixel(const std::filesystem::path& file, float u, float v) {
    const Image image = readImage(file);
    return toGlm(image.pixel(static_cast<std::uint32_t>(u * static_cast<float>(image.width())),
                             static_cast<std::uint32_t>(v * static_cast<float>(image.height()))));
}

/// Samples `file` with the lookup formula of the engine's shaders; `d` is in the engine's coordinate system.
glm::vec3 sampleAsEngine(Engine engine, const std::filesystem::path& file, glm::vec3 d) {
    constexpr float twoPi = 2 * std::numbers::pi_v<float>;
    const float v = 2 * std::acos(d.y) / twoPi;
    switch (engine) {
        case Engine::three:
            return readPanoramaPixel(file, std::atan2(d.z, d.x) / twoPi + 0.5F, v);
        case Engine::godot:
            return readPanoramaPixel(file, glm::fract(std::atan2(d.x, -d.z) / twoPi), v);
        case Engine::unity:
            return readPanoramaPixel(file, 0.5F - std::atan2(d.z, d.x) / twoPi, v);
        default:
            return sampleCubemap(readTexture(file).cube.value(),
                                 {d.x, d.y, engine == Engine::bevy ? -d.z : d.z});
    }
}

glm::vec3 toEngineSpace(Engine engine, glm::vec3 direction) {
    return {direction.x, direction.y,
            engine == Engine::d3d || engine == Engine::unity ? direction.z : -direction.z};
}

constexpr std::array allEngines{Engine::d3d,  Engine::gl,    Engine::filament, Engine::three,
                                Engine::bevy, Engine::godot, Engine::unity};

TEST(EngineExport, ShowsTheSkyUnmirroredAndFacingForward) {
    for (const Engine engine : allEngines) {
        const TempDirectory directory;
        const EngineSky sky = saveSkyFor(engine, directory / "sky", makeGradientSky(), {.yaw = 30});
        const SavedLighting lighting =
            saveLighting(directory / "light", makeGradientSky(), {.size = 32, .yaw = 30, .target = engine});
        for (const std::filesystem::path& file : {sky.saved.files[0], lighting.files[0]}) {
            for (const glm::vec3 direction :
                 {makeDirection(3, 2), makeDirection(70, 30), makeDirection(-150, -40)}) {
                EXPECT_LT(glm::distance(sampleAsEngine(engine, file, toEngineSpace(engine, direction)),
                                        2.0F + rotateAboutY(direction, -30)),
                          0.06F)
                    << toText(file) << " of engine " << static_cast<int>(engine);
            }
        }
        EXPECT_CONTAINS(sky.instructions, "\"sky");
        EXPECT_EQ((sky.instructions + lighting.instructions).find('$'), std::string::npos);
    }
}

TEST(EngineExport, ExtractedSunIsInEngineSpaceAndRemovedFromTheSky) {
    for (const Engine engine : allEngines) {
        const TempDirectory directory;
        const SavedLighting saved =
            saveLighting(directory.getPath(), {makeSkyPanorama(makeSunnySky(), {256, 128})},
                         {.size = 16, .extractSun = true, .target = engine});
        const glm::vec3 sunDirection = toEngineSpace(engine, testSunDirection);
        EXPECT_LT(getAngleDegrees(toGlm(saved.sun.value().direction), sunDirection), 0.7F);
        EXPECT_LT(sampleAsEngine(engine, saved.files[0], sunDirection).r, 1);
        EXPECT_CONTAINS(saved.instructions, formatNumber(saved.sun.value().color.g));
    }
}

TEST(EngineExport, WritesFilamentShMetadata) {
    const TempDirectory directory;
    const SavedLighting saved =
        saveLighting(directory.getPath(), makeGradientSky(), {.size = 8, .target = Engine::filament});
    const Buffer file = readFile(saved.files[0]);
    std::istringstream text(
        std::string(file.getText().substr(file.getText().find(std::string("sh\0", 3)) + 3, 600)));
    // The sky is 2 + d, whose irradiance is 2 + 2/3 n. The terms are 1, y, z and x, and z is negated.
    for (const glm::vec3 expected :
         {glm::vec3(6), glm::vec3(0, 2, 0), glm::vec3(0, 0, -2), glm::vec3(2, 0, 0)}) {
        glm::vec3 actual(-9);
        text >> actual.r >> actual.g >> actual.b;
        EXPECT_LT(glm::distance(actual, expected / 3.0F), 0.005F);
    }
}

TEST(EngineExport, Fp16ClampConservesSunEnergy) {
    const RadianceFunction radianceFunction =
        addDisc(evaluateClearSky, testSunDirection, 1.5F, {9e5F, 6e5F, 3e5F});
    const glm::dvec3 energy = computeMeanRadiance(collectSamples(makeSkyPanorama(radianceFunction)));
    for (const Engine engine : {Engine::three, Engine::godot, Engine::bevy}) {
        const TempDirectory directory;
        const SavedLighting saved = saveLighting(directory.getPath(), {makeSkyPanorama(radianceFunction)},
                                                 {.size = 128, .target = engine});
        const Cubemap cube = loadSky(saved.files[0]);
        EXPECT_NE(cube.format(), PixelFormat::rgba32f);
        const SkySamples texels = collectSamples(cube);
        EXPECT_LE(
            std::ranges::max(texels, {}, [](const SkySample& texel) { return texel.radiance.r; }).radiance.r,
            65504);
        EXPECT_LT(getMaxRelativeError(computeMeanRadiance(texels), energy), 0.01F);
    }
}

TEST(EngineExport, EscapesFileNamesInLoaderCode) {
    const TempDirectory directory;
    const auto generateCode = [&](Engine engine, const char* name) {
        return saveSkyFor(engine, directory / name, makeGradientSky()).instructions;
    };
    EXPECT_CONTAINS(generateCode(Engine::three, "a #1 $url.hdr"), R"(loadAsync("a%20%231%20%24url.hdr"))");
    EXPECT_CONTAINS(generateCode(Engine::bevy, "$sky.ktx2"), R"(load("$sky.ktx2"))");
    EXPECT_CONTAINS(generateCode(Engine::d3d, "é🌞.dds"), "L\"\\u00E9\\U0001F31E.dds\"");
#ifndef _WIN32
    EXPECT_CONTAINS(generateCode(Engine::bevy, "a\");\\\n.ktx2"), R"(load("a\");\\\n.ktx2"))");
    EXPECT_CONTAINS(generateCode(Engine::bevy, "\t\xE2\x80\xA8.ktx2"), R"(load("\u{9}\u{2028}.ktx2"))");
    EXPECT_CONTAINS(generateCode(Engine::unity, "空\xE2\x80\xA8.png"), "(\"空\\u2028\")");
    EXPECT_CONTAINS(generateCode(Engine::gl, "?\?=\x1B\xFF.ktx2"), R"(("?\077=\033\377.ktx2",)");
    EXPECT_CONTAINS(generateCode(Engine::three, "<!--\xFF.hdr"), R"(loadAsync("%3C%21--%FF.hdr"))");
    EXPECT_CONTAINS(captureErrorMessage([&] { return generateCode(Engine::godot, "\xFF.hdr"); }),
                    "the file name is not UTF-8");
#endif
}

TEST(EngineExport, RejectsOptionsThatTheEngineDoesNotSupport) {
    const TempDirectory directory;
    const auto getBakeError = [&](const LightingOptions& options) {
        return captureErrorMessage(
            [&] { return saveLighting(directory / "out", makeGradientSky(), options); });
    };
    EXPECT_CONTAINS(captureErrorMessage([&] {
                        return saveSkyFor(Engine::filament, directory / "a.ktx2", makeGradientSky());
                    }),
                    "requires one of the extensions .ktx");
    EXPECT_CONTAINS(getBakeError({.target = Engine::bevy, .container = CubeContainer::dds}),
                    "requires one of the extensions .ktx2");
    EXPECT_CONTAINS(getBakeError({.target = Engine::filament, .format = SkyFormat::bc6h}),
                    "does not support format bc6h");
    EXPECT_CONTAINS(getBakeError({.levels = 3, .target = Engine::godot}),
                    "--levels and --container do not apply");
    EXPECT_CONTAINS(captureErrorMessage([&] { checkSaveOptionsFor(Engine::three, directory / "a.dds", {}); }),
                    "target three requires one of the extensions .hdr");
    EXPECT_TRUE(std::filesystem::is_empty(directory.getPath()));
}

TEST(LightingExport, UsesFp16UnlessItWouldClamp) {
    const TempDirectory directory;
    const auto makeBrightSky = [] {
        return StoredSky{makeSkyCubemap(addDisc(evaluateClearSky, testSunDirection, 8, glm::vec3(1e5F)), 32)};
    };
    const auto readFormat = [&](const char* name) {
        return readTexture(directory / name).cube.value().format();
    };
    saveLighting(directory.getPath(), makeBrightSky(), {.size = 32});
    EXPECT_EQ(readFormat("specular.dds"), PixelFormat::rgba32f);
    EXPECT_EQ(readFormat("irradiance.dds"), PixelFormat::rgba16f);

    std::string notes;
    saveLighting(directory.getPath(), makeBrightSky(), {.size = 32, .format = SkyFormat::rgba16f},
                 makeNoteRecorder(notes));
    EXPECT_CONTAINS(notes, "rgba32f");
    EXPECT_TRUE(std::isfinite(
        computeMeanRadiance(collectSamples(readTexture(directory / "specular.dds").cube.value())).r));
}

TEST(LightingExport, IsAtomicAndNeverOverwritesItsInput) {
    const TempDirectory directory;
    saveSky(directory / "irradiance.dds", makeGradientSky());
    const auto size = std::filesystem::file_size(directory / "irradiance.dds");
    EXPECT_CONTAINS(captureErrorMessage([&] {
                        return saveLighting(directory.getPath(), readSky(directory / "irradiance.dds"),
                                            {.size = 8});
                    }),
                    "input");
    EXPECT_EQ(std::filesystem::file_size(directory / "irradiance.dds"), size);
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator(directory.getPath()), {}), 1);
}

}  // namespace
}  // namespace skylume::test
