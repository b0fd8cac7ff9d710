#include <gtest/gtest.h>

#include <numbers>

#include "render/fixture.hpp"
#include "render/sky/sky_fixtures.hpp"
#include "skylume/bake.hpp"
#include "skylume/day.hpp"
#include "skylume/scene_sky.hpp"
#include "skylume/sky_io.hpp"
#include "skylume/verify.hpp"
#include "support/files.hpp"

namespace skylume::test {
namespace {

Scene makePhysicalUnitsScene(float sunElevation) {
    Scene scene = makeClearSkyScene(sunElevation);
    scene.sky.terrain = false;
    scene.sky.autoExposure = false;
    scene.objects = {makeFloor(2000),
                     {.position = {0, 1, -5}, .size = {2, 2, 2}, .material = Material::mirror}};
    scene.ambient.occlusion = false;
    scene.output = {.size = {32, 24}, .samples = 1};
    return scene;
}

TEST(PhysicalUnits, RenderIsTheAutoExposedOneDividedByItsExposure) {
    Scene scene = makePhysicalUnitsScene(40);
    scene.fog.mode = FogMode::atmosphere;
    scene.ambient.mode = AmbientMode::sky;
    const float exposure = computeSkyExposure(scene);
    const Image physical = renderLinear(scene);
    scene.output.exposure = std::log2(exposure);
    EXPECT_TRUE(verify(getSharedRenderer(), scene).ok);

    scene.sky.autoExposure = true;
    const Image exposed = renderLinear(scene);
    EXPECT_LT(computeMaxOverPixels(
                  physical,
                  [&](auto x, auto y) {
                      return getMaxComponent(glm::abs(
                          getPixelColor(physical, x, y) * exposure / getPixelColor(exposed, x, y) - 1.0F));
                  }),
              0.005F);
}

TEST(PhysicalUnits, SunHasItsTrueLuminanceInRenderAndExport) {
    Scene scene = makePhysicalUnitsScene(90);
    scene.objects.clear();
    scene.camera = {.position = {}, .target = {0, 1, 0}, .fov = 1};
    const float luminance = getCenterColor(renderLinear(scene)).g;
    EXPECT_NEAR(luminance, 1.6e9F, 0.15e9F);
    EXPECT_NEAR(std::numbers::pi_v<float> * getSharedRenderer().lighting(scene).sun.value().intensity, 110000,
                12000);
    const SceneSky sky = loadSceneSky(scene, {.size = 700});
    EXPECT_NEAR(getCenterColor(std::get<Cubemap>(sky.stored.pixels).face(Face::py)).g / luminance, 1, 0.1F);
}

TEST(PhysicalUnits, DayHasPiLuxPerUnitAndMayOmitTheDiscs) {
    const TempDirectory directory;
    Sky sky = makePhysicalUnitsScene(0).sky;
    sky.discs = false;
    sky.time = SkyTime{.month = 1, .day = 3};
    DayOptions options{.step = 12, .skyboxSize = 64};
    options.lighting.size = 8;
    const SavedDay day = saveDay(directory / "day", sky, options);
    ASSERT_EQ(day.frames.size(), 2);
    // A full moon at midnight, and the winter sun.
    EXPECT_NEAR(day.frames[0].light.intensity * day.frames[0].luxPerUnit, 0.3, 0.15);
    EXPECT_NEAR(day.frames[1].light.intensity * day.frames[1].luxPerUnit, 90000, 20000);
    for (const DayFrame& frame : day.frames) {
        EXPECT_EQ(frame.luxPerUnit, std::numbers::pi);
        const Cubemap skybox = loadSky(frame.folder / "skybox.dds");
        const float skyLight = bake(skybox, {.size = 8}).hemisphere.sky.g;
        EXPECT_GT(skyLight, 0.02F * frame.light.intensity);
        EXPECT_FALSE(separateSun(skybox));
    }
}

TEST(PhysicalUnits, ExportOmitsTheDiscsOnRequest) {
    Scene scene = makePhysicalUnitsScene(90);
    for (const bool hasDiscs : {true, false}) {
        scene.sky.discs = hasDiscs;
        const auto sky = getSharedEnvironmentCache().getCubemap(scene, 64);
        EXPECT_EQ(computeMaxChannel(sky->face(Face::py)) > 1e6F, hasDiscs);
    }
}

}  // namespace
}  // namespace skylume::test
