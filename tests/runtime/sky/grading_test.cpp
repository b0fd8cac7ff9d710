#include <gtest/gtest.h>

#include <algorithm>
#include <vector>

#include "sky_runner.hpp"

namespace skylume::test {
namespace {

/// Every kind of color that the sky outputs.
std::vector<glm::vec3> collectOutputColors(glm::vec3 tint, float saturation) {
    SkyRunner runner({.world = {.originAltitude = 500}, .quality = SKYLUME_QUALITY_PREVIEW, .isStill = true});
    runner.parameters.weather.cirrus = runner.parameters.weather.clouds[SKYLUME_CLOUD_CUMULUS].coverage = 0;
    runner.parameters.time += 7 * 3600;
    std::copy_n(glm::value_ptr(tint), 3, runner.parameters.tint);
    runner.parameters.saturation = saturation;
    runner.convergeSky();
    SkylumeEphemeris ephemeris{};
    EXPECT_EQ(skylumeComputeEphemeris(&runner.parameters, nullptr, nullptr, &ephemeris), SKYLUME_SUCCESS);
    const runtime::SkylumeSkyConstants constants = runner.readConstants();
    std::vector<glm::vec3> colors{glm::make_vec3(ephemeris.lightColor), constants.lightColor,
                                  constants.discs[0].intensity};
    for (const SkySample& sample : runner.samplePositions({{0, 2000, 3000}, {500, -300, 0}})) {
        colors.insert(colors.end(), {sample.sky, sample.irradiance, sample.radiance, sample.inScatter});
    }
    return colors;
}

TEST(SkyGrading, TransformsEveryOutput) {
    const glm::vec3 tint(1.5F, 0.8F, 0.3F);
    const std::vector<glm::vec3> neutral = collectOutputColors({1, 1, 1}, 1);
    const std::vector<glm::vec3> graded = collectOutputColors(tint, 0.25F);
    for (std::size_t i = 0; i < neutral.size(); ++i) {
        const glm::vec3 gray(glm::dot(neutral[i], {0.2126F, 0.7152F, 0.0722F}));
        EXPECT_LT(computeRelativeError(graded[i], tint * glm::mix(gray, neutral[i], 0.25F)), 0.01F) << i;
    }
}

TEST(SkyGrading, ClampsOversaturatedChannelsToZero) {
    const std::vector<glm::vec3> colors = collectOutputColors({1, 1, 1}, 3);
    EXPECT_EQ(colors[0].b, 0) << "the low sun is orange";
    for (const glm::vec3& color : colors) {
        EXPECT_GE(std::min({color.r, color.g, color.b}), 0);
    }
}

}  // namespace
}  // namespace skylume::test
