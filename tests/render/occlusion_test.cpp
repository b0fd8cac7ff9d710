#include "render/occluder_models.hpp"

namespace skylume::test {
namespace {

void setWhiteSky(Scene& scene) {
    static const auto sky = makeSkyCubemap(PixelFormat::rgba16f, [](glm::vec3) { return Rgba{1, 1, 1, 1}; });
    scene.sky.source = sky;
    scene.ambient.mode = AmbientMode::sky;
}

TEST(SkyOcclusion, OfAFloorByASphereMatchesTheClosedForm) {
    Scene scene = makeFloorViewScene();
    setWhiteSky(scene);
    scene.objects.push_back({.position = {0, 3, 0}, .size = {4, 4, 4}});
    for (const bool isMesh : {false, true}) {
        if (isMesh) {
            scene.objects.back().geometry = makeShapeModel(Shape::sphere, 48);
        }
        const Image image = renderLinear(scene);
        const float maxError = computeMaxOverPixels(image, [&](auto x, auto y) {
            // The form factor of a sphere above the horizon is cos(theta) r^2 / d^2.
            const float distance = std::hypot(glm::length(getFloorPosition(x, y)), 3.0F);
            return std::abs(image.pixel(x, y).r / (1 - 3 * 4 / std::pow(distance, 3.0F)) - 1);
        });
        EXPECT_LT(maxError, 0.03F) << "isMesh = " << isMesh;
        RecordProperty(isMesh ? "mesh_error" : "sphere_error", std::to_string(maxError));
    }
}

/// The form factor of the rectangle from the origin to `corner`, one unit above a horizontal surface there.
float computeCornerFormFactor(glm::vec2 corner) {
    const glm::vec2 scale = 1.0F / glm::sqrt(1.0F + corner * corner);
    return glm::dot(corner * scale, glm::atan(glm::vec2(corner.y, corner.x) * scale)) / glm::radians(360.0F);
}

TEST(SkyOcclusion, HasNoBandsUnderASmallSkylight) {
    Scene scene = makeFloorViewScene();
    setWhiteSky(scene);
    // A ceiling 10 m high, with a 2 m square opening that is about 1% of each point's hemisphere.
    for (const float yaw : {0.0F, 90.0F, 180.0F, 270.0F}) {
        scene.objects.push_back({.geometry = Shape::plane,
                                 .position = toVec3(rotateAboutY({1001, 10, 0}, yaw)),
                                 .size = {2000, 1, 4000},
                                 .yaw = yaw});
    }
    const Image image = renderLinear(scene);
    const float maxError = computeMaxOverPixels(image, [&](auto x, auto y) {
        float expected = 0;
        for (const glm::vec2 corner : {glm::vec2(1, 1), {-1, 1}, {1, -1}, {-1, -1}}) {
            expected +=
                corner.x * corner.y * computeCornerFormFactor((corner - getFloorPosition(x, y)) / 10.0F);
        }
        // The filter is one-sided near the image's border.
        const bool isInterior = std::min({x, y, floorViewSize - 1 - x, floorViewSize - 1 - y}) >= 12;
        return isInterior ? std::abs(image.pixel(x, y).r / expected - 1) : 0;
    });
    EXPECT_LT(maxError, 0.1F);
    RecordProperty("skylight_error", std::to_string(maxError));
}

TEST(SkyOcclusion, DarkensDiffuseAndSpecularLightInAClosedRoom) {
    Scene scene = makeDarkScene();
    setWhiteSky(scene);
    scene.sky.source = BuiltinSky::none;
    scene.output.background = {1, 1, 1};
    scene.ambient.occlusion = true;
    scene.camera = {.position = {0, 2, -3}, .fov = 40};
    // The camera does not see the box from inside.
    scene.objects = {makeFloor(20, Material::pbr),
                     {.position = {0, 0.5F, 0}, .material = Material::pbr, .roughness = 0.1F, .metallic = 1},
                     {.geometry = Shape::box, .size = {20, 10, 20}}};
    EXPECT_LT(computeMaxChannel(renderLinear(scene)), 1e-3F);
    scene.ambient.occlusion = false;
    EXPECT_GT(getCenterColor(renderLinear(scene)).r, 0.5F);
}

TEST(SkyOcclusion, LeavesNoHaloAroundADistantSilhouette) {
    Scene scene = makeDarkScene({128, 96});
    setWhiteSky(scene);
    scene.output.samples = 4;
    scene.camera = {.position = {0, 0, -3}};
    // The sphere is too far from the wall to occlude it, and its visible side faces away from the wall.
    scene.objects = {
        {.albedo = {1, 1, 1}},
        {.geometry = Shape::box, .position = {0, 0, 400}, .size = {200, 200, 1}, .albedo = {1, 1, 1}}};
    const Image image = renderLinear(scene);
    EXPECT_LT(computeMaxOverPixels(image, [&](auto x, auto y) { return std::abs(image.pixel(x, y).r - 1); }),
              0.03F);
}

TEST(SkyOcclusion, AppliesToHemisphereLightOnlyOnRequest) {
    Scene scene = makeFloorViewScene();
    scene.ambient = {.mode = AmbientMode::hemisphere, .sky = Rgb{1, 1, 1}, .ground = Rgb{1, 1, 1}};
    scene.objects.push_back({.position = {0, 3, 0}, .size = {4, 4, 4}});
    EXPECT_FLOAT_EQ(getCenterColor(renderLinear(scene)).r, 1);
    scene.ambient.occlusion = true;
    EXPECT_NEAR(getCenterColor(renderLinear(scene)).r, 5.0F / 9, 0.015F);
}

TEST(SkyOcclusion, FollowsAnObjectThatMoves) {
    Scene scene = makeFloorViewScene();
    setWhiteSky(scene);
    scene.objects.push_back({.position = {0, 3, 0}, .size = {4, 4, 4}});
    EXPECT_LT(getCenterColor(renderLinear(scene)).r, 0.6F);
    scene.objects.back().position.x = 50;
    EXPECT_GT(getCenterColor(renderLinear(scene)).r, 0.98F);
}

}  // namespace
}  // namespace skylume::test
