#include <gtest/gtest.h>

#include <iostream>
#include <numbers>

#include "sky_runner.hpp"

namespace skylume::test {
namespace {

/// In lux, from the key light and from 256 cosine-weighted directions of the sky.
float measureHorizontalIlluminance(SkyRunner& runner) {
    runner.convergeSky();
    constexpr int sampleCount = 256;
    std::vector<glm::vec3> directions(sampleCount);
    for (int i = 0; i < sampleCount; ++i) {
        const float radiusSquared = (static_cast<float>(i) + 0.5F) / sampleCount;
        directions[i] = rotateAboutY({0, std::sqrt(1 - radiusSquared), std::sqrt(radiusSquared)},
                                     137.50776F * static_cast<float>(i));
    }
    const runtime::SkylumeSkyConstants constants = runner.readConstants();
    glm::vec3 sum = constants.lightColor * std::max(constants.lightDirection.y, 0.0F);
    for (const SkySample& sample : runner.samplePositions(directions)) {
        sum += sample.sky / float{sampleCount};
    }
    return std::numbers::pi_v<float> * glm::dot(sum, {0.2126F, 0.7152F, 0.0722F});
}

/// docs/accuracy.md gives the sources of the ranges.
TEST(Illuminance, IsWithinPublishedRanges) {
    struct Case {
        float sunElevation;
        bool hasFullMoon;
        float minLux;
        float maxLux;
    };
    SkyRunner runner(
        {.world = {.physicalUnits = true}, .faceSize = 128, .isStill = true, .skipLighting = true});
    runner.parameters.weather.cirrus = runner.parameters.weather.clouds[SKYLUME_CLOUD_CUMULUS].coverage = 0;
    runner.parameters.fullMoon = true;
    for (const Case& expected : {Case{68, false, 1e5F, 1.2e5F}, Case{-0.833F, false, 410, 585},
                                 Case{-6, false, 2, 3.5F}, Case{-60, true, 0.05F, 0.3F}}) {
        runner.parameters.sunDirection[0] = std::cos(glm::radians(expected.sunElevation));
        runner.parameters.sunDirection[1] = std::sin(glm::radians(expected.sunElevation));
        runner.parameters.moonSize = expected.hasFullMoon ? 1 : 0;
        const float lux = measureHorizontalIlluminance(runner);
        std::cout << "sun at " << expected.sunElevation << " degrees: " << lux << " lx\n";
        EXPECT_GT(lux, expected.minLux);
        EXPECT_LT(lux, expected.maxLux);
    }
}

}  // namespace
}  // namespace skylume::test
