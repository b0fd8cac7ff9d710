#include <algorithm>
#include <numeric>
#include <random>

#include "render/fixture.hpp"
#include "render/lights/light_passes.hpp"

namespace skylume::test {
namespace {

/// Lights of every falloff type, a third of them spot lights, with ranges from 3 cm to 30 m, also outside the
/// view.
Scene makeRandomLightScene(std::size_t count, glm::vec3 origin) {
    Scene scene = makeDarkScene();
    scene.camera = {.position = toVec3(origin + glm::vec3(1, 4, -10)), .target = toVec3(origin)};
    scene.objects = {makeFloor(60), {.geometry = Shape::box, .size = {3, 6, 3}, .yaw = 30}};
    for (Object& object : scene.objects) {
        object.position = toVec3(origin);
    }
    std::mt19937 random(static_cast<std::uint32_t>(count));
    const auto randomInRange = [&](float low, float high) {
        return std::uniform_real_distribution(low, high)(random);
    };
    for (std::size_t i = 0; i < count; ++i) {
        const float range = 0.03F * std::pow(1000.0F, randomInRange(0, 1));
        const auto falloff = static_cast<Falloff>(i % 5);
        scene.lights.push_back(
            {.position = toVec3(
                 origin + glm::vec3{randomInRange(-15, 15), randomInRange(0, range), randomInRange(-15, 15)}),
             .color = {randomInRange(0, 1), randomInRange(0, 1), randomInRange(0, 1)},
             .intensity = falloff == Falloff::quadratic || range > 5 ? 0.02F : 1,
             .range = range,
             .falloff = falloff,
             .spot = i % 3 == 0 ? std::optional(Spot{{randomInRange(-1, 1), -1, 0}, 10, 50}) : std::nullopt});
    }
    return scene;
}

TEST(LightCulling, MatchesBruteForce) {
    for (const std::size_t count : {9, 60, 500, 3000}) {
        for (const glm::vec3 origin : {glm::vec3(0), glm::vec3(9000, -300, 5000)}) {
            const Scene scene = makeRandomLightScene(count, origin);
            const Image bruteForce = renderLinear(scene, false);
            EXPECT_GT(computeMaxChannel(bruteForce), 0.01F);
            EXPECT_LT(computeMaxError(bruteForce, renderLinear(scene)), 2e-5F)
                << count << " lights at x = " << origin.x;
        }
    }
}

TEST(LightCulling, IsIndependentOfLightOrder) {
    Scene scene = makeRandomLightScene(500, {});
    const Image before = renderLinear(scene);
    EXPECT_GT(computeMaxChannel(before), 0.01F);
    std::ranges::reverse(scene.lights);
    EXPECT_LT(computeMaxError(before, renderLinear(scene)), 2e-5F);
}

// 70,000 exceeds the loop iteration limit of Mesa's software drivers.
TEST(LightCulling, DropsNoCoincidentLights) {
    for (const std::uint32_t sampleCount : {1, 4}) {
        Scene scene = makeDarkScene({8, 8});
        scene.output.samples = sampleCount;
        scene.ambient = {.mode = AmbientMode::uniform, .color = Rgb{0.1F, 0.1F, 0.1F}};
        scene.objects = {makeFloor(100)};
        scene.lights = {{.intensity = 5}};
        const Image singleLight = renderLinear(scene);
        EXPECT_GT(computeMaxChannel(singleLight), 0.3F);
        for (const std::size_t count : {9, 500, 50000, 70000}) {
            scene.lights.assign(count, {.intensity = 5 / static_cast<float>(count)});
            EXPECT_LT(computeMaxError(singleLight, renderLinear(scene)), 1e-3F) << count << " lights";
        }
    }
}

TEST(LightCulling, LeavesNoDiscontinuityAtTheAttenuationRadius) {
    Scene scene = makeDarkScene({201, 201});
    scene.camera = {.position = {0, 5, 0}, .fov = 90};
    scene.objects = {makeFloor(20)};
    scene.lights.assign(8, {.position = {0, 0.5F, 0}, .intensity = 1, .range = 4});
    const Image image = renderLinear(scene);
    for (std::uint32_t x = 101; x < 201; ++x) {
        const float distance = std::hypot(static_cast<float>(x - 100) * 10 / 201, 0.5F);
        EXPECT_EQ(image.pixel(x, 100).r > 0, distance < 4) << x;
        EXPECT_LE(image.pixel(x, 100).r, image.pixel(x - 1, 100).r);
    }
}

TEST(LightCulling, MatchesBruteForceForConesOfEveryWidthAndDirection) {
    Scene scene = makeRandomLightScene(300, {});
    std::mt19937 random(2);
    std::normal_distribution<float> normal;
    for (std::size_t i = 0; i < scene.lights.size(); ++i) {
        const float angle = std::array{1.0F, 5.0F, 30.0F, 89.0F, 91.0F, 150.0F, 180.0F}[i % 7];
        scene.lights[i].spot = {{normal(random), normal(random) - 1, normal(random)}, angle / 2, angle};
    }
    const Image bruteForce = renderLinear(scene, false);
    EXPECT_GT(computeMaxChannel(bruteForce), 0.01F);
    EXPECT_LT(computeMaxError(bruteForce, renderLinear(scene)), 2e-5F);
}

std::vector<std::size_t> getPassSizes(std::span<const Light> lights, bool isSoftwareDevice) {
    const RenderView view({.position = {0, 20, -40}}, {1920, 1080});
    std::vector<std::size_t> sizes;
    for (const auto pass : planLightPasses(lights, view, {}, {.isSoftwareDevice = isSoftwareDevice}).passes) {
        sizes.push_back(pass.size());
    }
    return sizes;
}

TEST(LightPasses, LimitTheWorkOfOneSubmission) {
    std::vector<Light> lights(4096, {.falloff = Falloff::inverseSquare});
    const std::vector<std::size_t> sizes = getPassSizes(lights, false);
    EXPECT_EQ(sizes.size(), 8U);
    EXPECT_EQ(std::ranges::max(sizes), (1U << 30U) / (1920 * 1080));
    EXPECT_EQ(std::reduce(sizes.begin(), sizes.end()), lights.size());
}

TEST(LightPasses, AreOneForManySmallLights) {
    std::vector<Light> lights(90000, {.range = 0.3F});
    for (std::size_t i = 0; i < lights.size(); ++i) {
        lights[i].position = toVec3(glm::vec3(i % 300, 0, i / 300) / 4.0F);
    }
    EXPECT_EQ(getPassSizes(lights, false).size(), 1U);
    EXPECT_EQ(getPassSizes(lights, true).size(), 1U);
}

}  // namespace
}  // namespace skylume::test
