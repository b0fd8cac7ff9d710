#include <gtest/gtest.h>

#include <algorithm>
#include <glm/trigonometric.hpp>
#include <numbers>
#include <optional>

#include "sky_runner.hpp"

namespace skylume::test {
namespace {

constexpr double j2000Time = 946728000;

/// A clear sky without terrain.
class CelestialSky : public SkyRunner {
public:
    explicit CelestialSky(bool hasPhysicalUnits, float altitude = 0)
        : SkyRunner({.world = {.originAltitude = altitude, .physicalUnits = hasPhysicalUnits},
                     .quality = SKYLUME_QUALITY_PREVIEW,
                     .isStill = true,
                     .skipLighting = true}) {
        parameters.weather.cirrus = parameters.weather.clouds[SKYLUME_CLOUD_CUMULUS].coverage = 0;
        parameters.terrain = false;
    }

    /// Puts a right ascension and declination of the date in the zenith of a moonless night.
    void aimAtStar(double time, double rightAscension, double declination) {
        parameters.time = time;
        parameters.latitude = declination;
        parameters.longitude = rightAscension - 280.46061837 - 360.98564736629 * (time - j2000Time) / 86400;
        parameters.sunDirection[1] = -1;
        parameters.moonSize = 0;
        convergeSky();
    }

    struct Source {
        glm::vec3 illuminance{0};
        glm::vec2 centroid{0};  ///< In radians.
    };

    /// Sums 16x16 pixels around `direction`, minus the darkest.
    Source measureSource(glm::vec3 direction) {
        const glm::vec3 right = glm::normalize(glm::cross(direction, {0, 0, 1}));
        const auto getOffset = [this](int index) {
            return (glm::vec2(index % 16, index / 16) - 7.5F) * view.pixelAngle;
        };
        std::vector<glm::vec3> rays(256);
        for (int i = 0; i < 256; ++i) {
            rays[i] = direction + getOffset(i).x * right + getOffset(i).y * glm::cross(direction, right);
        }
        const std::vector<SkySample> samples = samplePositions(rays);
        const glm::vec3 background =
            std::ranges::min(samples, {}, [](const SkySample& s) { return s.sky.g; }).sky;
        Source source;
        for (int i = 0; i < 256; ++i) {
            const glm::vec3 illuminance = (samples[i].sky - background) * view.pixelAngle * view.pixelAngle;
            source.illuminance += illuminance;
            source.centroid += illuminance.g * getOffset(i);
        }
        source.centroid /= source.illuminance.g;
        return source;
    }
};

TEST(Stars, HaveTheirPublishedPositionsMagnitudesAndColors) {
    struct Star {
        double time, rightAscension, declination;
        float magnitude;
        bool isRed;
    };
    const std::array<Star, 5> stars{{
        {j2000Time, 279.2347, 38.7837, 0.03F, false},    // Vega
        {j2000Time, 101.2872, -16.7161, -1.46F, false},  // Sirius
        {j2000Time, 213.9153, 19.1824, -0.05F, true},    // Arcturus
        {j2000Time, 24.4285, -57.2368, 0.46F, false},    // Achernar
        // Theta Persei, precessed by 0.35 degrees: Meeus, "Astronomical Algorithms", example 21.b.
        {skylumeComputeTime(2028, 11, 13, 4.56), 41.5472, 49.3485, 4.11F, false},
    }};
    CelestialSky sky(true);
    sky.view.pixelAngle = 1e-4F;
    std::optional<glm::vec3> vega;
    for (const Star& star : stars) {
        sky.aimAtStar(star.time, star.rightAscension, star.declination);
        const auto [illuminance, centroid] = sky.measureSource({0, 1, 0});
        vega = vega.value_or(illuminance);
        EXPECT_LT(glm::degrees(glm::length(centroid)), 0.01F) << star.rightAscension;
        EXPECT_NEAR(0.03F - 2.5F * std::log10(illuminance.g / vega->g), star.magnitude, 0.06F);
        EXPECT_EQ(illuminance.r / illuminance.b > 2 * vega->r / vega->b, star.isRed) << star.rightAscension;
    }
}

TEST(Stars, KeepTheirEnergyAtAnyZoomAndSubpixelPosition) {
    CelestialSky sky(true);
    std::optional<float> expected;
    for (const float pixelAngle : {2e-5F, 1e-3F}) {
        sky.view.pixelAngle = pixelAngle;
        sky.aimAtStar(j2000Time, 101.2872, -16.7161);
        for (const float shift : {0.0F, 0.25F, 0.5F}) {
            const float illuminance =
                sky.measureSource({shift * pixelAngle, 1, shift * pixelAngle}).illuminance.g;
            expected = expected.value_or(illuminance);
            EXPECT_NEAR(illuminance / *expected, 1, 0.03F) << pixelAngle << ' ' << shift;
        }
    }
}

TEST(Stars, KeepTheirEnergyInASmallCubemap) {
    CelestialSky sky(false, 4e7F);  // The planet is small, and the airglow uniform.
    // The faintest texel around the galactic pole is the background.
    sky.aimAtStar(j2000Time, 192.86, 27.13);
    float background = 1;
    const auto measureMean = [&](std::uint32_t faceSize) {
        const Cubemap cubemap = sky.renderCubemap(faceSize);
        double sum = 0;
        for (const Face face : {Face::px, Face::nx, Face::py, Face::pz, Face::nz}) {
            for (std::uint32_t i = 0; i < faceSize * faceSize; ++i) {
                const float value = cubemap.face(face).pixel(i % faceSize, i / faceSize).g;
                sum += value;
                background = std::min(background, value);
            }
        }
        return sum / (5.0 * faceSize * faceSize);
    };
    const double fine = measureMean(256);
    const double coarse = measureMean(32);
    EXPECT_NEAR((coarse - background) / (fine - background), 1, 0.04);
}

TEST(Moon, DiscHoldsTheEnergyOfItsLightInEveryPhase) {
    CelestialSky sky(true, 4e5F);  // In orbit, where the sky is black by day too.
    sky.parameters.fullMoon = false;
    sky.parameters.latitude = 0;
    for (const int day : {3, 6, 8, 10, 13, 15, 20, 21, 23, 26, 28, 30}) {
        // The moon is near the zenith at these longitudes. It was full on the 3rd.
        sky.parameters.time = skylumeComputeTime(2026, 1, day, 12);
        sky.parameters.longitude = 180 + 12.2 * (day - 3);
        sky.view.pixelAngle = 0.0007F;
        sky.convergeSky();
        const runtime::SkylumeSkyConstants constants = sky.readConstants();
        const runtime::SkylumeDisc& disc = constants.discs[constants.moon.isKeyLight > 0 ? 0 : 1];
        const float ratio = sky.measureSource(disc.direction).illuminance.g /
                            (std::numbers::pi_v<float> * disc.intensity.g * constants.outputScale);
        EXPECT_NEAR(ratio, 1, 0.06F) << day;
    }
}

TEST(Moon, ShowsItsMariaAtNightExposure) {
    CelestialSky sky(false);
    // In the north at an elevation of 45 degrees, with its north up and its east towards +X.
    std::ranges::copy(std::array{0.0F, -1.0F, -1.0F}, sky.parameters.sunDirection);
    sky.parameters.fullMoon = true;
    sky.view.pixelAngle = 5e-5F;
    for (const float size : {1.0F, 8.0F}) {
        sky.parameters.moonSize = size;
        sky.convergeSky();
        const auto sampleSurface = [&](float latitude, float longitude) {
            const float radius = size * glm::radians(0.259F);
            const float east = radius * std::cos(glm::radians(latitude)) * std::sin(glm::radians(longitude));
            const float north = radius * std::sin(glm::radians(latitude));
            return sky.samplePositions({{std::numbers::sqrt2_v<float> * east, 1 + north, 1 - north}})[0]
                .sky.g;
        };
        const float highlands = sampleSurface(-25, 15);
        EXPECT_GT(highlands, 0.6F);
        EXPECT_LT(highlands, 1.6F);
        EXPECT_LT(sampleSurface(16.5F, 59), 0.6F * highlands) << "Mare Crisium";
        EXPECT_LT(sampleSurface(-24.5F, -39), 0.6F * highlands) << "Mare Humorum";
        EXPECT_GT(sampleSurface(-43.3F, -11.2F), 1.2F * highlands) << "Tycho";
    }
    sky.parameters.moonSize = 0;
    sky.convergeSky();
    EXPECT_EQ(sky.readConstants().lightColor, glm::vec3(0));
    EXPECT_LT(sky.samplePositions({{0, 1, 1}})[0].sky.g, 0.2F);
}

TEST(Moon, HidesTheStarsBehindIt) {
    CelestialSky sky(true);
    sky.view.pixelAngle = 1e-4F;
    sky.aimAtStar(j2000Time, 101.2872, -16.7161);
    const float visibleRadiance = sky.samplePositions({{0, 1, 0}})[0].sky.g;
    // A full moon in the zenith, which a sun without light leaves black.
    sky.parameters.fullMoon = true;
    sky.parameters.moonSize = 1;
    std::ranges::fill(sky.parameters.atmosphere.sunColor, 0.0F);
    sky.convergeSky();
    EXPECT_LT(sky.samplePositions({{0, 1, 0}})[0].sky.g, 1e-3F * visibleRadiance);
}

}  // namespace
}  // namespace skylume::test
