#include "viewer/sky_edits.hpp"

#include "skylume/scene_io.hpp"
#include "skylume/scene_sky.hpp"
#include "support/files.hpp"
#include "support/sky_fields.hpp"
#include "viewer/session/session.hpp"

namespace skylume::viewer {
namespace {

TEST(SkyEdits, AreSavedWithTheScene) {
    const test::TempDirectory directory;
    Session session{directory.writeFile("scene.toml", "sky.source = 'physical'"), {}, {}};
    session.getDraft().sky = test::makeSkyWithEveryField();
    session.commitDraft();
    session.saveSceneFile(directory / "saved.toml", {64, 48});
    EXPECT_EQ(loadScene(directory / "saved.toml").sky, test::makeSkyWithEveryField());
}

TEST(SkyEdits, NeverGiveBothLayersOneType) {
    Scene scene{.sky = {.source = BuiltinSky::physical, .secondClouds = 0.5F}};
    Sky& sky = scene.sky;
    setCloudType(sky, sky.cloudLayer, CloudType::altocumulus);
    EXPECT_EQ(sky.cloudLayer.type, CloudType::altocumulus);
    EXPECT_EQ(sky.secondCloudLayer.type, CloudType::cumulus);
    for (const CloudType type : {CloudType::cumulus, CloudType::altocumulus}) {
        sky.cloudLayer.type = sky.secondCloudLayer.type = type;
        separateCloudTypes(sky);
        EXPECT_EQ(sky.cloudLayer.type, type);
        EXPECT_NO_THROW(validate(scene));
    }
}

TEST(SkyEdits, TogglingAutoExposureKeepsTheBrightness) {
    Scene scene{.sky = {.source = BuiltinSky::physical}};
    setAutoExposure(scene, false);
    // A daylight photograph has an exposure value near 15.
    EXPECT_NEAR(scene.output.exposure, -14, 1.5F);
    setAutoExposure(scene, true);
    EXPECT_NEAR(scene.output.exposure, 0, 1e-5F);
}

TEST(SkyEdits, UnsetFieldsResolveToTheirEffectiveValues) {
    const Sky sky = resolveSkyDefaults({.clouds = 0.3F, .cloudLayer = {.thickness = 700}});
    EXPECT_EQ(sky.cirrus, 0.3F);
    EXPECT_EQ(sky.cloudLayer.thickness, 700);
    EXPECT_GT(sky.secondCloudLayer.altitude, sky.cloudLayer.altitude);
    EXPECT_EQ(sky.atmosphere.planetRadius, 6360e3F);
    EXPECT_EQ(resolveSkyDefaults(test::makeSkyWithEveryField()), test::makeSkyWithEveryField());
}

}  // namespace
}  // namespace skylume::viewer
