#include <limits>

#include "core/ibl/synthetic_skies.hpp"
#include "runtime/ibl/prefilter_runner.hpp"
#include "skylume/sky_io.hpp"
#include "support/files.hpp"
#include "support/singleton.hpp"

namespace skylume::test {
namespace {

constexpr double maxRmsError = 0.01;

struct DeviceOwner {
    std::unique_ptr<gpu::Device> device = gpu::createDevice();
};

gpu::Device& getDevice() {
    return *Singleton<DeviceOwner>::get().device;
}

void expectSameLighting(const BakedLighting& actual, const BakedLighting& expected, double maxError) {
    ASSERT_EQ(actual.specular.size(), expected.specular.size());
    ASSERT_EQ(actual.specular.levels(), expected.specular.levels());
    for (std::uint32_t level = 0; level < expected.specular.levels(); ++level) {
        EXPECT_LE(measureRmsError(actual.specular, expected.specular, level), maxError) << "level " << level;
    }
    EXPECT_LE(measureShError(actual, expected), maxError);
    EXPECT_LE(measureHemisphereError(actual.hemisphere, expected.hemisphere), maxError);
}

void expectMatchesBake(const Cubemap& sky, std::uint32_t faceSize, std::uint32_t levelCount) {
    SCOPED_TRACE(testing::Message() << faceSize << " with " << levelCount << " levels from " << sky.size());
    expectSameLighting(runPrefilter(getDevice(), sky, {.faceSize = faceSize, .levelCount = levelCount}),
                       bake(sky, {.size = faceSize, .levels = levelCount}), maxRmsError);
}

Cubemap makeOneTexelSunSky(std::uint32_t size, const Rgba& sun) {
    Cubemap sky = makeSkyCubemap(evaluateClearSky, size);
    sky.face(Face::pz).setPixel(size - 1, size / 4, sun);
    return sky;
}

TEST(Prefilter, MatchesBakeWithASun) {
    expectMatchesBake(makeOneTexelSunSky(128, {60000, 50000, 30000}), 128, 5);
    expectMatchesBake(makeSkyCubemap(makeSunnySky(), 128), 64, 5);
    expectMatchesBake(makeOneTexelSunSky(32, {9000, 8000, 6500}), 16, 5);
}

TEST(Prefilter, MatchesBakeWithColoredLightsAndAWindow) {
    expectMatchesBake(makeSkyCubemap(makeNightStreetSky(), 128), 32, 4);
    expectMatchesBake(makeSkyCubemap(makeRoomSky(30), 64), 32, 6);
    expectMatchesBake(makeSkyCubemap(makeRoomSky(30), 64), 16, 2);
}

TEST(Prefilter, MatchesBakeForTheNarrowestLobes) {
    expectMatchesBake(makeSkyCubemap(makeSunnySky(), 128), 128, 8);
}

TEST(Prefilter, MatchesBakeForAnySourceSize) {
    for (const std::uint32_t sourceSize : {12, 16, 45, 201}) {
        expectMatchesBake(makeSkyCubemap(makeRoomSky(1), sourceSize), 16, 3);
    }
    expectMatchesBake(makeSkyCubemap(makeRoomSky(1), 32), 64, 3);
}

TEST(Prefilter, MatchesBakeForRealPanoramas) {
    SKIP_WITHOUT_REAL_SKIES();
    for (const char* name : {"pano/spiaggia_di_mondello_1k.hdr", "pano/courtyard.exr"}) {
        expectMatchesBake(loadSky(getRealSkyPath(name)), 64, 5);
    }
}

TEST(Prefilter, ErrorMetricsDetectASunThatMovedByThreeDegrees) {
    const BakedLighting actual =
        runPrefilter(getDevice(), makeSkyCubemap(makeSunnySky(), 128), {.faceSize = 16});
    const BakedLighting moved =
        bake(makeSkyCubemap(addDisc(evaluateClearSky, makeDirection(40, 38), 2, {9000, 8000, 6500}), 128),
             {.size = 16});
    for (std::uint32_t level = 0; level < moved.specular.levels(); ++level) {
        EXPECT_GT(measureRmsError(actual.specular, moved.specular, level), maxRmsError);
    }
    EXPECT_GT(measureShError(actual, moved), maxRmsError);
    EXPECT_GT(measureHemisphereError(actual.hemisphere, moved.hemisphere), maxRmsError);
}

TEST(Prefilter, PreservesAUniformSkyOfOneTexelPerFace) {
    const Cubemap sky = makeSkyCubemap([](glm::vec3) { return glm::vec3(0.25F, 1, 3); }, 1);
    expectSameLighting(runPrefilter(getDevice(), sky, {.faceSize = 32}), bake(sky, {.size = 32}), 0.003);
}

TEST(Prefilter, GivesZeroForABlackSky) {
    const Cubemap sky = makeSkyCubemap([](glm::vec3) { return glm::vec3(0); }, 32);
    const BakedLighting actual = runPrefilter(getDevice(), sky, {.faceSize = 16});
    for (std::uint32_t level = 0; level < actual.specular.levels(); ++level) {
        EXPECT_EQ(measureRmsError(actual.specular, bake(sky, {.size = 16}).specular, level), 0);
    }
    for (const Rgb& coefficient : actual.sh) {
        EXPECT_EQ(toGlm(coefficient), glm::vec3(0));
    }
}

TEST(Prefilter, ReplacesNanNegativeAndInfiniteTexels) {
    using Limits = std::numeric_limits<float>;
    const Cubemap invalid = makeOneTexelSunSky(32, {Limits::quiet_NaN(), -5, Limits::infinity()});
    const Cubemap replaced = makeOneTexelSunSky(32, {0, 0, 65504});
    expectSameLighting(runPrefilter(getDevice(), invalid, {.faceSize = 32}),
                       runPrefilter(getDevice(), replaced, {.faceSize = 32}), 0);
}

TEST(Prefilter, ClampsItsOutputButKeepsTheFluxOfASunBeyondFp16) {
    expectMatchesBake(makeOneTexelSunSky(32, {1e7F, 1e7F, 1e7F}), 32, 4);
}

TEST(Prefilter, ReadsOnlyLevel0) {
    Cubemap sky = makeSkyCubemap(makeRoomSky(30), 64);
    const BakedLighting expected = runPrefilter(getDevice(), sky, {.faceSize = 16});
    Cubemap otherLevel = makeSkyCubemap(evaluateClearSky, 32);
    Cubemap::Faces faces;
    std::ranges::move(getFaces(otherLevel), faces.begin());
    sky.addLevel(std::move(faces));
    expectSameLighting(runPrefilter(getDevice(), sky, {.faceSize = 16}), expected, 0);
}

TEST(Prefilter, FitsTheHemisphereAboutTheUpAxis) {
    const Hemisphere expected = fitHemisphere(makeSkyCubemap(evaluateClearSky, 32));
    const Cubemap zUpSky = makeSkyCubemap([](glm::vec3 d) { return evaluateClearSky({d.x, d.z, d.y}); }, 32);
    const auto measureError = [&](SkylumeAxes axes) {
        return measureHemisphereError(
            runPrefilter(getDevice(), zUpSky, {.faceSize = 16, .axes = axes}).hemisphere, expected);
    };
    EXPECT_LT(measureError(SKYLUME_AXES_RIGHT_HANDED_Z_UP), maxRmsError);
    EXPECT_LT(measureError(SKYLUME_AXES_LEFT_HANDED_Z_UP), maxRmsError);
    EXPECT_GT(measureError(SKYLUME_AXES_RIGHT_HANDED_Y_UP), 0.1);
}

class PrefilterApi : public testing::Test {
protected:
    void TearDown() override { skylumeDestroyPrefilter(prefilter); }

    SkylumePrefilterResources getResources() {
        SkylumePrefilterResources resources{};
        context.check(skylumeGetPrefilterResources(prefilter, &resources));
        return resources;
    }

    static void expectError(SkylumeResult result, const char* message,
                            SkylumeResult expected = SKYLUME_ERROR_INVALID_ARGUMENT) {
        EXPECT_EQ(result, expected) << message;
        EXPECT_CONTAINS(skylumeGetErrorMessage(), message);
    }

    gpu::RuntimeContext context{getDevice()};
    SkylumePrefilter* prefilter = nullptr;
};

TEST_F(PrefilterApi, DefaultsToTheLevelCountOfBake) {
    for (const std::uint32_t faceSize : {16, 32, 64, 128, 256, 512}) {
        const SkylumePrefilterDesc desc{.faceSize = faceSize};
        context.check(skylumeCreatePrefilter(context.get(), &desc, &prefilter));
        EXPECT_EQ(getResources().radiance->desc.levelCount, levelRoughness({.size = faceSize}).size());
        skylumeDestroyPrefilter(prefilter);
    }
    EXPECT_EQ(skylumeGetDeviceMemoryUsage(context.get()), 0);
    context.check(skylumeCreatePrefilter(context.get(), nullptr, &prefilter));
    EXPECT_EQ(getResources().radiance->desc.width, 128);
    EXPECT_LT(skylumeGetDeviceMemoryUsage(context.get()), 2'000'000);
}

TEST_F(PrefilterApi, RejectsAnInvalidDesc) {
    const auto createPrefilter = [&](const SkylumePrefilterDesc& desc) {
        return skylumeCreatePrefilter(context.get(), &desc, &prefilter);
    };
    for (const std::uint32_t faceSize : {8, 100, 1024}) {
        expectError(createPrefilter({.faceSize = faceSize}), "desc.faceSize");
    }
    expectError(createPrefilter({.levelCount = 1}), "desc.levelCount must be from 2 to 8, not 1");
    expectError(createPrefilter({.faceSize = 16, .levelCount = 6}), "desc.levelCount");
    expectError(skylumeCreatePrefilter(nullptr, nullptr, &prefilter), "context");
    expectError(skylumeCreatePrefilter(context.get(), nullptr, nullptr), "prefilter");
    EXPECT_EQ(prefilter, nullptr);
    EXPECT_EQ(skylumeGetDeviceMemoryUsage(context.get()), 0);
}

TEST_F(PrefilterApi, RejectsInvalidCallsAndRemainsUsable) {
    const Cubemap sky = makeSkyCubemap(evaluateClearSky, 32);
    const auto texture = uploadFloatCubemap(getDevice(), sky);
    const SkylumeResource* source = context.importCubemap(*texture);
    const SkylumePrefilterDesc desc{.faceSize = 16};
    context.check(skylumeCreatePrefilter(context.get(), &desc, &prefilter));

    SkylumePrefilterResources resources = getResources();
    expectError(skylumeGetPrefilterResources(nullptr, &resources), "prefilter");
    expectError(skylumeGetPrefilterResources(prefilter, nullptr), "resources");
    expectError(skylumePrefilterCubemap(prefilter, source), "not in a frame", SKYLUME_ERROR_INVALID_STATE);
    context.executeFrame([&] {
        expectError(skylumePrefilterCubemap(nullptr, source), "prefilter");
        expectError(skylumePrefilterCubemap(prefilter, nullptr), "cubemap must not be null");
        expectError(skylumePrefilterCubemap(prefilter, resources.constants), "not a cubemap");
        expectError(skylumePrefilterCubemap(prefilter, resources.radiance), "the same prefilter");
        return skylumePrefilterCubemap(prefilter, source);
    });
    expectSameLighting(readPrefilterResults(getDevice(), context, *prefilter), bake(sky, {.size = 16}),
                       maxRmsError);
}

}  // namespace
}  // namespace skylume::test
