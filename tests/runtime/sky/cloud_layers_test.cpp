#include <gtest/gtest.h>

#include <algorithm>

#include "sky_runner.hpp"

namespace skylume::test {
namespace {

class CloudLayers : public testing::Test {
protected:
    CloudLayers() {
        weather.cirrus = weather.clouds[SKYLUME_CLOUD_CUMULUS].coverage = 0;
        runner.parameters.terrain = false;
        runner.view.position[1] = 500;
    }

    Cubemap renderSky() {
        runner.convergeSky();
        return runner.renderCubemap(32);
    }

    /// The mean green in cd/m^2 of the central quarter of `face`.
    float renderMeanRadiance(Face face) {
        const Cubemap sky = renderSky();
        float sum = 0;
        for (std::uint32_t i = 0; i < 256; ++i) {
            sum += sky.face(face).pixel(8 + i % 16, 8 + i / 16).g;
        }
        return sum / 256 / runner.readConstants().exposure;
    }

    float sampleCloudShadow(float altitude) {
        return runner.samplePositions({{10, altitude, 0}}).front().cloudShadow;
    }

    SkyRunner runner{{.quality = SKYLUME_QUALITY_PREVIEW, .isStill = true, .skipLighting = true}};
    SkylumeWeather& weather = runner.parameters.weather;
};

TEST_F(CloudLayers, EachTypeFadesInFromNothingAndDiffersFromTheOthers) {
    const Cubemap clear = renderSky();
    std::vector<Cubemap> skies;
    for (SkylumeCloudLayer& layer : weather.clouds) {
        layer.coverage = 0.001F;
        EXPECT_LT(computeDisplayDifference(renderSky(), clear), 0.3F) << skies.size();
        layer.coverage = 0.8F;
        Cubemap sky = renderSky();
        EXPECT_GT(computeDisplayDifference(sky, clear), 8) << skies.size();
        for (const Cubemap& other : skies) {
            EXPECT_GT(computeDisplayDifference(sky, other), 8) << skies.size();
        }
        skies.push_back(std::move(sky));
        layer.coverage = 0;
    }
}

TEST_F(CloudLayers, ShadowEndsAtTheTopOfEachLayer) {
    weather.clouds[SKYLUME_CLOUD_STRATUS] = {.coverage = 1, .altitude = 1000, .thickness = 400, .density = 2};
    runner.convergeSky();
    EXPECT_LT(sampleCloudShadow(900), 0.01F);
    EXPECT_EQ(sampleCloudShadow(1500), 1);

    weather.clouds[SKYLUME_CLOUD_STRATOCUMULUS] = {
        .coverage = 1, .altitude = 3000, .thickness = 600, .density = 2};
    runner.convergeSky();
    EXPECT_LT(sampleCloudShadow(1500), 0.1F);
    EXPECT_EQ(sampleCloudShadow(3700), 1);
}

TEST_F(CloudLayers, ClosedLayerIsDarkerWithItsDensityAndUnderAnother) {
    SkylumeCloudLayer& stratus = weather.clouds[SKYLUME_CLOUD_STRATUS];
    stratus.coverage = 1;
    const float typical = renderMeanRadiance(Face::py);
    stratus.density = 4;
    EXPECT_LT(renderMeanRadiance(Face::py), 0.5F * typical);
    weather.clouds[SKYLUME_CLOUD_ALTOCUMULUS].coverage = 1;
    stratus.density = 1;
    EXPECT_LT(renderMeanRadiance(Face::py), typical) << "a second layer must not brighten the first";
}

TEST_F(CloudLayers, AreSeenFromAboveUpToOrbit) {
    for (const double altitude : {4e3, 3e4, 4e5}) {
        runner.view.position[1] = altitude;
        weather.clouds[SKYLUME_CLOUD_STRATOCUMULUS].coverage = 0;
        const float ground = renderMeanRadiance(Face::ny);
        const float zenith = renderMeanRadiance(Face::py);
        weather.clouds[SKYLUME_CLOUD_STRATOCUMULUS].coverage = 1;
        EXPECT_GT(renderMeanRadiance(Face::ny), 2.5F * ground) << altitude;
        // The offset is two steps of FP16 in the black sky of space.
        EXPECT_NEAR(renderMeanRadiance(Face::py), zenith, 0.01F * zenith + 0.003F) << altitude;
    }
}

TEST_F(CloudLayers, ShapesEvolveContinuouslyWithoutWind) {
    weather.clouds[SKYLUME_CLOUD_CUMULUS].coverage = 0.4F;
    const Cubemap first = renderSky();
    runner.parameters.cloudAge = 2;
    EXPECT_LT(computeDisplayDifference(renderSky(), first), 1);
    runner.parameters.cloudAge = 900;
    EXPECT_GT(computeDisplayDifference(renderSky(), first), 8);
}

TEST_F(CloudLayers, ShadowsDarkenTheHazeUnevenly) {
    // A black ground leaves only the in-scatter below the horizon.
    std::ranges::fill(runner.parameters.groundAlbedo, 0.0F);
    std::ranges::copy(std::array{0.0F, 0.4F, 1.0F}, runner.parameters.sunDirection);
    weather.haze = 3;
    const Cubemap clear = renderSky();
    weather.clouds[SKYLUME_CLOUD_CUMULUS].coverage = 0.35F;
    const Cubemap cloudy = renderSky();
    std::vector<float> ratios;
    for (const Face face : {Face::px, Face::nx, Face::pz, Face::nz}) {
        for (std::uint32_t x = 0; x < 32; ++x) {
            ratios.push_back(cloudy.face(face).pixel(x, 18).g / clear.face(face).pixel(x, 18).g);
        }
    }
    const auto [darkest, brightest] = std::ranges::minmax(ratios);
    EXPECT_LT(brightest, 1.01F);
    EXPECT_GT(brightest - darkest, 0.2F);
    EXPECT_GT(darkest, 0.1F);
}

TEST_F(CloudLayers, BlendBringsAStormInWithoutAJump) {
    const SkylumeWeather fair = skylumeGetDefaultSkyParameters().weather;
    SkylumeWeather storm = weather;
    storm.clouds[SKYLUME_CLOUD_CUMULONIMBUS].coverage = 0.9F;
    storm.haze = 3;
    for (const auto& [fraction, expected] : {std::pair(0.0F, fair), std::pair(1.0F, storm)}) {
        const SkylumeWeather end = skylumeBlendWeather(fair, storm, fraction);
        EXPECT_FLOAT_EQ(end.haze, expected.haze);
        EXPECT_EQ(end.clouds[SKYLUME_CLOUD_CUMULUS].coverage,
                  expected.clouds[SKYLUME_CLOUD_CUMULUS].coverage);
    }
    // At the two ends, a layer appears and a layer vanishes.
    for (const float fraction : {0.0F, 0.5F, 0.999F}) {
        weather = skylumeBlendWeather(fair, storm, fraction);
        const Cubemap before = renderSky();
        weather = skylumeBlendWeather(fair, storm, fraction + 0.001F);
        EXPECT_LT(computeDisplayDifference(renderSky(), before), 1) << fraction;
    }
}

}  // namespace
}  // namespace skylume::test
