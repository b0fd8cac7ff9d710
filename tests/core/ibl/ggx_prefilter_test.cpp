#include <limits>

#include "core/ibl/synthetic_skies.hpp"
#include "skylume/resample.hpp"
#include "skylume/sky_io.hpp"
#include "support/files.hpp"

namespace skylume::test {
namespace {

void expectMatchesIntegral(const BakedLighting& baked, const SkySamples& sky, std::size_t sampleCount = 40) {
    ASSERT_EQ(baked.roughness.size(), 5U);
    for (std::uint32_t level = 1; level <= baked.roughness.size(); ++level) {
        const LevelError error = measureLevelError(baked, level, sky, sampleCount);
        EXPECT_LT(error.rms, 0.003) << "level " << level;
        EXPECT_LT(error.maxError, 0.02) << "level " << level;
        EXPECT_LT(error.energy, 0.002) << "level " << level;
    }
}

TEST(GgxPrefilter, MatchesTheIntegralOfAPanorama) {
    for (const RadianceFunction& radianceFunction : {makeSunnySky(), makeRoomSky(40), makeNightStreetSky()}) {
        const Image sky = makeSkyPanorama(radianceFunction);
        expectMatchesIntegral(bake(sky, {.size = 128}), collectSamples(sky));
    }
}

TEST(GgxPrefilter, MatchesTheIntegralOfACubeAtOddSizes) {
    const Cubemap sky = makeSkyCubemap(makeNightStreetSky(), 131);
    expectMatchesIntegral(bake(sky, {.size = 75}), collectSamples(sky));
}

TEST(GgxPrefilter, MatchesTheIntegralOfRealSkiesInFilamentsNarrowLobes) {
    SKIP_WITHOUT_REAL_SKIES();
    for (const char* name : {"pano/spiaggia_di_mondello_1k.hdr", "pano/courtyard.exr"}) {
        const Image sky = std::get<Image>(readSky(getRealSkyPath(name)).pixels);
        expectMatchesIntegral(bake(sky, {.levels = 5, .mapping = RoughnessMapping::quadratic}),
                              collectSamples(sky), 16);
    }
}

TEST(GgxPrefilter, PassesTheWhiteFurnaceTestAtAnyResolution) {
    const RadianceFunction white = [](glm::vec3) { return glm::vec3(1); };
    for (const BakedLighting& baked : {bake(makeSkyCubemap(white, 1), {.size = 32}),
                                       bake(makeSkyCubemap(white, 100), {.size = 32, .levels = 6}),
                                       bake(makeSkyPanorama(white, {6, 3}), {.size = 32}),
                                       bake(makeSkyPanorama(white, {333, 150}), {.size = 5})}) {
        ASSERT_GE(baked.roughness.size(), 2U);
        for (std::uint32_t level = 0; level <= baked.roughness.size(); ++level) {
            const SkySamples texels = collectLevelSamples(baked, level);
            ASSERT_GE(texels.size(), 6U);
            for (const SkySample& texel : texels) {
                ASSERT_LT(getMaxRelativeError(texel.radiance, glm::vec3(1)), 0.003F) << "level " << level;
            }
        }
        EXPECT_LT(getMaxRelativeError(toGlm(baked.hemisphere.ground), glm::vec3(1)), 0.001F);
        EXPECT_FALSE(baked.sun);
    }
}

TEST(GgxPrefilter, ImpulseResponseIsMonotonicAndConservesEnergy) {
    Cubemap sky = makeSkyCubemap([](glm::vec3) { return glm::vec3(1); });
    sky.face(Face::pz).setPixel(120, 37, {1e5F, 1e5F, 1e5F});
    const glm::dvec3 hotDirection = getTexelDirection(Face::pz, 120, 37, sky.size());
    const BakedLighting baked = bake(sky, {.size = 128});
    ASSERT_EQ(baked.roughness.size(), 5U);
    for (std::uint32_t level = 1; level <= baked.roughness.size(); ++level) {
        SkySamples texels = collectLevelSamples(baked, level);
        EXPECT_LT(getMaxRelativeError(computeMeanRadiance(texels), computeMeanRadiance(collectSamples(sky))),
                  0.002F)
            << level;
        // Radiance must not increase with the angle from the hot texel.
        std::ranges::sort(texels, std::greater(),
                          [&](const SkySample& texel) { return glm::dot(texel.direction, hotDirection); });
        double minRadiance = texels.front().radiance.g;
        for (const SkySample& texel : texels) {
            ASSERT_LT(texel.radiance.g, 1.004 * minRadiance) << "level " << level;
            minRadiance = std::min(minRadiance, texel.radiance.g);
        }
    }
}

TEST(GgxPrefilter, LeavesNoSeamInASmoothSky) {
    const auto evaluateLinearSky = [](glm::vec3 d) { return 1.0F + 0.8F * d; };
    const BakedLighting baked = bake(makeSkyCubemap(evaluateLinearSky, 64), {.size = 64});
    ASSERT_EQ(baked.roughness.size(), 5U);
    // A symmetric lobe only scales the gradient of a linear sky, so a seam is a deviation from linearity.
    for (std::uint32_t level = 1; level <= baked.roughness.size(); ++level) {
        const SkySamples texels = collectLevelSamples(baked, level);
        ASSERT_GE(texels.size(), 6U * 4 * 4);
        const double slope = (texels[0].radiance.r - 1) / texels[0].direction.x;
        for (const SkySample& texel : texels) {
            ASSERT_LT(glm::distance(texel.radiance, 1.0 + slope * texel.direction), 0.005)
                << "level " << level;
        }
    }
}

TEST(GgxPrefilter, YawIsEquivalentToRotatingTheSky) {
    const Cubemap sky = makeSkyCubemap(makeSunnySky());
    const BakedLighting rotated = bake(sky, {.size = 32, .yaw = 90});
    const BakedLighting expected = bake(toCubemap(sky, {.yaw = 90}), {.size = 32});
    ASSERT_EQ(rotated.roughness.size(), 4U);
    for (std::uint32_t level = 0; level <= rotated.roughness.size(); ++level) {
        const SkySamples actualTexels = collectLevelSamples(rotated, level);
        const SkySamples expectedTexels = collectLevelSamples(expected, level);
        ASSERT_GE(actualTexels.size(), 6U * 4 * 4);
        ASSERT_EQ(actualTexels.size(), expectedTexels.size());
        for (std::size_t i = 0; i < actualTexels.size(); ++i) {
            ASSERT_LT(getMaxRelativeError(actualTexels[i].radiance, expectedTexels[i].radiance), 0.005F)
                << "level " << level;
        }
    }
    EXPECT_NEAR(rotated.sh[3].r, expected.sh[3].r, 0.01F);
    EXPECT_LT(getAngleDegrees(toGlm(rotated.sun.value().direction), makeDirection(130, 35)), 0.2F);
}

TEST(GgxPrefilter, BakesABlackSkyToBlack) {
    const BakedLighting baked =
        bake(makeSkyCubemap([](glm::vec3) { return glm::vec3(0); }, 64), {.size = 16});
    EXPECT_EQ(computeMeanRadiance(collectSamples(baked.specular, 1)), glm::dvec3(0));
    EXPECT_EQ(baked.sh, (std::array<Rgb, 9>{}));
    EXPECT_FALSE(baked.sun);
}

TEST(GgxPrefilter, MapsLevelsToRoughness) {
    EXPECT_EQ(levelRoughness({}), (std::vector{0.0F, 0.2F, 0.4F, 0.6F, 0.8F, 1.0F}));
    EXPECT_EQ(levelRoughness({.size = 1}), std::vector{0.0F});
    const std::vector<float> levels = levelRoughness({.levels = 5, .mapping = RoughnessMapping::quadratic});
    ASSERT_EQ(levels.size(), 5U);
    for (std::size_t level = 0; level < levels.size(); ++level) {
        EXPECT_NEAR(4 * levels[level] * (2 - levels[level]), static_cast<float>(level), 1e-5F);
    }
}

TEST(GgxPrefilter, RejectsInvalidOptionsAndNonFiniteRadiance) {
    Cubemap sky = makeSkyCubemap(evaluateClearSky, 64);
    EXPECT_CONTAINS(captureErrorMessage([&] { return bake(sky, {.size = 4096}); }), "limit of 1 to 2048");
    EXPECT_CONTAINS(captureErrorMessage([&] { return bake(sky, {.size = 16, .levels = 6}); }),
                    "1 to 5 levels");
    sky.face(Face::nx).setPixel(3, 3, {std::numeric_limits<float>::quiet_NaN(), 0, 0});
    EXPECT_CONTAINS(captureErrorMessage([&] { return bake(sky, {.size = 16}); }), "not finite");
}

}  // namespace
}  // namespace skylume::test
