#include <gtest/gtest.h>

#include <bit>
#include <cmath>
#include <limits>
#include <source_location>
#include <thread>

#include "mock_backend.hpp"
#include "skylume/runtime_opengl.h"

namespace skylume::test {
namespace {

constexpr float notANumber = std::numeric_limits<float>::quiet_NaN();
constexpr float infinity = std::numeric_limits<float>::infinity();

/// C allows any integer in an enumeration.
template <typename Enum>
Enum makeInvalidEnumerator() {
    return std::bit_cast<Enum>(99);
}

void expectError(SkylumeResult result, SkylumeResult expectedResult, std::string_view expectedText,
                 std::source_location location = std::source_location::current()) {
    const testing::ScopedTrace trace(location.file_name(), static_cast<int>(location.line()), expectedText);
    ASSERT_EQ(result, expectedResult);
    EXPECT_TRUE(std::string_view(skylumeGetErrorMessage()).contains(expectedText))
        << skylumeGetErrorMessage();
}

void expectInvalid(SkylumeResult result, std::string_view parameterName,
                   std::source_location location = std::source_location::current()) {
    expectError(result, SKYLUME_ERROR_INVALID_ARGUMENT, parameterName, location);
}

/// Each test starts in a frame, with a converged sky. Its invalid calls must have no effect.
class RuntimeArguments : public testing::Test, protected MockScene {
protected:
    void SetUp() override {
        ASSERT_EQ(createObjects(), SKYLUME_SUCCESS);
        runUpdateFrame();
        initialDispatchCount_ = backend.dispatchCount;
        expectSuccess(skylumeBeginFrame(context));
    }

    void TearDown() override {
        expectSuccess(skylumeEndFrame(context));
        EXPECT_EQ(backend.dispatchCount, initialDispatchCount_);
        EXPECT_EQ(runUpdateFrame(), 0U);
        EXPECT_GT(runCompleteFrame(), 0U);
    }

    /// Calls every function that takes parameters and a view.
    void expectInvalidSky(const SkylumeSkyParameters* tested, const SkylumeView* testedView,
                          std::string_view name) {
        expectInvalid(skylumeComputeEphemeris(tested, nullptr, testedView, &ephemeris), name);
        expectInvalid(skylumeUpdateSky(sky, tested, testedView), name);
        expectInvalid(skylumeConvergeSky(sky, tested, nullptr, testedView), name);
        expectInvalid(skylumeConvergeSkyIncrementally(sky, tested, testedView, 0.5F, &progress), name);
    }

    /// `member` is part of `parameters`.
    template <typename Number>
    void expectInvalidParameter(Number& member, std::string_view name, std::vector<Number> values = {}) {
        const SkylumeSkyParameters original = parameters;
        values.insert(values.end(), {notANumber, infinity, -infinity});
        for (const Number value : values) {
            SCOPED_TRACE(value);
            member = value;
            expectInvalidSky(&parameters, nullptr, "parameters." + std::string(name));
            expectInvalid(skylumeConvergeSky(sky, &original, &parameters, nullptr),
                          "nextParameters." + std::string(name));
        }
        parameters = original;
    }

    void expectInvalidSkyDesc(const SkylumeSkyDesc& desc, std::string_view name) {
        SkylumeSky* created = sky;
        expectInvalid(skylumeCreateSky(context, &desc, &created), name);
        EXPECT_EQ(created, nullptr);
    }

    void expectInvalidPrefilterDesc(const SkylumePrefilterDesc& desc, std::string_view name) {
        SkylumePrefilter* created = prefilter;
        expectInvalid(skylumeCreatePrefilter(context, &desc, &created), name);
        EXPECT_EQ(created, nullptr);
    }

    SkylumeEphemeris ephemeris{};
    float progress = 0;

private:
    std::size_t initialDispatchCount_ = 0;
};

TEST_F(RuntimeArguments, CreateContextRequiresEveryCallback) {
    const SkylumeBackendDesc valid = backend.makeDesc();
    SkylumeContext* created = nullptr;
    expectInvalid(skylumeCreateContext(nullptr, &created), "desc");
    expectInvalid(skylumeCreateContext(&valid, nullptr), "context");

    SkylumeBackendDesc desc = valid;
    const auto expectRequired = [&](auto& callback, std::string_view name) {
        callback = nullptr;
        created = context;
        expectInvalid(skylumeCreateContext(&desc, &created), name);
        EXPECT_EQ(created, nullptr);
        desc = valid;
    };
    expectRequired(desc.createResource, "createResource");
    expectRequired(desc.destroyResource, "destroyResource");
    expectRequired(desc.createPipeline, "createPipeline");
    expectRequired(desc.destroyPipeline, "destroyPipeline");
    expectRequired(desc.recordDispatches, "recordDispatches");
    expectRequired(desc.host.allocate, "host.allocate");
    expectRequired(desc.host.deallocate, "host.deallocate");
}

TEST_F(RuntimeArguments, NullHandles) {
    const SkylumeResource* createdCubemap = nullptr;
    SkylumeSky* createdSky = nullptr;
    SkylumePrefilter* createdPrefilter = nullptr;
    SkylumeSkyResources skyResources;
    SkylumePrefilterResources prefilterResources;
    expectInvalid(skylumeBeginFrame(nullptr), "context");
    expectInvalid(skylumeEndFrame(nullptr), "context");
    expectInvalid(skylumeCreateCubemap(nullptr, 16, &createdCubemap), "context");
    expectInvalid(skylumeImportCubemap(nullptr, nullptr, 16, &createdCubemap), "context");
    expectInvalid(skylumeCreateSky(nullptr, nullptr, &createdSky), "context");
    expectInvalid(skylumeCreatePrefilter(nullptr, nullptr, &createdPrefilter), "context");
    expectInvalid(skylumeUpdateSky(nullptr, &parameters, nullptr), "sky");
    expectInvalid(skylumeConvergeSky(nullptr, &parameters, nullptr, nullptr), "sky");
    expectInvalid(skylumeConvergeSkyIncrementally(nullptr, &parameters, nullptr, 1, &progress), "sky");
    expectInvalid(skylumeGetSkyResources(nullptr, &skyResources), "sky");
    expectInvalid(skylumeRenderSkyCubemap(nullptr, cubemap, SKYLUME_DISCS_ALL), "sky");
    expectInvalid(skylumePrefilterCubemap(nullptr, cubemap), "prefilter");
    expectInvalid(skylumeGetPrefilterResources(nullptr, &prefilterResources), "prefilter");

    EXPECT_EQ(skylumeGetDeviceMemoryUsage(nullptr), 0U);
    skylumeDestroyContext(nullptr);
    skylumeDestroySky(nullptr);
    skylumeDestroyPrefilter(nullptr);
    skylumeDestroyCubemap(context, nullptr);
    skylumeDestroyCubemap(nullptr, cubemap);
}

TEST_F(RuntimeArguments, NullOutputs) {
    expectInvalid(skylumeCreateCubemap(context, 16, nullptr), "cubemap");
    expectInvalid(skylumeImportCubemap(context, nullptr, 16, nullptr), "cubemap");
    expectInvalid(skylumeCreateSky(context, nullptr, nullptr), "sky");
    expectInvalid(skylumeCreatePrefilter(context, nullptr, nullptr), "prefilter");
    expectInvalid(skylumeGetSkyResources(sky, nullptr), "resources");
    expectInvalid(skylumeGetPrefilterResources(prefilter, nullptr), "resources");
    expectInvalid(skylumeComputeEphemeris(&parameters, nullptr, nullptr, nullptr), "ephemeris");
    expectInvalid(skylumeConvergeSkyIncrementally(sky, &parameters, nullptr, 1, nullptr), "progress");
}

TEST_F(RuntimeArguments, SkyParameters) {
    expectInvalidSky(nullptr, nullptr, "parameters");
    expectInvalidParameter(parameters.time, "time", {-7e10, 3e11});
    expectInvalidParameter(parameters.latitude, "latitude", {-90.1, 90.1});
    expectInvalidParameter(parameters.longitude, "longitude");
    expectInvalidParameter(parameters.weather.clouds[SKYLUME_CLOUD_CUMULUS].coverage,
                           "weather.clouds.coverage", {-0.1F, 1.1F});
    expectInvalidParameter(parameters.weather.haze, "weather.haze", {-0.1F, 1001});
    expectInvalidParameter(parameters.sunClearing, "sunClearing", {-0.1F, 1.1F});
    expectInvalidParameter(parameters.northAngle, "northAngle");
    expectInvalidParameter(parameters.mountains, "mountains", {-0.1F, 101});
    for (int i = 0; i < 3; ++i) {
        expectInvalidParameter(parameters.cloudOffset[i], "cloudOffset");
        expectInvalidParameter(parameters.groundAlbedo[i], "groundAlbedo", {-0.1F, 1.1F});
        expectInvalidParameter(parameters.sunDirection[i], "sunDirection");
    }
}

TEST_F(RuntimeArguments, View) {
    for (const float value : {notANumber, infinity, -infinity}) {
        for (int i = 0; i < 3; ++i) {
            SkylumeView invalid{};
            invalid.position[i] = value;
            expectInvalidSky(&parameters, &invalid, "view.position");
        }
    }
    for (const float value : {notANumber, infinity, -0.001F}) {
        const SkylumeView invalid{.pixelAngle = value};
        expectInvalidSky(&parameters, &invalid, "view.pixelAngle");
    }
}

TEST_F(RuntimeArguments, World) {
    const auto expectInvalidWorld = [this](const SkylumeWorld& world, std::string_view name) {
        expectInvalid(skylumeComputeEphemeris(&parameters, &world, nullptr, &ephemeris), name);
        expectInvalidSkyDesc({.world = world}, name);
    };
    expectInvalidWorld({.axes = makeInvalidEnumerator<SkylumeAxes>()}, "world.axes");
    for (const float value : {notANumber, infinity, -infinity}) {
        expectInvalidWorld({.unitsPerMeter = value}, "world.unitsPerMeter");
        expectInvalidWorld({.originAltitude = value}, "world.originAltitude");
    }
    expectInvalidWorld({.unitsPerMeter = -1}, "world.unitsPerMeter");
}

TEST_F(RuntimeArguments, Descriptors) {
    expectInvalidSkyDesc({.quality = makeInvalidEnumerator<SkylumeQuality>()}, "desc.quality");
    expectInvalidSkyDesc({.faceSize = 16385}, "desc.faceSize");
    expectInvalidSkyDesc({.minKeyframeInterval = UINT32_MAX}, "desc.minKeyframeInterval");

    for (const std::uint32_t faceSize : {8, 100, 1024}) {
        expectInvalidPrefilterDesc({.faceSize = faceSize}, "desc.faceSize");
    }
    expectInvalidPrefilterDesc({.levelCount = 1}, "desc.levelCount");
    expectInvalidPrefilterDesc({.faceSize = 16, .levelCount = 6}, "desc.levelCount");
    expectInvalidPrefilterDesc({.axes = makeInvalidEnumerator<SkylumeAxes>()}, "desc.axes");
}

TEST_F(RuntimeArguments, Scalars) {
    for (const std::uint32_t faceSize : {0, 16385}) {
        const SkylumeResource* created = nullptr;
        expectInvalid(skylumeCreateCubemap(context, faceSize, &created), "faceSize");
        expectInvalid(skylumeImportCubemap(context, nullptr, faceSize, &created), "faceSize");
    }
    for (const float fraction : {0.0F, -0.5F, 1.1F, notANumber}) {
        expectInvalid(skylumeConvergeSkyIncrementally(sky, &parameters, nullptr, fraction, &progress),
                      "workFraction");
    }
    expectInvalid(skylumeRenderSkyCubemap(sky, cubemap, makeInvalidEnumerator<SkylumeDiscs>()), "discs");
}

TEST_F(RuntimeArguments, Cubemaps) {
    MockScene foreign;
    ASSERT_EQ(foreign.createObjects(), SKYLUME_SUCCESS);
    SkylumeSkyResources skyResources{};
    SkylumePrefilterResources prefilterResources{};
    expectSuccess(skylumeGetSkyResources(sky, &skyResources));
    expectSuccess(skylumeGetPrefilterResources(prefilter, &prefilterResources));

    for (const SkylumeResource* invalid :
         std::initializer_list<const SkylumeResource*>{nullptr, foreign.cubemap, skyResources.cloudMap,
                                                       skyResources.constants, prefilterResources.radiance}) {
        expectInvalid(skylumeRenderSkyCubemap(sky, invalid, SKYLUME_DISCS_ALL), "cubemap");
        expectInvalid(skylumePrefilterCubemap(prefilter, invalid), "cubemap");
        // The frame after the test fails if this destroys a resource of the sky or the prefilter.
        skylumeDestroyCubemap(context, invalid);
    }
    expectInvalid(skylumeRenderSkyCubemap(sky, importedCubemap, SKYLUME_DISCS_ALL), "cubemap");
    expectInvalid(skylumeRenderSkyCubemap(sky, skyResources.radiance, SKYLUME_DISCS_ALL), "cubemap");
}

TEST_F(RuntimeArguments, CallsOutOfOrder) {
    const auto expectNoFrame = [](SkylumeResult result) {
        expectError(result, SKYLUME_ERROR_INVALID_STATE, "skylumeBeginFrame");
    };
    expectError(skylumeBeginFrame(context), SKYLUME_ERROR_INVALID_STATE, "skylumeEndFrame");
    expectSuccess(skylumeEndFrame(context));
    expectNoFrame(skylumeEndFrame(context));
    expectNoFrame(skylumeUpdateSky(sky, &parameters, nullptr));
    expectNoFrame(skylumeConvergeSky(sky, &parameters, nullptr, nullptr));
    expectNoFrame(skylumeConvergeSkyIncrementally(sky, &parameters, nullptr, 1, &progress));
    expectNoFrame(skylumeRenderSkyCubemap(sky, cubemap, SKYLUME_DISCS_ALL));
    expectNoFrame(skylumePrefilterCubemap(prefilter, cubemap));

    expectSuccess(skylumeBeginFrame(context));
    SkylumeSky* emptySky = nullptr;
    expectSuccess(skylumeCreateSky(context, nullptr, &emptySky));
    expectError(skylumeRenderSkyCubemap(emptySky, cubemap, SKYLUME_DISCS_ALL), SKYLUME_ERROR_INVALID_STATE,
                "sky");
    skylumeDestroySky(emptySky);
}

TEST_F(RuntimeArguments, FunctionsOfAnotherGraphicsApi) {
    const SkylumeResource* created = nullptr;
    expectInvalid(skylumeImportCubemapOpenGL(context, 1, &created), "context");
    expectInvalid(skylumeBindSkyOpenGL(sky, 0, 0), "OpenGL");
    EXPECT_EQ(skylumeGetSamplerOpenGL(context), 0U);
}

TEST_F(RuntimeArguments, ErrorsReachTheCallbackAndOnlyTheCallingThread) {
    const SkylumeResource* created = nullptr;
    expectInvalid(skylumeCreateCubemap(context, 0, &created), "faceSize");
    std::thread([] { expectInvalid(skylumeBeginFrame(nullptr), "context"); }).join();
    EXPECT_STREQ(skylumeGetErrorMessage(), "faceSize must be from 1 to 16384, not 0");
    ASSERT_EQ(backend.errors.size(), 1U);
    EXPECT_EQ(backend.errors[0].first, SKYLUME_ERROR_INVALID_ARGUMENT);
    EXPECT_EQ(backend.errors[0].second, skylumeGetErrorMessage());
}

TEST(RuntimeTime, InvalidDatesGiveNan) {
    EXPECT_EQ(skylumeComputeTime(2024, 2, 29, 1.5), 1709170200.0);
    EXPECT_TRUE(std::isnan(skylumeComputeTime(2025, 2, 29, 0)));
    // 257 and 67562 are valid if they are truncated to the 8 and 16 bits of std::chrono.
    for (const std::int32_t value : {0, -1, 32, 257, INT32_MAX}) {
        EXPECT_TRUE(std::isnan(skylumeComputeTime(2026, value, 1, 0))) << value;
        EXPECT_TRUE(std::isnan(skylumeComputeTime(2026, 1, value, 0))) << value;
    }
    EXPECT_TRUE(std::isnan(skylumeComputeTime(67562, 1, 1, 0)));
    EXPECT_TRUE(std::isnan(skylumeComputeTime(2026, 1, 1, notANumber)));
}

}  // namespace
}  // namespace skylume::test
