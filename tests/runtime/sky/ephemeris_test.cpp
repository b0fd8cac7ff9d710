#include <gtest/gtest.h>

#include <glm/gtc/type_ptr.hpp>
#include <glm/trigonometric.hpp>
#include <iostream>
#include <numbers>

#include "base/math.hpp"
#include "runtime/sky/ephemeris.hpp"
#include "skylume/runtime.h"

namespace skylume::test {
namespace {

SkylumeEphemeris computeEphemeris(double time, double latitude, double longitude, SkylumeWorld world = {}) {
    SkylumeSkyParameters parameters = skylumeGetDefaultSkyParameters();
    parameters.time = time;
    parameters.latitude = latitude;
    parameters.longitude = longitude;
    SkylumeEphemeris ephemeris{};
    EXPECT_EQ(skylumeComputeEphemeris(&parameters, &world, nullptr, &ephemeris), SKYLUME_SUCCESS);
    return ephemeris;
}

float computeAngleDegrees(const float* a, glm::vec3 b) {
    return glm::degrees(2 * std::asin(glm::distance(glm::make_vec3(a), b) / 2));
}

// Reda and Andreas, "Solar Position Algorithm for Solar Radiation Applications", NREL/TP-560-34302.
TEST(Ephemeris, SunMatchesNrelExample) {
    const double time = skylumeComputeTime(2003, 10, 17, 12 + 30 / 60.0 + 30 / 3600.0 + 7);
    const float zenithAngle = glm::radians(50.11162F);
    const float error =
        computeAngleDegrees(computeEphemeris(time, 39.742476, -105.1786).sunDirection,
                            rotateAboutY({0, std::cos(zenithAngle), std::sin(zenithAngle)}, 194.34024F));
    std::cout << "sun position: " << error << " degrees off\n";
    EXPECT_LT(error, 0.1F);
}

TEST(Ephemeris, MoonEclipsesSunInDallasIn2024) {
    const SkylumeEphemeris ephemeris =
        computeEphemeris(skylumeComputeTime(2024, 4, 8, 18 + 42.5 / 60), 32.78, -96.8);
    EXPECT_LT(computeAngleDegrees(ephemeris.sunDirection, glm::make_vec3(ephemeris.moonDirection)), 0.3F);
    EXPECT_LT(ephemeris.moonIlluminatedFraction, 1e-3F);
}

// Meeus, "Astronomical Algorithms", examples 47.a and 53.a. The mean over both poles is geocentric.
TEST(Ephemeris, MoonLibrationAndDistanceMatchMeeusExample) {
    glm::vec2 libration(0);
    float distance = 0;
    for (const double latitude : {-90.0, 90.0}) {
        const runtime::Ephemeris ephemeris =
            runtime::computeEphemeris(skylumeComputeTime(1992, 4, 12, 0), latitude, 0, 0);
        libration -= 0.5F * glm::vec2(glm::dot(ephemeris.moon, ephemeris.moonAxes[1]),
                                      glm::dot(ephemeris.moon, ephemeris.moonAxes[2]));
        distance += 0.5F * 6378.14F * ephemeris.moonDistance;
    }
    EXPECT_NEAR(glm::degrees(libration.x), -1.21F, 0.2F);
    EXPECT_NEAR(glm::degrees(libration.y), 4.19F, 0.2F);
    EXPECT_NEAR(distance, 368410, 1000);
}

TEST(Ephemeris, SunRisesEastAndCulminatesNorthInSouthernHemisphere) {
    EXPECT_GT(computeEphemeris(skylumeComputeTime(2026, 3, 21, 6.2), 45, 0).sunDirection[0], 0.99F);
    EXPECT_GT(computeEphemeris(skylumeComputeTime(2026, 6, 21, 12), -35, 0).sunDirection[2], 0.8F);
}

TEST(Ephemeris, FollowsWorldAxes) {
    const double time = skylumeComputeTime(2026, 6, 21, 9);
    const glm::vec3 sun = glm::make_vec3(computeEphemeris(time, 45, 0).sunDirection);
    const auto computeSun = [time](SkylumeAxes axes) {
        return glm::make_vec3(computeEphemeris(time, 45, 0, {axes}).sunDirection);
    };
    EXPECT_EQ(computeSun(SKYLUME_AXES_RIGHT_HANDED_Y_UP), glm::vec3(sun.x, sun.y, -sun.z));
    EXPECT_EQ(computeSun(SKYLUME_AXES_RIGHT_HANDED_Z_UP), glm::vec3(sun.x, sun.z, sun.y));
    EXPECT_EQ(computeSun(SKYLUME_AXES_LEFT_HANDED_Z_UP), glm::vec3(sun.x, -sun.z, sun.y));
}

TEST(Ephemeris, IlluminanceIsPhysical) {
    const SkylumeEphemeris noon =
        computeEphemeris(skylumeComputeTime(2026, 6, 21, 12), 45, 0, {.physicalUnits = true});
    EXPECT_NEAR(noon.lightIlluminance, 103000, 8000);
    EXPECT_NEAR(std::numbers::pi_v<float> * computeLuminance(glm::make_vec3(noon.lightColor)),
                noon.lightIlluminance, 1);
    // The moon was full on 2026-01-03.
    EXPECT_NEAR(computeEphemeris(skylumeComputeTime(2026, 1, 3, 0), 45, 0).lightIlluminance, 0.2F, 0.08F);
    // At 20:00 the sun is still the key light, but has set.
    EXPECT_EQ(computeEphemeris(skylumeComputeTime(2026, 6, 21, 20), 45, 0).lightIlluminance, 0);
}

TEST(Ephemeris, TimeOfInvalidDateIsNan) {
    EXPECT_EQ(skylumeComputeTime(1970, 1, 2, 1), 90000);
    EXPECT_TRUE(std::isnan(skylumeComputeTime(2026, 2, 29, 0)));
    EXPECT_TRUE(std::isnan(skylumeComputeTime(2026, 257, 1, 0)));
}

}  // namespace
}  // namespace skylume::test
