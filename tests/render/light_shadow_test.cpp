#include <random>

#include "render/occluder_models.hpp"

namespace skylume::test {
namespace {

Image renderWithoutLightShadows(Scene scene) {
    for (Light& light : scene.lights) {
        light.shadows = false;
    }
    return renderLinear(scene);
}

/// Expects full shadow where `getShadowDistance` of the floor position is negative, and none where positive.
void expectFloorShadow(const Scene& scene, const std::function<float(glm::vec2)>& getShadowDistance,
                       float margin = 0.01F) {
    const Image shadowed = renderLinear(scene);
    const Image unshadowed = renderWithoutLightShadows(scene);
    int shadowedCount = 0;
    EXPECT_EQ(computeMaxOverPixels(shadowed,
                                   [&](auto x, auto y) {
                                       const float distance = getShadowDistance(getFloorPosition(x, y));
                                       shadowedCount += distance < -margin && unshadowed.pixel(x, y).r > 0;
                                       const float expected = distance < 0 ? 0 : unshadowed.pixel(x, y).r;
                                       const float error = std::abs(shadowed.pixel(x, y).r - expected);
                                       return std::abs(distance) > margin && error > 1e-5F ? error : 0;
                                   }),
              0);
    EXPECT_GT(shadowedCount, 100);
}

float getSquareDistance(glm::vec2 position, float halfSize) {
    return std::max(std::abs(position.x), std::abs(position.y)) - halfSize;
}

TEST(LightShadows, HaveTheSilhouetteOfEachShape) {
    Scene scene = makeFloorViewScene();
    scene.lights = {{.position = {0, 4, 0}}};
    scene.objects.push_back({.geometry = Shape::sphere, .position = {0, 2, 0}, .size = {2, 2, 2}});
    expectFloorShadow(scene, [](glm::vec2 p) { return glm::length(p) - 4 / std::sqrt(3.0F); });

    const auto getTurnedSquareDistance = [](glm::vec2 p) {
        const glm::vec3 local = rotateAboutY({p.x, 0, p.y}, -25);
        return getSquareDistance({local.x, local.z}, 2);
    };
    scene.objects.back() = {.geometry = Shape::plane, .position = {0, 2, 0}, .size = {2, 1, 2}, .yaw = 25};
    expectFloorShadow(scene, getTurnedSquareDistance);
    scene.objects.back() = {.geometry = Shape::box, .position = {0, 1.5F, 0}, .size = {2, 1, 2}, .yaw = 25};
    expectFloorShadow(scene, getTurnedSquareDistance);
    scene.objects.back().geometry = makeShapeModel(Shape::box, 1);
    expectFloorShadow(scene, getTurnedSquareDistance);
}

TEST(LightShadows, SealALightInABoxAtAnyDistanceFromTheOrigin) {
    for (const float x : {0.0F, 1e5F}) {
        Scene scene = makeDarkScene();
        scene.camera = {.position = {x, 4, -10}, .target = {x, 0, 0}};
        scene.objects = {makeFloor(40), {.geometry = Shape::box, .position = {x, 1, 0}, .size = {2, 2, 2}}};
        scene.objects.front().position.x = x;
        scene.lights = {{.position = {x, 1, 0}}};
        EXPECT_EQ(computeMaxChannel(renderLinear(scene)), 0);
        EXPECT_GT(computeMaxChannel(renderWithoutLightShadows(scene)), 0.1F);
    }
}

TEST(LightShadows, LeaveLitSurfacesUnchanged) {
    Scene scene = makeDarkScene({160, 120});
    scene.camera = {.position = {300, 3, -6}, .target = {300, 1, 0}};
    scene.objects = {makeFloor(900),
                     {.geometry = Shape::box, .position = {298, 1, 0}, .size = {2, 2, 0.01F}, .yaw = 33},
                     {.geometry = Shape::sphere, .position = {300, 1, 0}, .size = {1, 2, 1.5F}},
                     {.geometry = makeShapeModel(Shape::box, 1), .position = {302, 0.5F, 0}, .yaw = 70}};
    // Every visible point sees a light at the camera.
    scene.lights = {{.position = scene.camera.position, .intensity = 50, .falloff = Falloff::inverseSquare}};
    const Image unshadowed = renderWithoutLightShadows(scene);
    const Image shadowed = renderLinear(scene);
    int changedCount = 0;
    computeMaxOverPixels(shadowed, [&](auto x, auto y) {
        return changedCount += std::abs(shadowed.pixel(x, y).r - unshadowed.pixel(x, y).r) > 1e-5F;
    });
    EXPECT_GT(computeMaxChannel(unshadowed), 0.1F);
    // A silhouette that the rasterizer has rounded can uncover a pixel's center.
    EXPECT_LE(changedCount, 12);
}

TEST(LightShadows, DoNotFacetACoarseSmoothMesh) {
    Scene scene = makeDarkScene({96, 96});
    scene.camera = {.position = {0, 0, -3}, .fov = 25};
    scene.objects = {{.geometry = makeShapeModel(Shape::sphere, 12)}};
    scene.lights = {{.position = {5, 2, -1}, .intensity = 30, .falloff = Falloff::inverseSquare}};
    EXPECT_GT(computeMaxChannel(renderLinear(scene)), 0.5F);
    EXPECT_LT(computeMaxError(renderWithoutLightShadows(scene), renderLinear(scene)), 0.03F);
}

TEST(LightShadows, IgnoreMarkersAndEmissiveAndSeeThroughSurfaces) {
    Scene scene = makeFloorViewScene();
    scene.lights = {{.position = {0, 2, 0}, .marker = true}};
    scene.objects.push_back({.position = {0, 2, 0}});
    for (const ModelMaterial& material : {ModelMaterial{.emissive = {1, 0.5F, 0}},
                                          ModelMaterial{.baseColor = {1, 1, 1, 0.2F}, .alphaCutoff = 0.5F}}) {
        scene.objects.back().geometry = makeShapeModel(Shape::box, 1, material);
        EXPECT_LT(computeMaxError(renderWithoutLightShadows(scene), renderLinear(scene)), 1e-5F);
    }
    scene.objects.back().geometry = makeShapeModel(Shape::box, 1);
    EXPECT_EQ(computeMaxChannel(renderLinear(scene)), 0);
}

TEST(SeeThroughSurfaces, BlockNeitherLightsNorTheSunNorTheSky) {
    const auto makeMap = [](Rgba texel) {
        const auto image = std::make_shared<Image>(Extent{1, 1}, PixelFormat::linear8);
        image->setPixel(0, 0, texel);
        return TextureMap{image};
    };
    const std::vector<std::pair<ModelMaterial, bool>> materialsAndTransparency{
        {{.metallic = 0, .transmission = 1}, true},
        {{.metallic = 1, .transmission = 1}, false},
        {{.metallicRoughnessMap = makeMap({1, 1, 0, 1}), .transmission = 1}, true},
        {{.metallic = 0, .transmission = 1, .transmissionMap = makeMap({0, 1, 1, 1})}, false},
        {{.baseColor = {1, 1, 1, 0.8F}, .alphaCutoff = 0.5F}, false},
        {{.baseColor = {1, 1, 1, 0.8F}, .alphaCutoff = 0.5F, .isBlended = true}, true},
        {{.alphaCutoff = 0.5F, .baseColorMap = makeMap({1, 1, 1, 0.8F}), .isBlended = true}, true},
        {{.alphaCutoff = 0.5F, .isBlended = true}, false}};
    // The light is red, the sun green and the sky blue.
    Scene scene = makeDarkScene({4, 4});
    scene.camera = {.position = {0, 0.2F, 0}, .nearPlane = 0.01F};
    scene.lights = {{.position = {0, 4, 0}, .color = {1, 0, 0}}};
    scene.sun = {.direction = Vec3{0, 1, 0}, .color = Rgb{0, 1, 0}};
    scene.ambient = {.mode = AmbientMode::uniform, .color = Rgb{0, 0, 1}, .occlusion = true};
    scene.objects = {makeFloor(20)};
    const glm::vec3 unshadowed = getCenterColor(renderLinear(scene));
    EXPECT_GT(std::min({unshadowed.r, unshadowed.g, unshadowed.b}), 0.1F);
    scene.objects.push_back({.position = {0, 1, 0}, .size = {100, 1, 100}});
    for (int index = 0; const auto& [material, isSeeThrough] : materialsAndTransparency) {
        scene.objects.back().geometry = makeShapeModel(Shape::plane, 1, material);
        EXPECT_TRUE(
            isNear(getCenterColor(renderLinear(scene)), unshadowed * (isSeeThrough ? 1.0F : 0.0F), 0.01F))
            << "material " << index;
        ++index;
    }
}

TEST(LightShadows, FollowTheTexelsOfAlphaAndEmissiveMaps) {
    std::array<Rgba, 8> texels{};
    texels.fill({0, 0, 0, 1});
    texels.back() = {1, 1, 1, 0};
    const auto image = std::make_shared<Image>(Extent{8, 1}, PixelFormat::srgb8);
    image->write(0, 0, texels);
    Scene scene = makeFloorViewScene();
    scene.lights = {{.position = {0, 4, 0}}};
    scene.objects.push_back({.position = {0, 2, 0}, .size = {2, 1, 2}});
    for (const ModelMaterial& material : {ModelMaterial{.alphaCutoff = 0.5F, .baseColorMap = {image}},
                                          ModelMaterial{.emissive = {1, 1, 1}, .emissiveMap = {image}}}) {
        scene.objects.back().geometry = makeShapeModel(Shape::plane, 1, material);
        expectFloorShadow(
            scene, [](glm::vec2 p) { return std::max(getSquareDistance(p, 2), p.x - 1.5F); }, 0.05F);
    }
}

// Listing them all would exceed the loop iteration limit of Mesa's software drivers.
TEST(LightShadows, AreCastByEachOf30000ObjectsAroundOneLight) {
    Scene scene = makeFloorViewScene();
    scene.lights = {{.position = {-5, 4, -5}, .falloff = Falloff::inverseSquare}};
    for (int index = 0; index < 175 * 175; ++index) {
        const glm::vec3 position = glm::vec3(index % 175, 0, index / 175) * 0.03F + glm::vec3(-5, 2, -5);
        scene.objects.push_back(
            {.geometry = Shape::box, .position = toVec3(position), .size = {0.031F, 0.01F, 0.031F}});
    }
    expectFloorShadow(scene, [](glm::vec2 /*position*/) { return -1; });
}

TEST(LightShadows, MatchBruteForceAmongManyOccludersThatMove) {
    std::mt19937 random(3);
    const auto randomInRange = [&](float low, float high) {
        return std::uniform_real_distribution(low, high)(random);
    };
    Scene scene = makeFloorViewScene();
    scene.objects.resize(61);
    scene.lights.assign(40, {.range = 5, .falloff = Falloff::linear});
    for (int frame = 0; frame < 3; ++frame) {
        // Frame 1 refits the BVH, and frame 2 rebuilds it.
        for (Object& sphere : std::span(scene.objects).subspan(1)) {
            sphere.position = frame == 1
                                  ? Vec3{sphere.position.x + 0.2F, sphere.position.y, sphere.position.z}
                                  : Vec3{randomInRange(-5, 5), randomInRange(1, 3), randomInRange(-5, 5)};
        }
        for (Light& light : scene.lights) {
            light.position = {randomInRange(-5, 5), randomInRange(0.5F, 4), randomInRange(-5, 5)};
        }
        const Image image = renderLinear(scene);
        int mismatchCount = 0;
        computeMaxOverPixels(image, [&](auto x, auto y) {
            const glm::vec3 point(getFloorPosition(x, y).x, 0, getFloorPosition(x, y).y);
            float expected = 0;
            for (const Light& light : scene.lights) {
                const glm::vec3 segment = toGlm(light.position) - point;
                const bool isBlocked =
                    std::ranges::any_of(std::span(scene.objects).subspan(1), [&](const Object& sphere) {
                        const glm::vec3 center = toGlm(sphere.position) - point;
                        const float t =
                            std::clamp(glm::dot(center, segment) / glm::dot(segment, segment), 0.0F, 1.0F);
                        return glm::distance(center, t * segment) < 0.5F;
                    });
                const float distance = glm::length(segment);
                expected +=
                    isBlocked ? 0 : light.intensity * std::max(1 - distance / 5, 0.0F) * segment.y / distance;
            }
            return mismatchCount += std::abs(image.pixel(x, y).r - expected) > 0.01F;
        });
        // Only pixels on a shadow's edge may differ.
        EXPECT_LT(mismatchCount, 100) << "frame " << frame;
    }
}

}  // namespace
}  // namespace skylume::test
