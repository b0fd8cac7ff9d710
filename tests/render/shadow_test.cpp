#include <cmath>
#include <glm/trigonometric.hpp>
#include <numbers>

#include "render/fixture.hpp"

namespace skylume::test {
namespace {

/// The sun is `elevation` degrees above the +X axis.
Scene makeSunlitScene(float elevation) {
    Scene scene = makeDarkScene({200, 200});
    scene.sun = {.direction = Vec3{std::cos(glm::radians(elevation)), std::sin(glm::radians(elevation)), 0}};
    scene.objects = {makeFloor(400)};
    return scene;
}

TEST(Shadows, LeaveNoAcneAtAnyElevation) {
    for (const float elevation : {2.0F, 10.0F, 45.0F, 89.0F}) {
        Scene scene = makeSunlitScene(elevation);
        // The boxes make the floor a caster and a receiver. They occlude no visible point.
        scene.camera = {.position = {3, 4, -6}, .target = {0, 3, 0}, .fov = 50};
        scene.objects.push_back({.geometry = Shape::box, .position = {60, 0.5F, -40}});
        scene.objects.push_back({.geometry = Shape::box, .position = {-90, 0.5F, -30}});
        scene.objects.push_back({.geometry = Shape::box,
                                 .position = {0, -1.5F, 0},
                                 .size = {60, 1, 60},
                                 .material = Material::mirror});
        for (const Shape shape : {Shape::plane, Shape::sphere, Shape::box}) {
            if (shape != Shape::plane) {
                scene.objects[0] = {.geometry = shape, .position = {0, 2, 0}, .size = {4, 3, 4}, .yaw = 20};
            }
            scene.sun.shadows = true;
            const Image shadowed = renderLinear(scene);
            scene.sun.shadows = false;
            const Image unshadowed = renderLinear(scene);
            EXPECT_GT(computeMaxChannel(unshadowed), 0.03F);
            EXPECT_LT(computeMaxError(shadowed, unshadowed), 0.01F * computeMaxChannel(unshadowed))
                << elevation << " degrees";
        }
    }
}

TEST(Shadows, DoNotLeakLightAtASphereTerminator) {
    Scene scene = makeSunlitScene(0);
    scene.camera = {.position = {0, 0, -40}, .fov = 2};
    scene.objects = {{}, {.geometry = Shape::box, .position = {0.6F, 0, 0}, .size = {0.1F, 16, 16}}};
    EXPECT_EQ(computeMaxChannel(renderLinear(scene)), 0);
}

TEST(Shadows, HaveNoPeterPanningAndTheExpectedLength) {
    for (const float elevation : {20.0F, 45.0F, 70.0F}) {
        Scene scene = makeSunlitScene(elevation);
        scene.camera = {.position = {0, 4, 0}, .fov = 90};  // 25 pixels per meter.
        scene.objects.push_back(
            {.geometry = Shape::box, .position = {0.01F, 0.5F, 0}, .size = {0.02F, 1, 4}});
        const Image image = renderLinear(scene);
        const auto shadowTipColumn = static_cast<std::uint32_t>(100 - 25 / std::tan(glm::radians(elevation)));
        ASSERT_LT(shadowTipColumn + 2, 100U);
        for (std::uint32_t x = shadowTipColumn + 2; x < 100; ++x) {
            EXPECT_LT(image.pixel(x, 100).r, 0.005F) << elevation << " degrees, column " << x;
        }
        EXPECT_NEAR(image.pixel(shadowTipColumn - 2, 100).r, std::sin(glm::radians(elevation)), 0.005);
    }
}

TEST(Shadows, CascadesKeepNearShadowsSharpInALargeScene) {
    Scene scene = makeSunlitScene(90);
    scene.camera = {.position = {0, 1, 0}, .fov = 90};  // 100 pixels per meter.
    for (const float x : {-150.0F, -0.5F, 150.0F}) {
        scene.objects.push_back({.geometry = Shape::box, .position = {x, 3, 0}});
    }
    const Image image = renderLinear(scene);
    EXPECT_LT(image.pixel(97, 100).r, 0.01F);
    EXPECT_GT(image.pixel(102, 100).r, 0.99F);
}

/// The visible fraction of a disc of radius 1 whose center is `distance` beyond a straight edge.
float computeVisibleDiscFraction(float distance) {
    const float s = std::clamp(distance, -1.0F, 1.0F);
    return 0.5F + (s * std::sqrt(1 - s * s) + std::asin(s)) / std::numbers::pi_v<float>;
}

/// The straight edge of a roof, which passes `height` above the origin.
struct RoofEdge {
    float height = 0;
    float yaw = 20;
};

/// The largest difference from the closed form in the penumbra of the first edge. Pixels in the penumbra of
/// another edge are omitted. The sun of `scene` must be at the zenith. The image is 200 pixels and
/// `viewWidth` meters wide.
float measurePenumbraError(Scene scene, const std::vector<RoofEdge>& edges, float viewWidth) {
    scene.camera = {.position = {0, viewWidth / 2, 0}, .fov = 90, .nearPlane = 0.01F};
    for (const auto [height, yaw] : edges) {
        scene.objects.push_back({.geometry = Shape::plane,
                                 .position = toVec3(rotateAboutY({-10, height, 0}, yaw)),
                                 .size = {20, 1, 20},
                                 .yaw = yaw});
    }
    const float angularDiameter =
        getSharedRenderer().lighting(scene).sun.value_or(SunLight{}).angularDiameter;
    const Image image = renderLinear(scene);
    return computeMaxOverPixels(image, [&](auto x, auto y) {
        const glm::vec3 position =
            (glm::vec3(x, 0, 199 - y) - glm::vec3(99.5F, 0, 99.5F)) * viewWidth / 200.0F;
        float expected = 1;
        for (const RoofEdge& edge : edges) {
            const float distance = glm::dot(position, rotateAboutY({1, 0, 0}, edge.yaw));
            const float radius = edge.height * std::tan(glm::radians(angularDiameter) / 2);
            if (&edge != edges.data() && std::abs(distance) < radius + viewWidth / 100) {
                return 0.0F;
            }
            expected *= computeVisibleDiscFraction(distance / radius);
        }
        return std::abs(image.pixel(x, y).r - expected);
    });
}

TEST(Shadows, PenumbraOfAStraightEdgeMatchesTheClosedForm) {
    // The penumbrae are 19 and 93 pixels wide. A width that is 10% off gives an error of 0.03.
    EXPECT_LT(measurePenumbraError(makeSunlitScene(90), {{2}}, 0.2F), 0.02F);
    EXPECT_LT(measurePenumbraError(makeSunlitScene(90), {{10}}, 0.2F), 0.02F);
}

TEST(Shadows, OfANearCasterKeepTheirWidthInThePenumbraOfAFarOne) {
    for (const float nearHeight : {0.15F, 1.0F, 4.0F}) {
        EXPECT_LT(measurePenumbraError(makeSunlitScene(90), {{15}, {nearHeight, 95}}, 0.2F), 0.02F)
            << "nearHeight = " << nearHeight;
    }
}

TEST(Shadows, DoNotLeakLightWhereACasterSpansSeveralLayers) {
    Scene scene = makeSunlitScene(30);
    scene.camera = {.position = {0, 0.1F, 0}, .fov = 90, .nearPlane = 0.01F};
    // The roof's distance from the floor is twice its height, and varies by 0.35 m over the view.
    scene.objects.push_back({.geometry = Shape::plane, .size = {100, 1, 100}});
    for (int step = 0; step < 12; ++step) {
        scene.objects.back().position.y = 0.9F + 0.1F * static_cast<float>(step);
        EXPECT_EQ(computeMaxChannel(renderLinear(scene)), 0)
            << "height = " << scene.objects.back().position.y;
    }
}

/// The sun is in the zenith, and 8 degrees wide.
Scene makeWideSunScene() {
    Scene scene = makeSunlitScene(90);
    scene.sky.source = makeSkyCubemap(PixelFormat::rgba32f, [](glm::vec3 direction) {
        return toRgba(glm::vec3(direction.y > std::cos(glm::radians(4.0F)) ? 1000 : 0.1F));
    });
    scene.sun.color = Rgb{1, 1, 1};
    scene.sun.intensity = 1;
    return scene;
}

TEST(Shadows, OfAFarLayerDoNotFallOnItsOwnCaster) {
    Scene scene = makeWideSunScene();
    scene.output.size = {1920, 1080};
    scene.camera = {.position = {15, 20, 0}, .target = {15, 0, 0}, .fov = 90};
    scene.objects = {
        {.geometry = Shape::plane, .position = {0, 10, 0}, .size = {20, 1, 20}, .albedo = {1, 1, 1}},
        {.geometry = Shape::box, .position = {8, 0, 0}}};
    const Image image = renderLinear(scene);
    // The plane covers the left third of the image.
    for (std::uint32_t x = 0; x < 640; x += 20) {
        EXPECT_GT(image.pixel(x, 540).r, 0.9F) << x;
    }
}

TEST(Shadows, PenumbraFollowsTheSizeOfAnExtractedSun) {
    const Scene scene = makeWideSunScene();
    EXPECT_NEAR(getSharedRenderer().lighting(scene).sun.value_or(SunLight{}).angularDiameter, 8, 2);
    EXPECT_LT(measurePenumbraError(scene, {{2}}, 1), 0.02F);
}

TEST(Shadows, HaveNoStairStepsInAnyView) {
    for (const auto [distance, fov] : {std::array{0.05F, 60.0F}, {2.0F, 60.0F}, {300.0F, 0.2F}}) {
        Scene scene = makeSunlitScene(45);
        scene.objects = {makeFloor(20000),
                         {.geometry = Shape::box, .position = {0, 5, 2.5F}, .size = {0.001F, 10, 5}}};
        for (const float x : {-900.0F, 40.0F, 900.0F}) {
            scene.objects.push_back(
                {.geometry = Shape::box, .position = {x, 5, -0.2F * x}, .size = {9, 10, 9}});
        }
        // The shadow of the box's vertical edge runs along -X from the origin, and steeply through the image.
        const glm::vec3 target(-1.5F * distance * std::tan(glm::radians(fov) / 2), 0, 0);
        scene.camera = {.position = toVec3(target + distance * glm::normalize(glm::vec3(-1, 0.47F, -0.05F))),
                        .target = toVec3(target),
                        .fov = fov,
                        .nearPlane = 0.01F};
        const Image image = renderLinear(scene);
        const auto findEdgeColumn = [&](std::uint32_t y) {
            float column = 120;
            for (std::uint32_t x = 80; x < 120; ++x) {
                column -= image.pixel(x, y).r * std::numbers::sqrt2_v<float>;
            }
            return column;
        };
        EXPECT_NEAR(findEdgeColumn(100), 100, 1) << distance << " m";
        for (std::uint32_t y = 80; y < 120; ++y) {
            const float straightEdge =
                glm::mix(findEdgeColumn(80), findEdgeColumn(120), static_cast<float>(y - 80) / 40);
            EXPECT_NEAR(findEdgeColumn(y), straightEdge, 0.5F) << distance << " m, row " << y;
        }
    }
}

TEST(Shadows, UpdateWhenAnObjectMoves) {
    Scene scene = makeSunlitScene(90);
    scene.camera = {.position = {0, 1, 0}};
    scene.objects.push_back({.position = {0, 3, 0}, .size = {2, 2, 2}});
    EXPECT_EQ(getCenterColor(renderLinear(scene)).r, 0);
    scene.objects[1].position.x = 2;
    EXPECT_NEAR(getCenterColor(renderLinear(scene)).r, 1, 1e-4);
}

}  // namespace
}  // namespace skylume::test
