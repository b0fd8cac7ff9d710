#include <gtest/gtest.h>

#include <random>

#include "core/ibl/synthetic_skies.hpp"

namespace skylume::test {
namespace {

/// Evaluates `sh` as `BakedLighting::sh` documents, without clamping.
glm::vec3 evaluateSh(const std::array<Rgb, 9>& sh, glm::vec3 n) {
    const std::array basis{0.282095F,
                           0.488603F * n.y,
                           0.488603F * n.z,
                           0.488603F * n.x,
                           1.092548F * n.x * n.y,
                           1.092548F * n.y * n.z,
                           0.315392F * (3 * n.z * n.z - 1),
                           1.092548F * n.x * n.z,
                           0.546274F * (n.x * n.x - n.y * n.y)};
    glm::vec3 sum(0);
    for (std::size_t i = 0; i < 9; ++i) {
        sum += basis[i] * toGlm(sh[i]);
    }
    return sum;
}

TEST(SphericalHarmonics, AreExactForABandLimitedSky) {
    const auto radianceFunction = [](glm::vec3 d) {
        return glm::vec3(2 + d.x + d.y * d.z, 2 - d.y + d.x * d.y + d.z * d.z,
                         2 + d.z + d.x * d.z - d.x * d.x);
    };
    const Cubemap sky = makeSkyCubemap(radianceFunction, 48);
    const SkySamples samples = collectSamples(sky);
    const BakedLighting baked = bake(sky, {.size = 1});
    for (const glm::vec3 normal :
         {makeDirection(10, 20), makeDirection(130, -50), makeDirection(-100, 5), makeDirection(-30, 80)}) {
        EXPECT_LT(getMaxRelativeError(evaluateSh(baked.sh, normal), integrateGgxLobe(samples, normal, 1)),
                  0.001F);
    }
}

TEST(SphericalHarmonics, AreNonNegativeAndPreserveTheMean) {
    std::mt19937 random(7);
    const auto drawUniform = [&](float low, float high) {
        return low + (high - low) * static_cast<float>(random() % 1000) / 1000;
    };
    const SkySamples normals = collectSamples(makeSkyCubemap(evaluateClearSky, 50));
    ASSERT_EQ(normals.size(), 6U * 50 * 50);
    for (int trial = 0; trial < 12; ++trial) {
        RadianceFunction radianceFunction = [&](glm::vec3 d) {
            return trial % 2 == 0 ? evaluateClearSky(d) : glm::vec3(0);
        };
        for (int light = 0; light <= trial % 3; ++light) {
            const float yaw = drawUniform(0, 360);
            radianceFunction = addDisc(radianceFunction, makeDirection(yaw, drawUniform(-90, 90)), 6,
                                       glm::vec3(1, 0.8F, 0.1F) * 1e5F);
        }
        const Cubemap sky = makeSkyCubemap(radianceFunction, 48);
        const BakedLighting baked = bake(sky, {.size = 1});
        EXPECT_LT(
            getMaxRelativeError(0.282095F * toGlm(baked.sh[0]), computeMeanRadiance(collectSamples(sky))),
            0.002F);
        for (const SkySample& normal : normals) {
            const glm::vec3 light = evaluateSh(baked.sh, normal.direction);
            ASSERT_GE(std::min({light.r, light.g, light.b}), 0) << "trial " << trial;
        }
    }
}

TEST(SphericalHarmonics, PreserveTheHueOfABlueSkyWithAWhiteSun) {
    const RadianceFunction blue = [](glm::vec3) { return glm::vec3(0.1F, 0.2F, 0.5F); };
    const BakedLighting baked =
        bake(makeSkyCubemap(addDisc(blue, testSunDirection, 2, glm::vec3(10000))), {.size = 1});
    const auto getChromaticity = [](glm::vec3 color) { return color / (color.r + color.g + color.b); };
    const SkySamples expected = collectSamples(baked.irradiance);
    ASSERT_EQ(expected.size(), 6U * 32 * 32);
    const auto getHue = [](glm::vec3 c) {
        return glm::degrees(std::atan2(1.732F * (c.b - c.g), c.g + c.b - 2 * c.r));
    };
    float meanError = 0;
    for (const SkySample& texel : expected) {
        const glm::vec3 light = evaluateSh(baked.sh, texel.direction);
        ASSERT_NEAR(getHue(light), getHue(texel.radiance), 1);
        meanError += glm::distance(getChromaticity(light), getChromaticity(texel.radiance)) /
                     static_cast<float>(expected.size());
    }
    // For scale, the sky's chromaticity is 0.37 from white.
    EXPECT_LT(meanError, 0.06F);
}

TEST(Hemisphere, RecoversTheColorsOfATwoColorSky) {
    const glm::vec3 above(0.3F, 0.5F, 1);
    const glm::vec3 below(0.3F, 0.2F, 0.1F);
    const Hemisphere fit =
        fitHemisphere(makeSkyCubemap([&](glm::vec3 d) { return d.y > 0 ? above : below; }));
    EXPECT_LT(getMaxRelativeError(toGlm(fit.sky), above), 0.002F);
    EXPECT_LT(getMaxRelativeError(toGlm(fit.ground), below), 0.002F);
}

TEST(Hemisphere, IsTheNonNegativeLeastSquaresFit) {
    const Cubemap sky =
        makeSkyCubemap(addDisc([](glm::vec3) { return glm::vec3(0); }, {0, 1, 0}, 4, glm::vec3(1000)));
    const Hemisphere fit = fitHemisphere(sky);
    EXPECT_EQ(fit.ground, Rgb{});
    double numerator = 0;
    double denominator = 0;
    for (const SkySample& texel : collectSamples(bake(sky, {.size = 1}).irradiance)) {
        const double skyWeight = 0.5 + 0.5 * texel.direction.y;
        numerator += texel.solidAngle * skyWeight * texel.radiance.g;
        denominator += texel.solidAngle * skyWeight * skyWeight;
    }
    EXPECT_NEAR(fit.sky.g * denominator / numerator, 1, 0.003);
}

}  // namespace
}  // namespace skylume::test
