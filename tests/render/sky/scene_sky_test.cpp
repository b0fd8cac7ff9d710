#include "skylume/scene_sky.hpp"

#include "support/renderer.hpp"
#include "support/skies.hpp"

namespace skylume::test {
namespace {

TEST(SceneSky, CopiesACubemapSourceAndLeavesYawToTheCaller) {
    const auto cubemap = std::make_shared<const Cubemap>(makeCubemap(8, PixelFormat::rgba32f));
    const SceneSky sky = loadSceneSky({.sky = {.source = cubemap, .yaw = 90, .intensity = 2}});
    EXPECT_EQ(std::get<Cubemap>(sky.stored.pixels).face(Face::px).pixel(2, 5).g,
              2 * cubemap->face(Face::px).pixel(2, 5).g);
    EXPECT_EQ(sky.yaw, 90);
    EXPECT_FALSE(sky.separateSun);
}

TEST(SceneSky, RejectsASceneWithoutASky) {
    for (const SkySource& source :
         {SkySource(BuiltinSky::none), SkySource(std::shared_ptr<const Cubemap>())}) {
        EXPECT_CONTAINS(captureErrorMessage([&] { return loadSceneSky({.sky = {.source = source}}); }),
                        "has no sky");
    }
}

TEST(SceneSky, SunDirectionPrefersTheSceneKeyToTheTime) {
    Scene scene{.sky = {.time = SkyTime{.hours = 0}}};
    EXPECT_LT(getSunDirection(scene).y, 0);
    scene.sun.direction = Vec3{0, 2, 0};
    EXPECT_EQ(getSunDirection(scene), (Vec3{0, 1, 0}));
}

TEST(SceneSky, PitchTiltsTheSunAndTheAmbientLightOfEverySky) {
    const auto uploaded =
        std::make_shared<const Cubemap>(makeCubemap(64, PixelFormat::rgba32f, [](glm::vec3 d) {
            return toRgba(glm::vec3(d.z > 0.999F ? 5000 : 1 + 0.5F * d.y));
        }));
    for (const SkySource& source : {SkySource(uploaded), SkySource(BuiltinSky::classic)}) {
        Scene scene{.sky = {.source = source}};
        const SceneLighting level = getSharedRenderer().lighting(scene);
        scene.sky.pitch = 180;
        const SceneLighting inverted = getSharedRenderer().lighting(scene);
        EXPECT_LT(glm::distance(toGlm(inverted.sun.value().direction),
                                toGlm(level.sun.value().direction) * glm::vec3(1, -1, -1)),
                  1e-5F);
        EXPECT_GT(level.hemisphere.sky.b, level.hemisphere.ground.b + 0.1F);
        EXPECT_NEAR(inverted.hemisphere.ground.b, level.hemisphere.sky.b, 1e-4F);
    }
}

TEST(SceneSky, ExplicitSunDirectionStaysInWorldSpace) {
    const Scene scene{.sky = {.yaw = 30, .pitch = 70, .roll = 10}, .sun = {.direction = Vec3{0, 0, 1}}};
    EXPECT_LT(glm::distance(toGlm(getSunDirection(scene)), glm::vec3(0, 0, 1)), 1e-5F);
}

}  // namespace
}  // namespace skylume::test
