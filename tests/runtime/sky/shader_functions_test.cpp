#include <gtest/gtest.h>

#include <numbers>

#include "core/cubemap/sampler.hpp"
#include "sky_runner.hpp"
#include "skylume/bake.hpp"

namespace skylume::test {
namespace {

SkylumeSkyParameters makeClearZenithSunParameters() {
    SkylumeSkyParameters parameters = skylumeGetDefaultSkyParameters();
    parameters.weather.cirrus = parameters.weather.clouds[SKYLUME_CLOUD_CUMULUS].coverage = 0;
    std::ranges::fill(parameters.groundAlbedo, 0.0F);
    parameters.sunDirection[1] = 1;
    return parameters;
}

constexpr SkylumeSkyDesc previewDesc{.quality = SKYLUME_QUALITY_PREVIEW, .isStill = true};

/// Offsets from the camera of 3 km, in left-handed coordinates with +Y up.
std::vector<glm::vec3> makeTestOffsets() {
    std::vector<glm::vec3> offsets;
    for (const float height : {-0.2F, 0.1F, 0.6F, 3.0F}) {
        for (const float azimuth : {10.0F, 100.0F, 200.0F, 290.0F}) {
            offsets.push_back(3000.0F * glm::normalize(rotateAboutY({0, height, 1}, azimuth)));
        }
    }
    return offsets;
}

TEST(SkyFunctions, AgreeInEveryWorldConvention) {
    const glm::vec3 camera(700, 300, -400);
    const glm::vec3 cloudOffset(-250, 0, 900);
    const auto sampleSky = [&](const SkylumeWorld& world, const glm::mat3& toWorld) {
        SkyRunner runner({.world = world, .quality = SKYLUME_QUALITY_PREVIEW, .isStill = true});
        runner.parameters.time -= 4 * 3600;
        std::copy_n(glm::value_ptr(toWorld * camera), 3, runner.view.position);
        std::copy_n(glm::value_ptr(toWorld * cloudOffset), 3, runner.parameters.cloudOffset);
        runner.convergeSky();
        std::vector<glm::vec3> positions = makeTestOffsets();
        std::ranges::transform(positions, positions.begin(),
                               [&](glm::vec3 p) { return toWorld * (camera + p); });
        return std::pair(runner.samplePositions(positions), runner.readConstants().outputScale);
    };
    const std::vector<SkySample> expected = sampleSky({}, glm::mat3(1)).first;
    const std::array<std::pair<SkylumeWorld, glm::mat3>, 3> conventions{{
        {{SKYLUME_AXES_RIGHT_HANDED_Y_UP}, {1, 0, 0, 0, 1, 0, 0, 0, -1}},
        {{.axes = SKYLUME_AXES_RIGHT_HANDED_Z_UP, .physicalUnits = true}, {1, 0, 0, 0, 0, 1, 0, 1, 0}},
        {{.axes = SKYLUME_AXES_LEFT_HANDED_Z_UP, .unitsPerMeter = 100}, {100, 0, 0, 0, 0, 100, 0, -100, 0}},
    }};
    for (const auto& [world, toWorld] : conventions) {
        const auto [actual, scale] = sampleSky(world, toWorld);
        EXPECT_EQ(scale > 1000, world.physicalUnits);
        for (std::size_t i = 0; i < expected.size(); ++i) {
            for (const auto color : {&SkySample::sky, &SkySample::irradiance, &SkySample::hemisphere,
                                     &SkySample::radiance, &SkySample::inScatter}) {
                EXPECT_LT(computeRelativeError(actual[i].*color / scale, expected[i].*color), 0.01F)
                    << world.axes << ' ' << i;
            }
            EXPECT_LT(computeRelativeError(actual[i].transmittance, expected[i].transmittance), 0.001F);
            EXPECT_NEAR(actual[i].cloudShadow, expected[i].cloudShadow, 0.01F);
        }
    }
}

TEST(SkyFunctions, LightingMatchesBakeOfTheSky) {
    SkyRunner runner({.faceSize = 128, .isStill = true});
    runner.parameters.time += 6.5 * 3600;
    runner.convergeSky();
    const BakedLighting baked = bake(runner.renderCubemap(256), {.size = 128});
    const runtime::SkylumeSkyConstants constants = runner.readConstants();
    EXPECT_LT(computeRelativeError(constants.ambient.skyColor, toGlm(baked.hemisphere.sky)), 0.005F);
    EXPECT_LT(computeRelativeError(constants.ambient.sh[0], toGlm(baked.sh[0])), 0.005F);

    const std::vector<glm::vec3> offsets = makeTestOffsets();
    const std::vector<SkySample> samples = runner.samplePositions(offsets);
    for (std::size_t i = 0; i < offsets.size(); ++i) {
        const glm::vec3 direction = glm::normalize(offsets[i]);
        EXPECT_LT(computeRelativeError(samples[i].radiance, sampleCubemap(baked.specular, direction, 1)),
                  0.01F)
            << i;
        EXPECT_LT(computeRelativeError(samples[i].irradiance, sampleCubemap(baked.irradiance, direction)),
                  0.08F)
            << i;
    }
}

TEST(SkyFunctions, KeyLightMatchesEphemeris) {
    SkyRunner runner(previewDesc);
    for (const double hours : {6.0, 12.0, 19.0}) {
        runner.parameters.time = skylumeComputeTime(2026, 6, 21, hours);
        runner.convergeSky();
        SkylumeEphemeris expected{};
        ASSERT_EQ(skylumeComputeEphemeris(&runner.parameters, nullptr, nullptr, &expected), SKYLUME_SUCCESS);
        const runtime::SkylumeSkyConstants constants = runner.readConstants();
        EXPECT_EQ(constants.lightDirection, glm::make_vec3(expected.lightDirection));
        EXPECT_LT(computeRelativeError(constants.lightColor, glm::make_vec3(expected.lightColor)), 1e-3F);
        EXPECT_EQ(constants.exposure, expected.exposure);
    }
    runner.parameters.mountains = 8;
    runner.convergeSky();
    EXPECT_LT(runner.readConstants().lightColor.r, 1e-2F) << "the backdrop hides the low sun";
}

TEST(SkyFunctions, AerialPerspectiveFollowsBeerLambertAtTheCameraAltitude) {
    SkyRunner runner(previewDesc);
    runner.parameters.weather.cirrus = runner.parameters.weather.clouds[SKYLUME_CLOUD_CUMULUS].coverage = 0;
    for (const float altitude : {0.0F, 3000.0F}) {
        runner.view.position[1] = altitude;
        runner.convergeSky();
        // The green coefficients of docs/skies.md; delta-M scaling leaves 94.4% of the Mie extinction.
        const float extinction =
            0.0135F * std::exp(-altitude / 8000) + 0.944F * 0.040F * std::exp(-altitude / 1200);
        for (const float distance : {0.001F, 0.05F, 0.4F, 2.0F, 10.0F}) {
            const SkySample sample = runner.samplePositions({{1000 * distance, altitude, 0}})[0];
            // A GPU filters with 8-bit weights, which resolves the first slice to 0.4 m.
            EXPECT_NEAR(-std::log(sample.transmittance.g) / extinction, distance, 0.03F * distance + 2e-4F)
                << altitude << ' ' << distance;
        }
        const SkySample distant = runner.samplePositions({{1e6F, 2e5F, 0}})[0];
        EXPECT_LT(computeRelativeError(distant.inScatter, distant.sky), 0.03F);
    }
}

TEST(SkyFunctions, FogApproachesItsColorWithItsOpacity) {
    SkyRunner runner(previewDesc);
    runner.parameters.weather.haze = 300;
    runner.convergeSky();
    const std::vector<SkySample> samples = runner.samplePositions({{2000, 0, 0}, {30, 0, 0}, {250, 0, 0}});
    ASSERT_LT(samples[0].transmittance.g, 1e-3F);
    for (const SkySample& sample : std::span(samples).subspan(1)) {
        EXPECT_LT(
            computeRelativeError(sample.inScatter, samples[0].inScatter * (1.0F - sample.transmittance)),
            0.03F);
    }
}

TEST(SkyFunctions, DensestFogIsBrightAndNearlyGrayUnderAHighSun) {
    SkyRunner runner(previewDesc);
    runner.parameters = makeClearZenithSunParameters();
    runner.parameters.weather.haze = 1000;
    runner.convergeSky();
    const SkySample sample = runner.samplePositions({{2000, 0, 0}}).front();
    EXPECT_GT(sample.inScatter.g, 0.3F);
    EXPECT_GT(sample.inScatter.b, 0.6F * sample.inScatter.r);
}

TEST(SkyFunctions, CloudShadowsAreWhereCloudsHideTheSun) {
    SkyRunner runner({.quality = SKYLUME_QUALITY_LOW, .faceSize = 128, .isStill = true});
    runner.parameters.time += 3 * 3600;
    runner.parameters.weather.clouds[SKYLUME_CLOUD_CUMULUS].coverage = 0.5F;
    runner.convergeSky();
    std::vector<glm::vec3> positions;
    positions.reserve(256);
    for (int i = 0; i < 256; ++i) {
        positions.emplace_back(500 * (i % 16) - 4000, 100 * (i % 5), 500 * (i / 16) - 4000);
    }
    const std::vector<SkySample> samples = runner.samplePositions(positions);

    // Move the camera to the first three positions in full shadow, and to the first three in full light.
    SkyRunner observer(previewDesc);
    observer.parameters = runner.parameters;
    for (const float expected : {0.0F, 1.0F}) {
        int checkCount = 0;
        for (std::size_t i = 0; i < positions.size() && checkCount < 3; ++i) {
            if (std::abs(samples[i].cloudShadow - expected) < 0.005F) {
                std::copy_n(glm::value_ptr(positions[i]), 3, observer.view.position);
                observer.convergeSky();
                EXPECT_NEAR(observer.readConstants().discs[0].visibility, expected, 0.25F) << i;
                ++checkCount;
            }
        }
        EXPECT_EQ(checkCount, 3);
    }
    EXPECT_EQ(runner.samplePositions({{0, 5000, 0}})[0].cloudShadow, 1) << "above the clouds";
}

TEST(SkyFunctions, MeanCloudShadowContinuesBeyondTheMap) {
    SkyRunner runner(previewDesc);
    std::vector<glm::vec3> positions{{1e5F, 0, 0}};
    for (int i = 0; i < 225; ++i) {
        positions.emplace_back(750 * (i % 15 - 7), 0, 750 * (i / 15 - 7));
    }
    for (const float coverage : {0.0F, 0.3F, 0.5F, 0.7F, 1.0F}) {
        runner.parameters.weather.clouds[SKYLUME_CLOUD_CUMULUS].coverage = coverage;
        float sum = 0;
        std::vector<SkySample> samples;
        for (const double offset : {0.0, 3e4, 6e4}) {
            runner.parameters.cloudOffset[0] = offset;
            runner.convergeSky();
            samples = runner.samplePositions(positions);
            for (const SkySample& sample : std::span(samples).subspan(1)) {
                sum += sample.cloudShadow;
            }
        }
        EXPECT_NEAR(samples[0].cloudShadow, sum / (3 * 225), 0.1F) << coverage;
    }
}

TEST(SkyFunctions, SunDiscHasItsTrueSizeAtAnyZoom) {
    SkyRunner runner(previewDesc);
    runner.parameters = makeClearZenithSunParameters();
    runner.view.pixelAngle = 1e-5F;
    runner.convergeSky();
    const float radius = std::tan(0.533F / 2 * std::numbers::pi_v<float> / 180);
    const std::vector<SkySample> samples =
        runner.samplePositions({{0.99F * radius, 1, 0}, {1.01F * radius, 1, 0}});
    EXPECT_GT(samples[0].sky.g - samples[1].sky.g, 20000);
}

}  // namespace
}  // namespace skylume::test
