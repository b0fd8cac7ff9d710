#include "render/fixture.hpp"

namespace skylume::test {
namespace {

/// The sky's radiance in direction d is d + 1.
Scene makeDirectionSkyScene() {
    static const auto directionSky =
        makeSkyCubemap(PixelFormat::rgba32f, [](glm::vec3 d) { return toRgba(d + 1.0F); });
    Scene scene = makeDarkScene({65, 65});
    scene.sky.source = directionSky;
    scene.camera = {.position = {}, .target = {0, 0, 1}, .fov = 90};
    return scene;
}

glm::vec3 decodeDirection(const Image& image, std::uint32_t x, std::uint32_t y) {
    return getPixelColor(image, x, y) - 1.0F;
}

TEST(SimulatedSkybox, IsLeftHanded) {
    const Image image = renderLinear(makeDirectionSkyScene());
    EXPECT_TRUE(isNear(decodeDirection(image, 32, 32), {0, 0, 1}, 0.01F));
    EXPECT_TRUE(isNear(decodeDirection(image, 64, 32), {0.7F, 0, 0.71F}, 0.01F));
    EXPECT_TRUE(isNear(decodeDirection(image, 32, 0), {0, 0.7F, 0.71F}, 0.01F));
}

TEST(SimulatedSkybox, RotatesWithYawAndScalesWithIntensity) {
    Scene scene = makeDirectionSkyScene();
    scene.sky.yaw = 90;
    scene.sky.intensity = 3;
    scene.camera.target = {1, 0, 0};
    EXPECT_TRUE(isNear(getCenterColor(renderLinear(scene)), {3, 3, 6}, 0.03F));
}

TEST(SimulatedSkybox, RendersAtZenithAndNadir) {
    Scene scene = makeDirectionSkyScene();
    scene.camera.target = {0, -1, 0};
    EXPECT_TRUE(isNear(decodeDirection(renderLinear(scene), 32, 0), {0, -0.71F, 0.7F}, 0.01F));
    scene.camera.target = {0, 1, 0};
    EXPECT_TRUE(isNear(decodeDirection(renderLinear(scene), 32, 0), {0, 0.71F, -0.7F}, 0.01F));
}

TEST(SimulatedSkybox, IsIndependentOfDrawOrderDepthAndCameraPosition) {
    Scene scene = makeDirectionSkyScene();
    scene.camera = {};
    scene.objects = {makeFloor(8), {.position = {0, 100, 300}, .size = {50, 50, 50}}};
    const Image reference = renderLinear(scene);
    for (const SkyOrder order : {SkyOrder::first, SkyOrder::last}) {
        for (const float depth : {1.0F, 0.999999F}) {
            scene.sky.draw = order;
            scene.sky.depth = depth;
            EXPECT_LT(computeMaxError(reference, renderLinear(scene)), 1e-4F);
        }
    }
    Scene moved = makeDirectionSkyScene();
    moved.camera.position = {600, 0, 0};
    moved.camera.target = {600, 0, 1};
    EXPECT_EQ(computeMaxError(renderLinear(makeDirectionSkyScene()), renderLinear(moved)), 0);
}

TEST(SimulatedSkybox, RoundTripsSrgb8Values) {
    for (const std::uint32_t sampleCount : {1, 4}) {
        for (int byteValue = 0; byteValue < 256; byteValue += 17) {
            auto cube = std::make_shared<Cubemap>(4, PixelFormat::srgb8);
            for (const Face face : allFaces) {
                std::ranges::fill(cube->face(face).bytes(), static_cast<std::byte>(byteValue));
            }
            Scene scene = makeDarkScene({8, 8});
            scene.sky.source = std::move(cube);
            scene.output.samples = sampleCount;
            EXPECT_EQ(static_cast<int>(getSharedRenderer().render(scene).row(4)[17]), byteValue);
        }
    }
}

TEST(Mirror, ReflectsTheSkyBehindTheCamera) {
    Scene scene = makeDirectionSkyScene();
    scene.objects = {{.position = {0, 0, 3}, .size = {2, 2, 2}, .material = Material::mirror}};
    EXPECT_TRUE(isNear(getCenterColor(renderLinear(scene)), 0.64F * glm::vec3(1, 1, 0), 0.01F));
}

}  // namespace
}  // namespace skylume::test
