#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <iostream>
#include <numbers>
#include <span>
#include <vector>

#include "base/parallel.hpp"
#include "core/cubemap/sampler.hpp"
#include "render/sky/path_tracer.hpp"
#include "render/sky/sky_fixtures.hpp"

namespace skylume::test {
namespace {

constexpr std::uint32_t comparedFaceSize = 128;
constexpr std::array groundLevelElevations{0.5F, 1.5F, 6.0F, 15.0F, 30.0F, 50.0F, 80.0F};

ReferenceSky makeReferenceSky(const Scene& scene) {
    return {toGlm(*scene.sun.direction), toGlm(scene.sky.groundAlbedo), scene.sky.haze,
            scene.sky.altitude / 1000};
}

/// At the top of the atmosphere: 128,000 lux, white-balanced and pre-exposed.
glm::vec3 computeSunIntensity(const Scene& scene) {
    return glm::vec3(0.94F, 1, 1.13F) * 128000.0F / std::numbers::pi_v<float> *
           computeEphemeris(getSkyParameters(scene)).exposure;
}

/// The centre of the texel that contains `direction`, so that the cubemap's filter adds no error.
glm::vec3 snapToTexelCenter(glm::vec3 direction) {
    const float halfSize = comparedFaceSize / 2.0F;
    const glm::vec3 magnitude = glm::abs(direction);
    const glm::vec3 position = direction / std::max({magnitude.x, magnitude.y, magnitude.z});
    return glm::normalize(glm::mix((glm::floor(position * halfSize) + 0.5F) / halfSize, position,
                                   glm::equal(glm::abs(position), glm::vec3(1))));
}

struct RelativeError {
    double rms = 0;
    double max = 0;
};

/// Over all channels, at `elevations` and 5 azimuths relative to the sun. SKYLUME_TEST_FULL_SIZE traces 10
/// times as many paths.
RelativeError measureError(const ReferenceSky& reference, Scene scene, std::span<const float> elevations,
                           int pathCount) {
    pathCount *= std::getenv("SKYLUME_TEST_FULL_SIZE") != nullptr ? 10 : 1;
    scene.sky.discs = false;
    scene.sky.moonSize = 0;
    const auto cube = getSharedEnvironmentCache().getCubemap(scene, comparedFaceSize);
    const glm::dvec3 sunIntensity = computeSunIntensity(scene);
    std::vector<glm::vec3> directions;
    for (const float elevation : elevations) {
        for (const float relativeAzimuth : {0.0F, 8.0F, 45.0F, 100.0F, 175.0F}) {
            directions.push_back(snapToTexelCenter(makeSkyDirection(20 + relativeAzimuth, elevation)));
        }
    }
    std::vector<glm::dvec3> errors(directions.size());
    parallelFor(directions.size(), 1, [&](std::size_t begin, std::size_t end) {
        for (std::size_t i = begin; i < end; ++i) {
            // Paths near the horizon have the highest variance.
            const int scaledPathCount = std::abs(directions[i].y) < 0.15F ? 4 * pathCount : pathCount;
            const glm::dvec3 expected =
                sunIntensity * reference.traceRadiance(directions[i], scaledPathCount);
            errors[i] = glm::abs(glm::dvec3(sampleCubemap(*cube, directions[i])) / expected - 1.0);
        }
    });
    RelativeError result;
    for (const glm::dvec3& error : errors) {
        result.rms += glm::dot(error, error) / static_cast<double>(3 * errors.size());
        result.max = std::max({result.max, error.r, error.g, error.b});
    }
    result.rms = std::sqrt(result.rms);
    std::cout << 100 * result.rms << "% RMS, at most " << 100 * result.max << "%\n";
    return result;
}

class ClearSky : public testing::TestWithParam<float> {};

TEST_P(ClearSky, RadianceMatchesPathTracer) {
    const Scene scene = makeClearSkyScene(GetParam());
    const RelativeError error = measureError(makeReferenceSky(scene), scene, groundLevelElevations, 1000);
    EXPECT_LT(error.rms, 0.02);
    EXPECT_LT(error.max, 0.06);
}

TEST_P(ClearSky, SunTransmittanceMatchesPathTracer) {
    const Scene scene = makeClearSkyScene(GetParam());
    const SunLight sun =
        getSharedEnvironmentCache().prepareEnvironment(scene, {SkyQuality::preview}).lighting.sun.value();
    const glm::vec3 expected =
        computeSunIntensity(scene) * glm::vec3(makeReferenceSky(scene).computeSunTransmittance());
    const glm::vec3 actual = toGlm(sun.color) * sun.intensity;
    for (int channel = 0; channel < 3; ++channel) {
        EXPECT_NEAR(actual[channel] / expected[channel], 1, 0.03);
    }
}

INSTANTIATE_TEST_SUITE_P(SunElevation, ClearSky, testing::Values(60.0F, 10.0F, 2.0F));

TEST(ClearSkyReference, DetectsWrongAerosolDensity) {
    const Scene scene = makeClearSkyScene(60);
    ReferenceSky wrongReference = makeReferenceSky(scene);
    wrongReference.aerosolScale = 1.5;
    EXPECT_GT(measureError(wrongReference, scene, groundLevelElevations, 50).rms, 0.05);
}

TEST(ClearSkyReference, MatchesTwilight) {
    const Scene scene = makeClearSkyScene(-4);
    EXPECT_LT(
        measureError(makeReferenceSky(scene), scene, std::span(groundLevelElevations).subspan(2), 1500).rms,
        0.1);
}

TEST(ClearSkyReference, MatchesOrbit) {
    Scene scene = makeClearSkyScene(30);
    scene.sky.altitude = 4e5F;
    scene.sky.terrain = false;
    // The horizon is at -19.8 degrees, and the limb is above it.
    constexpr std::array elevations{-19.0F, -25.0F, -45.0F, -80.0F};
    EXPECT_LT(measureError(makeReferenceSky(scene), scene, elevations, 400).rms, 0.05);
}

TEST(ClearSkyReference, MatchesMars) {
    Scene scene = makeClearSkyScene(30);
    scene.sky.atmosphere = {.rayleigh = Rgb{1e-4F, 2e-4F, 5e-4F},
                            .mie = Rgb{0.046F, 0.045F, 0.044F},
                            .mieAlbedo = Rgb{0.95F, 0.84F, 0.72F},
                            .mieAnisotropy = Rgb{0.6F, 0.68F, 0.77F},
                            .ozone = Rgb{0, 0, 0},
                            .rayleighHeight = 11000,
                            .mieHeight = 11000,
                            .planetRadius = 3390e3F};
    const Atmosphere& atmosphere = scene.sky.atmosphere;
    ReferenceSky reference = makeReferenceSky(scene);
    reference.rayleighScattering = toGlm(*atmosphere.rayleigh);
    reference.mieExtinction = toGlm(*atmosphere.mie);
    reference.mieAlbedo = toGlm(*atmosphere.mieAlbedo);
    reference.mieAnisotropy = toGlm(*atmosphere.mieAnisotropy);
    reference.ozoneAbsorption = glm::dvec3(0);
    reference.rayleighScaleHeight = reference.mieScaleHeight = 11;
    reference.planetRadius = 3390;
    EXPECT_LT(measureError(reference, scene, groundLevelElevations, 200).rms, 0.1);
}

}  // namespace
}  // namespace skylume::test
