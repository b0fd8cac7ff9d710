#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

#include "sky_runner.hpp"

namespace skylume::test {
namespace {

glm::vec3 makeSkyDirection(double azimuthDegrees, double elevationDegrees) {
    const double azimuth = glm::radians(azimuthDegrees);
    const double elevation = glm::radians(elevationDegrees);
    return glm::dvec3(std::sin(azimuth) * std::cos(elevation), std::sin(elevation),
                      std::cos(azimuth) * std::cos(elevation));
}

/// A cloudless sky whose camera is at the origin.
class GroundRunner : public SkyRunner {
public:
    explicit GroundRunner(float altitude, bool isStill = true)
        : SkyRunner({.world = {.originAltitude = altitude},
                     .quality = SKYLUME_QUALITY_PREVIEW,
                     .isStill = isStill,
                     .skipLighting = true}) {
        parameters.weather.cirrus = parameters.weather.clouds[SKYLUME_CLOUD_CUMULUS].coverage = 0;
    }

    void setSunElevation(double degrees) {
        std::copy_n(glm::value_ptr(makeSkyDirection(0, degrees)), 3, parameters.sunDirection);
    }

    glm::vec3 sampleSky(double azimuth, double elevation) {
        return samplePositions({makeSkyDirection(azimuth, elevation)})[0].sky;
    }

    /// The mean radiance at `elevation`, from `minAzimuth` to `maxAzimuth`.
    glm::vec3 averageOverAzimuth(double elevation, double minAzimuth, double maxAzimuth) {
        return averageSky([&](int index) {
            return makeSkyDirection(std::lerp(minAzimuth, maxAzimuth, index / 255.0), elevation);
        });
    }

    /// Irradiance / pi on the ground, from the displayed sky and the key light.
    glm::vec3 measureIrradiance() {
        const runtime::SkylumeSkyConstants constants = readConstants();
        return constants.lightColor * std::max(constants.lightDirection.y, 0.0F) + averageSky([](int index) {
                   return makeSkyDirection(137.508 * index,
                                           glm::degrees(std::asin(std::sqrt((index + 0.5) / 256))));
               });
    }

    float getSunVisibility() {
        const runtime::SkylumeSkyConstants constants = readConstants();
        return constants.discs[constants.lightDirection == constants.sunDirection ? 0 : 1].visibility;
    }

private:
    template <typename Function>
    glm::vec3 averageSky(Function getDirection) {
        std::vector<glm::vec3> directions(256);
        std::ranges::generate(directions, [&, index = 0]() mutable { return getDirection(index++); });
        glm::vec3 sum(0);
        for (const SkySample& sample : samplePositions(directions)) {
            sum += sample.sky;
        }
        return sum / 256.0F;
    }
};

double computeHorizonElevation(double altitude) {
    return -glm::degrees(std::acos(6360e3 / (6360e3 + altitude)));
}

TEST(Terrain, HorizonDipsWithAltitude) {
    GroundRunner runner(0);
    for (const double altitude : {2.0, 10e3, 400e3, 36000e3}) {
        runner.view.position[1] = altitude;
        for (const auto& [offset, expected] : {std::pair(-1.0, 0.0), {1.0, 1.0}}) {
            runner.setSunElevation(computeHorizonElevation(altitude) + offset);
            runner.convergeSky();
            EXPECT_NEAR(runner.getSunVisibility(), expected, 0.02) << altitude << ' ' << offset;
        }
    }
}

TEST(Terrain, HorizonFollowsTheCameraBetweenKeyframes) {
    GroundRunner runner(2, false);
    runner.setSunElevation(computeHorizonElevation(102));
    runner.updateSky();
    EXPECT_LT(runner.getSunVisibility(), 0.2F);
    runner.view.position[1] = 100;
    runner.updateSky();
    EXPECT_NEAR(runner.getSunVisibility(), 0.5F, 0.1F);
}

TEST(Terrain, RayMarchInStepsMatchesUninterruptedOne) {
    GroundRunner runner(500, false);
    runner.parameters.mountains = 1;
    runner.updateSky();
    const auto sampleSlope = [&runner] { return runner.averageOverAzimuth(-3, 0, 20); };
    const glm::vec3 initial = sampleSlope();
    runner.view.position[1] = 90;
    for (int frame = 0; frame < 300; ++frame) {
        runner.updateSky();
    }
    const glm::vec3 actual = sampleSlope();
    runner.parameters.seed += 1;  // Discards the cached ray march.
    runner.convergeSky();
    runner.parameters.seed -= 1;
    runner.convergeSky();
    EXPECT_LT(computeRelativeError(actual, sampleSlope()), 1e-3F);
    EXPECT_GT(computeRelativeError(initial, sampleSlope()), 0.01F);
}

TEST(Terrain, PlainIsLambertianWithTheGroundAlbedo) {
    GroundRunner runner(2);
    runner.parameters.terrain = false;
    runner.parameters.mountains = 1;
    const glm::vec3 albedo = glm::make_vec3(runner.parameters.groundAlbedo);
    for (const auto& [sunElevation, tolerance] : {std::pair(50.0, 0.03F), {10.0, 0.06F}, {-4.0, 0.12F}}) {
        runner.setSunElevation(sunElevation);
        runner.convergeSky();
        const glm::vec3 nadir = runner.sampleSky(0, -90);
        EXPECT_LT(computeRelativeError(nadir, albedo * runner.measureIrradiance()), tolerance)
            << sunElevation;
        EXPECT_LT(computeRelativeError(runner.sampleSky(130, -20), nadir), 0.01F) << sunElevation;
    }
}

TEST(Terrain, LandIsNotBlackInTwilight) {
    GroundRunner runner(500);
    runner.parameters.mountains = 1;
    runner.setSunElevation(-4);
    runner.convergeSky();
    const float reflectance = runner.averageOverAzimuth(-30, 0, 360).g / runner.measureIrradiance().g;
    EXPECT_GT(reflectance, 0.12F);
    EXPECT_LT(reflectance, 0.3F);
}

TEST(Sea, CalmWaterHasTheFresnelReflectance) {
    GroundRunner runner(5);
    runner.parameters.terrain = false;
    runner.parameters.sea = true;
    runner.parameters.waves = 0;
    runner.setSunElevation(-2);
    runner.convergeSky();
    // The Fresnel equations for an index of 1.333. Water scatters almost no red light back.
    for (const auto& [elevation, expected] : {std::pair(80.0, 0.0204F), {20.0, 0.133F}, {10.0, 0.348F}}) {
        const float reflectance = runner.averageOverAzimuth(-elevation, 60, 300).r /
                                  runner.averageOverAzimuth(elevation, 60, 300).r;
        EXPECT_NEAR(reflectance / expected, 1, 0.15F) << elevation;
    }
}

TEST(Sea, WavesSpreadTheGlitter) {
    GroundRunner runner(500);
    runner.parameters.terrain = false;
    runner.parameters.sea = true;
    runner.setSunElevation(20);
    const auto measureGlitter = [&runner](float waves) {
        runner.parameters.waves = waves;
        runner.convergeSky();
        return glm::vec2(runner.averageOverAzimuth(-20, -2, 2).g, runner.averageOverAzimuth(-45, -2, 2).g) /
               runner.readConstants().lightColor.g;
    };
    const glm::vec2 calm = measureGlitter(0);
    const glm::vec2 rough = measureGlitter(1);
    // In the mirror direction, F / (4 meanSquareSlope cos(70 degrees)) with Cox and Munk's 0.07 at 13 m/s.
    EXPECT_NEAR(rough.x / (0.133F / (4 * 0.07F * 0.342F)), 1, 0.3F);
    EXPECT_GT(calm.x, 5 * rough.x);
    EXPECT_GT(rough.y, 5 * calm.y);
}

}  // namespace
}  // namespace skylume::test
