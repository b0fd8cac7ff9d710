#include <iostream>

#include "render/fixture.hpp"
#include "render/sky/sky_fixtures.hpp"
#include "skylume/scene_io.hpp"
#include "skylume/scene_sky.hpp"
#include "skylume/verify.hpp"

namespace skylume::test {
namespace {

/// In 8-bit code values, over the RGB channels.
double computeMeanCodeDifference(const Image& first, const Image& second) {
    double sum = 0;
    for (std::size_t offset = 0; offset < first.bytes().size(); ++offset) {
        sum += std::abs(std::to_integer<int>(first.bytes()[offset]) -
                        std::to_integer<int>(second.bytes()[offset]));
    }
    return sum / (3.0 * first.width() * first.height());
}

/// A yawed clear sky, a mirror and a matte sphere.
Scene makeClearDayScene() {
    return {.camera = {.position = {0, 0, -7}, .target = {0, 1, 0}},
            .sky = {.source = BuiltinSky::physical,
                    .yaw = 40,
                    .intensity = 0.8F,
                    .clouds = 0,
                    .mountains = 0,
                    .time = SkyTime{.hours = 17}},
            .ambient = {.mode = AmbientMode::sky},
            .objects = {{.geometry = Shape::box,
                         .position = {-2, 0, 0},
                         .size = {2, 2, 2},
                         .material = Material::mirror},
                        {.position = {2, 0, 0}, .size = {2, 2, 2}}},
            .output = {.size = {128, 72}, .samples = 1}};
}

// Each pixel's ray, and its reflection, passes through the center of a texel, so only FP16 rounding remains.
TEST(PhysicalRender, DirectSkyMatchesItsCubemap) {
    Scene scene = makeClearDayScene();
    const float yaw = scene.sky.yaw;
    scene.output.size = {256, 256};
    scene.camera = {.position = {},
                    .target = toVec3(makeSkyDirection(yaw, 0)),
                    .fov = glm::degrees(2 * std::atan(256.0F / 1024))};
    scene.objects = {{.geometry = Shape::box,
                      .position = toVec3(rotateAboutY({1, 0, 6}, yaw)),
                      .size = {2, 4, 1},
                      .yaw = yaw,
                      .material = Material::mirror}};
    const float error = computeMaxError(
        renderLinear(scene), getSharedRenderer().render(scene, {.linear = true, .verifiable = true}));
    EXPECT_LT(error, 0.002F);
    EXPECT_GT(error, 0) << "both images come from the same source";
}

TEST(PhysicalRender, VerifiesWithAerialPerspectiveButNotWithAWrongIntensity) {
    Scene scene = makeClearDayScene();
    scene.fog.mode = FogMode::atmosphere;
    scene.camera.farPlane = 1e5F;
    scene.objects.push_back(
        {.geometry = Shape::box, .position = {0, 3000, 10000}, .size = {2000, 2000, 2000}});
    scene.sun.shadows = false;
    Renderer& renderer = getSharedRenderer();
    const Verification result = verify(renderer, scene);
    EXPECT_TRUE(result.ok) << result.all.maxError;
    EXPECT_GT(result.objects.back().pixels, 50U);

    const Oracle oracle(renderer, scene);
    EXPECT_TRUE(verify(renderer.render(scene), oracle).ok);
    scene.sky.intensity *= 1.05F;
    EXPECT_GT(verify(renderer.render(scene), oracle).sky.failed, result.sky.pixels / 2);
}

TEST(PhysicalRender, AerialPerspectiveConvergesToTheSkyWithDistance) {
    Scene scene = makeClearDayScene();
    scene.camera = {.position = {}, .target = {0, 0.1F, 1}, .nearPlane = 1, .farPlane = 1e6F};
    scene.output.size = {9, 9};
    scene.objects.clear();
    const glm::vec3 sky = getCenterColor(renderLinear(scene));
    scene.fog.mode = FogMode::atmosphere;
    const auto renderBlackBox = [&](float distance) {
        scene.objects = {{.geometry = Shape::box,
                          .position = {0, 0.1F * distance, distance},
                          .size = {distance / 2, distance / 2, 1},
                          .albedo = {}}};
        return getCenterColor(renderLinear(scene)) / sky;
    };
    EXPECT_TRUE(isNear(renderBlackBox(10), glm::vec3(0), 0.005F));
    const glm::vec3 middle = renderBlackBox(5000);
    EXPECT_TRUE(isNear(middle, glm::vec3(0.35F), 0.2F));
    EXPECT_TRUE(isNear(renderBlackBox(300000), glm::vec3(1), 0.1F));
}

TEST(PhysicalRender, AerialPerspectiveRequiresThePhysicalSky) {
    EXPECT_CONTAINS(
        captureErrorMessage([] { return getSharedRenderer().render({.fog = {FogMode::atmosphere}}); }),
        "sky.source");
    EXPECT_CONTAINS(captureErrorMessage([] { return parseScene("fog.mode = 'atmosphere'"); }), "fog.mode");
}

TEST(PhysicalRender, SunDiscHasScreenResolutionUnlessDisabled) {
    Scene scene = makeClearDayScene();
    scene.objects.clear();
    scene.ambient.mode = AmbientMode::none;
    scene.camera = {.position = {}, .target = getSunDirection(scene), .fov = 1};
    scene.output.size = {200, 200};
    const Image image = renderLinear(scene);
    // The radius of 0.267 degrees is 53 pixels. A texel of the cubemap is 22.
    EXPECT_GT(getPixelColor(image, 151, 100).g, 1.5F * getPixelColor(image, 155, 100).g);
    EXPECT_NEAR(getPixelColor(image, 151, 100).g / getCenterColor(image).g, 1, 0.1F);

    const SunLight sun = getSharedRenderer().lighting(scene).sun.value();
    scene.sky.discs = false;
    EXPECT_LT(computeMaxChannel(renderLinear(scene)), 1e-3F * getCenterColor(image).g);
    EXPECT_EQ(getSharedRenderer().lighting(scene).sun.value().intensity, sun.intensity);
}

TEST(PhysicalRender, OnlyLongCameraMovesChangeTheSky) {
    Scene scene = makeClearDayScene();
    const SkyParameters parameters = getSkyParameters(scene);
    scene.camera.position = {200, -900, -200};
    EXPECT_EQ(getSkyParameters(scene), parameters);
    scene.camera.position = {-1100, 2100, 0};
    EXPECT_EQ(getSkyParameters(scene).viewPosition, (Vec3{-1000, 2000, 0}));
}

class AnimatedSkies : public testing::TestWithParam<BuiltinSky> {};

TEST_P(AnimatedSkies, LastFrameMatchesAStillOfItsInstant) {
    Scene scene = makeClearDayScene();
    scene.sky.source = GetParam();
    // The physical sky passes a keyframe, at frame 16. The classic sky has none.
    const std::uint32_t frameCount = GetParam() == BuiltinSky::physical ? 20 : 2;
    scene.sky.time->hours = 16.8;
    scene.sky.timeScale = 720.0F * 60 / static_cast<float>(frameCount);
    const FrameSequence sequence = getSharedRenderer().renderSequence(scene, frameCount);
    EXPECT_GE(sequence.times.frameMax, sequence.times.frameMean);

    const double startDifference =
        computeMeanCodeDifference(sequence.lastFrame, getSharedRenderer().render(scene));
    scene.sky.time->hours = 17;
    const double difference =
        computeMeanCodeDifference(sequence.lastFrame, getSharedRenderer().render(scene));
    std::cout << difference << "/255 from the still, " << startDifference << "/255 from the first frame\n";
    EXPECT_LT(difference, 0.5);
    EXPECT_GT(startDifference, 4 * difference);
}

INSTANTIATE_TEST_SUITE_P(Builtin, AnimatedSkies, testing::Values(BuiltinSky::classic, BuiltinSky::physical));

TEST(SkyClock, CarriesIntoTheDateAndStopsAtTheCalendarLimits) {
    const auto expectTime = [](const SkyTime& actual, SkyTime expected) {
        EXPECT_NEAR(actual.hours, expected.hours, 1e-6);
        expected.hours = actual.hours;
        EXPECT_EQ(actual, expected);
    };
    expectTime(advanceSkyTime({2027, 12, 31, 23.5}, 3600), {2028, 1, 1, 0.5});
    expectTime(advanceSkyTime({2028, 3, 1, 1, 2.0}, -7200), {2028, 2, 29, 23, 2.0});
    expectTime(advanceSkyTime({1, 1, 1, 1}, -1e9), {1, 1, 1, 0});
    expectTime(advanceSkyTime({9999, 12, 31, 23}, 1e9), {9999, 12, 31, 24 - 1.0 / 3600});
}

TEST(SkyClock, CloudsDriftContinuouslyOverMidnight) {
    Sky sky{.wind = {3, 0, 0}, .time = SkyTime{.hours = 23.5}};
    EXPECT_DOUBLE_EQ(computeCloudOffset(sky).x, 3 * 23.5 * 3600);
    sky.time = advanceSkyTime(*sky.time, 3600);
    EXPECT_NEAR(computeCloudOffset(sky).x, 3 * 24.5 * 3600, 1e-3);
}

}  // namespace
}  // namespace skylume::test
