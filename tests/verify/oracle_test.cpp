#include <algorithm>
#include <cmath>
#include <numbers>

#include "core/cubemap/fill.hpp"
#include "skylume/model.hpp"
#include "skylume/verify.hpp"
#include "support/files.hpp"

namespace skylume::test {
namespace {

constexpr Object whiteFloor{.geometry = Shape::plane, .size = {100, 1, 100}, .albedo = {1, 1, 1}};

/// The centre pixel, (50, 50), looks straight down at the origin, where one metre is 10.1 pixels.
Scene makeTopDownScene() {
    return {.camera = {.position = {0, 5, 0}, .fov = 90},
            .ambient = {.mode = AmbientMode::none},
            .objects = {whiteFloor},
            .output = {.size = {101, 101}}};
}

ExpectedPixel computeExpectedPixel(const Scene& scene, std::uint32_t x = 50, std::uint32_t y = 50,
                                   const SceneLighting& lighting = {}) {
    return Oracle(scene, lighting, nullptr).pixel(x, y);
}

TEST(Oracle, FalloffsMatchPrecomputedValues) {
    const std::vector<std::pair<Falloff, double>> expectedAtTwoMeters = {{Falloff::windowed, 0.17578125},
                                                                         {Falloff::linear, 0.5},
                                                                         {Falloff::gltf, 0.234375},
                                                                         {Falloff::inverseSquare, 0.25},
                                                                         {Falloff::quadratic, 1 / 1.308}};
    Scene scene = makeTopDownScene();
    for (const auto& [falloff, value] : expectedAtTwoMeters) {
        scene.lights = {{.position = {0, 2, 0}, .intensity = 1, .range = 4, .falloff = falloff}};
        const ExpectedPixel pixel = computeExpectedPixel(scene);
        EXPECT_NEAR(pixel.lights.g, value, 1e-7);
        EXPECT_EQ(pixel.linear, pixel.lights);
        EXPECT_EQ(pixel.lightCount, 1U);
    }
}

TEST(Oracle, MetalSpecularMatchesAtNormalIncidence) {
    Scene scene = makeTopDownScene();
    scene.objects[0].material = Material::pbr;
    scene.objects[0].metallic = 1;
    // D = 1 / (pi a^2), Vis = 1/4 and F = 1, with a = 1/4.
    EXPECT_NEAR(computeExpectedPixel(scene, 50, 50, {.sun = SunLight{}}).sun.g, 4, 1e-6);
}

TEST(Oracle, FiltersSkyAcrossCubeEdgesAndCorners) {
    const auto sky = std::make_shared<Cubemap>(32, PixelFormat::rgba32f);
    fillCubemap(*sky, [](glm::vec3 direction) { return toRgba(glm::normalize(direction) * 0.5F + 0.5F); });
    Scene scene{.camera = {.position = {}}, .output = {.size = {1, 1}}};
    for (const Vec3 target :
         {Vec3{1, 0.3F, 0.2F}, {-1, 0.3F, 1}, {0.2F, 1, -1}, {1, -1, 0.4F}, {-1, -1, -1}}) {
        scene.camera.target = target;
        const glm::vec3 actual = toGlm(Oracle(scene, {}, sky).pixel(0, 0).sky);
        // Clamp-to-edge filtering would be off by half a texel, which is 0.008 here.
        EXPECT_LT(glm::distance(actual, glm::normalize(toGlm(target)) * 0.5F + 0.5F), 0.003F);
    }
}

TEST(Oracle, ExcludesOnlyAmbiguousPixels) {
    Scene scene = makeTopDownScene();
    scene.objects.push_back({.position = {0, 1, 0}, .size = {2, 2, 2}});
    EXPECT_EQ(computeExpectedPixel(scene).object, 1U);
    EXPECT_EQ(computeExpectedPixel(scene, 61).leftOut, std::nullopt);
    EXPECT_EQ(computeExpectedPixel(scene, 63).leftOut, Exclusion::silhouette);
    EXPECT_EQ(computeExpectedPixel(scene, 65).leftOut, std::nullopt);

    // Sub-pixel geometry between the pixel's centre and its corners.
    scene.objects[1] = {.geometry = Shape::box, .position = {0.02F, 1, 0}, .size = {0.001F, 0.001F, 5}};
    EXPECT_EQ(computeExpectedPixel(scene).leftOut, Exclusion::silhouette);

    scene.objects[1] = {.geometry =
                            std::make_shared<const Model>(Model{.lower = {-1, 0, -1}, .upper = {1, 1, 1}})};
    EXPECT_EQ(computeExpectedPixel(scene).leftOut, Exclusion::model);

    // A plane 1 cm above the floor does not z-fight, so it is not excluded.
    scene.objects[1] = {.geometry = Shape::plane, .position = {0, 0.01F, 0}};
    EXPECT_EQ(computeExpectedPixel(scene).leftOut, std::nullopt);

    scene.lights = {{.marker = true}};
    EXPECT_EQ(computeExpectedPixel(scene).leftOut, Exclusion::marker);
}

TEST(Oracle, ExcludesOnlyHorizonOfLargePlane) {
    Scene scene = makeTopDownScene();
    scene.camera = {.position = {0, 0.5F, 0}, .target = {0, 0.5F, 1}};
    scene.objects[0].size = {1e4F, 1, 1e4F};
    EXPECT_EQ(computeExpectedPixel(scene, 50, 48).leftOut, std::nullopt);
    EXPECT_EQ(computeExpectedPixel(scene, 50, 50).leftOut, Exclusion::silhouette);
    EXPECT_EQ(computeExpectedPixel(scene, 50, 52).leftOut, std::nullopt);
}

TEST(Oracle, FailsWhenAllPixelsAreExcluded) {
    Scene scene = makeTopDownScene();
    scene.objects = {
        {.geometry = std::make_shared<const Model>(Model{.lower = {-99, 0, -99}, .upper = {99, 1, 99}})}};
    Image image(scene.output.size, PixelFormat::srgb8);
    std::ranges::fill(image.bytes(), std::byte{0});
    const Verification result = verify(image, Oracle(scene, {}, nullptr));
    EXPECT_EQ(result.all.pixels, 0U);
    EXPECT_FALSE(result.ok);
}

}  // namespace
}  // namespace skylume::test
