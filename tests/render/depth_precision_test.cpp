#include "render/fixture.hpp"

namespace skylume::test {
namespace {

Scene makeSceneAt(float offset) {
    Scene scene = makeDarkScene();
    scene.sun.direction = Vec3{0.5F, 0.5F, 0.3F};
    scene.camera = {.position = {offset, 4, offset - 10}, .target = {offset, 0, offset}};
    scene.objects = {
        {.geometry = Shape::plane, .position = {offset, 0, offset}, .size = {40, 1, 40}},
        {.position = {offset - 2, 1, offset}, .size = {2, 2, 2}, .material = Material::pbr},
        {.geometry = Shape::box, .position = {offset + 2, 0.5F, offset}, .size = {2, 2, 2}, .yaw = 30}};
    return scene;
}

TEST(DepthPrecision, ImageIsIndependentOfTheDistanceFromTheOrigin) {
    const Image expected = renderLinear(makeSceneAt(0));
    for (const float offset : {2e4F, 1e5F, -1e6F}) {
        EXPECT_EQ(computeMaxError(expected, renderLinear(makeSceneAt(offset))), 0) << offset << " m";
    }
}

TEST(DepthPrecision, PanelTwoCentimetersFromAWallIsSolid) {
    for (const float distance : {300.0F, 3000.0F}) {
        Scene scene = makeDarkScene();
        scene.ambient = {.mode = AmbientMode::uniform, .color = Rgb{1, 1, 1}};
        scene.camera = {.position = {0, -8, -distance}, .fov = 300 / distance};
        scene.objects = {{.geometry = Shape::box, .size = {40, 20, 10}, .yaw = 20, .albedo = {0, 1, 0}},
                         {.geometry = Shape::box, .size = {20, 10, 10.04F}, .yaw = 20, .albedo = {1, 0, 0}}};
        const Image image = renderLinear(scene);
        EXPECT_LT(computeMaxOverPixels(image, [&](auto x, auto y) { return 1 - image.pixel(x, y).r; }), 1e-4F)
            << distance << " m";
    }
}

TEST(DepthPrecision, OnlyAStatedFarPlaneClips) {
    Scene scene = makeDarkScene();
    scene.sky.source = makeSkyCubemap(PixelFormat::rgba32f, [](glm::vec3) { return Rgba{0, 0, 1, 1}; });
    scene.ambient = {.mode = AmbientMode::uniform, .color = Rgb{1, 1, 1}};
    for (const float distance : {600.0F, 1e9F}) {
        scene.camera = {.position = {0, 0, -distance}};
        scene.objects = {
            {.geometry = Shape::box, .size = toVec3(glm::vec3(distance / 10)), .albedo = {1, 0, 0}}};
        const auto renderWithFarPlane = [&](float farPlane) {
            scene.camera.farPlane = farPlane;
            return getCenterColor(renderLinear(scene));
        };
        EXPECT_TRUE(isNear(renderWithFarPlane(Camera{}.farPlane), {1, 0, 0}, 1e-4F));
        EXPECT_TRUE(isNear(renderWithFarPlane(0.951F * distance), {1, 0, 0}, 1e-4F));
        EXPECT_TRUE(isNear(renderWithFarPlane(0.949F * distance), {0, 0, 1}, 1e-4F));
    }
}

TEST(DepthPrecision, SkyDepthCountsFromTheNearPlane) {
    Scene scene = makeDarkScene();
    scene.sky.source = makeSkyCubemap(PixelFormat::rgba32f, [](glm::vec3) { return Rgba{0, 0, 1, 1}; });
    scene.sky.depth = 0.99F;  // 1 - near / z for z = 10 m.
    scene.objects = {{.geometry = Shape::box}};
    scene.camera = {.position = {0, 0, -10.4F}};
    EXPECT_EQ(getCenterColor(renderLinear(scene)).b, 0);
    scene.camera = {.position = {0, 0, -10.6F}};
    EXPECT_NEAR(getCenterColor(renderLinear(scene)).b, 1, 1e-4F);
}

}  // namespace
}  // namespace skylume::test
