#include <gtest/gtest.h>

#include "sky_runner.hpp"

namespace skylume::test {
namespace {

class Altitude : public testing::Test {
protected:
    Altitude() {
        SkylumeWeather& weather = runner_.parameters.weather;
        weather.cirrus = weather.clouds[SKYLUME_CLOUD_CUMULUS].coverage = 0;
        runner_.parameters.sunDirection[0] = runner_.parameters.sunDirection[1] = 1;
    }

    SkySample samplePosition(float cameraAltitude, glm::vec3 position) {
        runner_.view.position[1] = cameraAltitude;
        runner_.convergeSky();
        return runner_.samplePositions({position}).front();
    }

    SkyRunner runner_{{.quality = SKYLUME_QUALITY_PREVIEW, .isStill = true, .skipLighting = true}};
};

TEST_F(Altitude, AerialPerspectiveResolvesTheLastKilometersAboveTheGround) {
    for (const float altitude : {3e3F, 1e4F, 7e4F, 4e5F, 3.6e7F}) {
        const float groundDepth = -std::log(samplePosition(altitude, {0, 0, 0}).transmittance.g);
        for (const float height : {500.0F, 2000.0F}) {
            // The green coefficients of docs/skies.md, integrated from the ground to `height`.
            const float expected = 0.0135F * 8 * (1 - std::exp(-height / 8000)) +
                                   0.944F * 0.040F * 1.2F * (1 - std::exp(-height / 1200));
            const float depth = -std::log(runner_.samplePositions({{0, height, 0}})[0].transmittance.g);
            EXPECT_NEAR((groundDepth - depth) / expected, 1, 0.04F) << altitude << ' ' << height;
        }
    }
}

TEST_F(Altitude, InScatterAboveTheGroundIsTheSameFromAnyAltitudeInSpace) {
    const auto measureInScatter = [this](float altitude) {
        const glm::vec3 inScatter = samplePosition(altitude, {0, 0, 0}).inScatter;
        return inScatter / runner_.readConstants().exposure;
    };
    const glm::vec3 expected = measureInScatter(6e4F);
    for (const float altitude : {9.9e4F, 1.01e5F, 4e5F, 4e7F}) {
        EXPECT_LT(computeRelativeError(measureInScatter(altitude), expected), 0.03F) << altitude;
    }
}

TEST_F(Altitude, SpaceIsBlackAndASunBelowTheHorizontalIsUnattenuated) {
    // The horizon is at -19.8 degrees.
    runner_.parameters.sunDirection[1] = -0.2F;
    runner_.parameters.moonSize = 0;
    const SkySample sample = samplePosition(4e5F, {0, 4e5F, 1e5F});
    EXPECT_LT(sample.sky.b, 1e-4F);
    EXPECT_GT(sample.transmittance.b, 0.9999F);
    const runtime::SkylumeSkyConstants constants = runner_.readConstants();
    EXPECT_LT(computeRelativeError(constants.lightColor / constants.lightColor.g, {0.94F, 1, 1.13F}), 1e-3F);
    EXPECT_LT(constants.lightColor.g, 10) << "the exposure is that of a day";
}

TEST_F(Altitude, LimbFollowsAClimbThroughTheTopOfTheAtmosphere) {
    SkyRunner animated({.quality = SKYLUME_QUALITY_PREVIEW, .skipLighting = true});
    animated.parameters = runner_.parameters;
    for (int frame = 0; frame <= 125; ++frame) {
        const float altitude = 9.2e4F + 100 * static_cast<float>(frame);
        animated.view.position[1] = altitude;
        animated.updateSky();
        if (frame >= 50 && frame % 25 == 0) {
            // A ray whose lowest point is 20 km above the ground.
            const float cosElevation = 6380e3F / (6360e3F + altitude);
            const glm::vec3 position(0, altitude - 1e6F * std::sqrt(1 - cosElevation * cosElevation),
                                     1e6F * cosElevation);
            EXPECT_LT(computeRelativeError(animated.samplePositions({position})[0].sky,
                                           samplePosition(altitude, position).sky),
                      0.05F)
                << altitude;
        }
    }
}

}  // namespace
}  // namespace skylume::test
