#include "base/rotation.hpp"

#include <limits>

#include "core/cubemap/sampler.hpp"
#include "skylume/bake.hpp"
#include "skylume/resample.hpp"
#include "support/skies.hpp"

namespace skylume::test {
namespace {

TEST(Rotation, AppliesRollThenPitchThenYaw) {
    EXPECT_EQ(SkyRotation{.yaw = 90}.toMatrix() * glm::vec3(0, 0, 1), glm::vec3(1, 0, 0));
    EXPECT_EQ(SkyRotation{.pitch = 90}.toMatrix() * glm::vec3(0, 0, 1), glm::vec3(0, 1, 0));
    EXPECT_EQ(SkyRotation{.roll = 90}.toMatrix() * glm::vec3(0, 1, 0), glm::vec3(1, 0, 0));
    EXPECT_EQ((SkyRotation{90, 90, 90}.toMatrix() * glm::vec3(1, 0, 0)), glm::vec3(1, 0, 0));
    EXPECT_CONTAINS(captureErrorMessage([] {
                        return toCubemap(makeCubemap(2), {.roll = std::numeric_limits<float>::infinity()});
                    }),
                    "roll must be a finite number");
}

TEST(Rotation, CompositionMatchesTheMatrixProduct) {
    const std::vector<SkyRotation> rotations{{}, {30}, {0, 90}, {0, -90, 10}, {90, 0, 180}, {-100, 20, 33}};
    for (const SkyRotation first : rotations) {
        for (const SkyRotation second : rotations) {
            const glm::mat3 error =
                composeRotations(first, second).toMatrix() - second.toMatrix() * first.toMatrix();
            EXPECT_LT(glm::length(error[0]) + glm::length(error[1]), 1e-5F);
        }
    }
    EXPECT_TRUE(composeRotations({90, 90}, {0, 90, -90}).isCubeSymmetry());
    EXPECT_TRUE(composeRotations({0, 12.3F}, {0, -12.3F}).isIdentity());
}

TEST(Rotation, EveryConversionRotatesTheSky) {
    const Cubemap cube = makeCubemap(64, PixelFormat::rgba32f);
    const Image panorama = toPanorama(cube);
    for (const SkyRotation rotation : {SkyRotation{0, 90}, {0, 180}, {0, 0, -7}, {40, 25, 110}}) {
        const ResampleOptions options = withRotation(ResampleOptions{.size = 48}, rotation);
        for (const Cubemap& rotated :
             {toCubemap(cube, options), toCubemap(panorama, options), toCubemap(toPanorama(cube, options)),
              toCubemap(toPanorama(panorama, options))}) {
            float maxError = 0;
            for (std::uint32_t i = 0; i < 6 * 31 * 31; ++i) {
                const glm::vec3 direction =
                    getTexelDirection(allFaces.at(i / 31 / 31), i % 31, i / 31 % 31, 31);
                const float error = glm::distance(sampleCubemap(rotated, rotation.toMatrix() * direction),
                                                  toGlm(computeWavePattern(direction)));
                maxError = error <= maxError ? maxError : error;
            }
            EXPECT_LT(maxError, 0.04F) << rotation.pitch << ' ' << rotation.roll;
        }
    }
}

TEST(Rotation, QuarterTurnsOfACubemapAreLossless) {
    Cubemap cube = makeCubemap(8);
    addMips(cube);
    const Cubemap pitched = toCubemap(cube, {.pitch = 90});
    EXPECT_TRUE(haveSamePixels(pitched.face(Face::py, 1), cube.face(Face::pz, 1)));
    EXPECT_TRUE(haveSameFaces(toCubemap(pitched, {.pitch = -90}), cube));
}

TEST(Rotation, BakedSunAndHarmonicsRotateWithTheSky) {
    const glm::vec3 sun = glm::normalize(glm::vec3(0.3F, 0.5F, 0.8F));
    const Cubemap sky = makeCubemap(64, PixelFormat::rgba32f, [&](glm::vec3 direction) {
        return toRgba(glm::vec3(glm::dot(direction, sun) > 0.9995F ? 5000 : 1));
    });
    const SkyRotation rotation{20, 70, -35};
    const BakedLighting baked = bake(sky, withRotation(BakeOptions{.size = 4}, rotation));
    const glm::vec3 expected = rotation.toMatrix() * sun;
    EXPECT_LT(glm::distance(toGlm(baked.sun.value().direction), expected), 0.01F);
    EXPECT_LT(glm::distance(glm::normalize(glm::vec3(baked.sh[3].g, baked.sh[1].g, baked.sh[2].g)), expected),
              0.01F);
}

}  // namespace
}  // namespace skylume::test
