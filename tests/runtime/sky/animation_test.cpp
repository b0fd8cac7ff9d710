#include <gtest/gtest.h>

#include "sky_runner.hpp"

namespace skylume::test {
namespace {

class SkyAnimation : public testing::Test {
protected:
    static constexpr SkylumeSkyDesc desc{.quality = SKYLUME_QUALITY_PREVIEW};

    float measureDifferenceFromConverged(SkyRunner& runner) {
        reference.parameters = runner.parameters;
        reference.view = runner.view;
        reference.convergeSky();
        return computeDisplayDifference(runner.renderCubemap(48), reference.renderCubemap(48));
    }

    SkyRunner animated{desc};
    SkyRunner reference{desc};
};

/// Four frames of a day in 24 minutes, with clouds that drift 10 m a second.
SkylumeSkyParameters advanceParameters(SkylumeSkyParameters parameters) {
    parameters.time += 4;
    parameters.cloudOffset[0] += 4 * 10 / 60.0;
    return parameters;
}

class SkyAnimationByHour : public SkyAnimation, public testing::WithParamInterface<double> {};

TEST_P(SkyAnimationByHour, StaysCloseToConvergedSky) {
    animated.parameters.time = skylumeComputeTime(2026, 6, 21, GetParam());
    animated.parameters.mountains = 1;
    const SkylumeSkyParameters next = advanceParameters(animated.parameters);
    animated.convergeSky(&next);
    const Cubemap first = animated.renderCubemap(48);
    for (int frame = 1; frame <= 126; ++frame) {
        animated.parameters = advanceParameters(animated.parameters);
        animated.view.position[2] += 0.5;
        animated.updateSky();
        if (frame % 42 == 0) {
            EXPECT_LT(measureDifferenceFromConverged(animated), 2) << frame;
        }
    }
    EXPECT_GT(computeDisplayDifference(first, reference.renderCubemap(48)), 2) << "a frozen sky must fail";
}

// Sunrise, sunset, and the change from the sun to the moon.
INSTANTIATE_TEST_SUITE_P(Twilight, SkyAnimationByHour, testing::Values(4.3, 19.7, 20.4));

// The preview's texels are larger than this motion.
TEST(SkyReprojection, CloudsFollowTheCameraBetweenKeyframes) {
    SkyRunner runner({.quality = SKYLUME_QUALITY_LOW, .faceSize = 192, .skipLighting = true});
    runner.parameters.terrain = false;  // Its pattern changes with the height.
    runner.view = {.position = {0, 500, 0}};
    runner.updateSky();
    const Cubemap first = runner.renderCubemap(48);
    runner.view = {.position = {80, 510, -60}};
    runner.updateSky();
    const Cubemap reprojected = runner.renderCubemap(48);
    runner.convergeSky();
    const Cubemap expected = runner.renderCubemap(48);
    const float error = computeDisplayDifference(reprojected, expected);
    EXPECT_GT(error, 0) << "the motion must not count as a cut";
    EXPECT_LT(error, 0.5F * computeDisplayDifference(first, expected));
}

TEST_F(SkyAnimation, JumpConvergesWithoutBeingAsked) {
    animated.updateSky();
    animated.parameters.time += 7 * 3600;
    animated.parameters.weather.cirrus = animated.parameters.weather.clouds[SKYLUME_CLOUD_CUMULUS].coverage =
        0;
    animated.updateSky();
    EXPECT_EQ(measureDifferenceFromConverged(animated), 0);
}

TEST_F(SkyAnimation, ResumedRayMarchMatchesUninterruptedOne) {
    SkyRunner resumed(desc, Singleton<SharedRuntime>::get().hardwareContext);
    // A suspended ray in the second layer carries the result of the first.
    resumed.parameters.weather.clouds[SKYLUME_CLOUD_ALTOCUMULUS].coverage = 0.5F;
    resumed.updateSky();
    resumed.parameters.weather.clouds[SKYLUME_CLOUD_CUMULUS].coverage += 0.05F;
    resumed.parameters.weather.haze += 0.1F;
    resumed.updateSky();
    const float differenceBefore = measureDifferenceFromConverged(resumed);
    for (int frame = 0; frame < 320; ++frame) {
        resumed.updateSky();
    }
    EXPECT_GT(differenceBefore, 2);
    EXPECT_LT(measureDifferenceFromConverged(resumed), 0.1F);
}

}  // namespace
}  // namespace skylume::test
