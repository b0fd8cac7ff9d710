#include <gtest/gtest.h>

#include "core/cubemap/fill.hpp"
#include "render/sky/sky_fixtures.hpp"
#include "skylume/bake.hpp"
#include "skylume/sky_io.hpp"
#include "support/files.hpp"

namespace skylume::test {
namespace {

/// Blue upper and brown lower hemisphere, with a sun of `sunRadiance` at 30 degrees above +Z.
std::shared_ptr<const Cubemap> makeTwoToneSky(float sunRadiance = 0,
                                              PixelFormat format = PixelFormat::rgba32f) {
    auto cube = std::make_shared<Cubemap>(64, format);
    fillCubemap(*cube, [sunRadiance](glm::vec3 direction) {
        const float sun = computeAngleDegrees(direction, makeSkyDirection(0, 30)) < 1.5F ? sunRadiance : 0;
        return toRgba(sun + (direction.y > 0 ? glm::vec3(0.2F, 0.4F, 0.8F) : glm::vec3(0.2F, 0.1F, 0.05F)));
    });
    return cube;
}

class EnvironmentRules : public testing::Test {
protected:
    SceneLighting prepareLighting() {
        return cache.prepareEnvironment(scene, {SkyQuality::preview}).lighting;
    }

    EnvironmentCache cache{getSkyDevice(), {}};
    Scene scene;
};

TEST_F(EnvironmentRules, ClassicSkyHasDefaultSunAndNoToneMap) {
    const SceneLighting lighting = prepareLighting();
    EXPECT_LT(computeAngleDegrees(toGlm(lighting.sun.value().direction), {0.4F, 0.5F, 0.7F}), 0.01F);
    EXPECT_EQ(lighting.sun.value().color, (Rgb{1, 1, 1}));
    EXPECT_EQ(lighting.sun.value().intensity, 1);
    EXPECT_EQ(lighting.toneMap, ToneMap::none);
    EXPECT_EQ(lighting.baked, nullptr);
}

TEST_F(EnvironmentRules, SunlessSkyGetsSunOnlyFromSceneKeys) {
    scene.sky.source = makeTwoToneSky();
    scene.sky.intensity = 3;
    EXPECT_FALSE(prepareLighting().sun);
    scene.sun.color = Rgb{1, 0, 0};
    EXPECT_EQ(prepareLighting().sun.value().intensity, 1);
    EXPECT_LT(computeAngleDegrees(toGlm(prepareLighting().sun.value().direction), {0.4F, 0.5F, 0.7F}), 0.01F);
    scene.sun.intensity = 0;
    EXPECT_FALSE(prepareLighting().sun);
}

TEST_F(EnvironmentRules, ExtractedSunFollowsYawAndIntensityUnlessOverridden) {
    scene.sky.source = makeTwoToneSky(5000);
    const SunLight skySun = prepareLighting().sun.value();
    scene.sky.yaw = 90;
    scene.sky.intensity = 2;
    EXPECT_LT(computeAngleDegrees(toGlm(prepareLighting().sun.value().direction), makeSkyDirection(90, 30)),
              0.5F);
    EXPECT_FLOAT_EQ(prepareLighting().sun.value().intensity, 2 * skySun.intensity);
    scene.sun = {.direction = Vec3{0, 2, 0}, .intensity = 5};
    EXPECT_EQ(prepareLighting().sun.value().direction, (Vec3{0, 1, 0}));
    EXPECT_EQ(prepareLighting().sun.value().intensity, 5);
    EXPECT_EQ(prepareLighting().sun.value().color, skySun.color);
}

TEST_F(EnvironmentRules, SunIsNotDoubleCounted) {
    scene.sky.source = makeTwoToneSky(5000);
    scene.ambient.mode = AmbientMode::sky;
    const SceneLighting withSeparateSun = prepareLighting();
    EXPECT_NEAR(withSeparateSun.hemisphere.sky.b, 0.8F, 0.02F);
    scene.sun.intensity = 0;
    const SceneLighting withSunInSky = prepareLighting();
    const auto getUpwardIrradiance = [](const SceneLighting& lighting) {
        const std::uint32_t center = lighting.baked->irradiance.size() / 2;
        return lighting.baked->irradiance.face(Face::py).pixel(center, center).g;
    };
    const float sunIrradiance =
        withSeparateSun.sun.value().intensity * withSeparateSun.sun.value().color.g * 0.5F;
    EXPECT_NEAR((getUpwardIrradiance(withSeparateSun) + sunIrradiance) / getUpwardIrradiance(withSunInSky), 1,
                0.06F);
}

TEST_F(EnvironmentRules, UnspecifiedAmbientColorsAreFitted) {
    scene.sky = {.source = makeTwoToneSky(), .intensity = 2};
    scene.ambient.ground = Rgb{1, 0, 1};
    EXPECT_NEAR(prepareLighting().hemisphere.sky.b, 1.6F, 0.02F);
    EXPECT_EQ(prepareLighting().hemisphere.ground, (Rgb{1, 0, 1}));
    scene.ambient.mode = AmbientMode::uniform;
    EXPECT_NEAR(prepareLighting().hemisphere.ground.b, 0.85F, 0.02F);
}

TEST_F(EnvironmentRules, AmbientFallsBackToBackgroundWithoutSky) {
    scene.sky.source = BuiltinSky::none;
    scene.ambient.mode = AmbientMode::sky;
    scene.output.background = {0, 0.25F, 1};
    EXPECT_EQ(prepareLighting().hemisphere.sky, scene.output.background);
    EXPECT_EQ(prepareLighting().baked, nullptr);
    EXPECT_FALSE(cache.prepareEnvironment(scene).hasSky());
    EXPECT_EQ(cache.getCubemap(scene, {}), nullptr);
}

TEST_F(EnvironmentRules, DefaultToneMapFollowsSkyDynamicRange) {
    scene.sky.source = makeTwoToneSky();
    EXPECT_EQ(prepareLighting().toneMap, ToneMap::filmic);
    scene.sky.source = makeTwoToneSky(0, PixelFormat::srgb8);
    EXPECT_EQ(prepareLighting().toneMap, ToneMap::none);
    scene.output.toneMap = ToneMap::filmic;
    EXPECT_EQ(prepareLighting().toneMap, ToneMap::filmic);
}

TEST_F(EnvironmentRules, RebakesOnlyWhenSkyParametersChange) {
    scene.fog.mode = FogMode::exp;
    const auto baked = cache.prepareEnvironment(scene).lighting.baked;
    ASSERT_NE(baked, nullptr);
    scene.sky.intensity = 2;
    scene.sun.color = Rgb{1, 0, 0};
    scene.camera.fov = 20;
    EXPECT_EQ(prepareLighting().baked, baked);
    scene.sky.clouds = 0.9F;
    EXPECT_EQ(prepareLighting().baked, nullptr) << "a preview has no CPU bake";
    EXPECT_NE(cache.prepareEnvironment(scene).lighting.baked, baked);
}

TEST_F(EnvironmentRules, ReloadsFileOnlyAfterInvalidation) {
    const TempDirectory directory;
    scene.sky.source = directory / "sky.dds";
    saveSky(directory / "sky.dds", *makeTwoToneSky());
    EXPECT_FALSE(prepareLighting().sun);
    saveSky(directory / "sky.dds", *makeTwoToneSky(5000));
    EXPECT_FALSE(prepareLighting().sun);
    cache.invalidateSkyFile();
    EXPECT_TRUE(prepareLighting().sun);
}

TEST_F(EnvironmentRules, MirroredFacesFlipEachFace) {
    scene.sky.source = BuiltinSky::debug;
    const auto original = cache.getCubemap(scene, 32);
    scene.pitfalls.mirroredFaces = true;
    const auto flipped = cache.getCubemap(scene, 32);
    for (const Face face : allFaces) {
        EXPECT_EQ(flipped->face(face).pixel(27, 4), original->face(face).pixel(4, 4));
        EXPECT_NE(flipped->face(face).pixel(4, 4), original->face(face).pixel(4, 4));
    }
}

TEST_F(EnvironmentRules, RejectsFaceSizeAboveLimit) {
    EXPECT_CONTAINS(captureErrorMessage([this] { return cache.getCubemap(scene, 100000); }), "8192");
}

}  // namespace
}  // namespace skylume::test
