#include "render/fixture.hpp"

namespace skylume::test {
namespace {

Scene makeSphereScene(std::shared_ptr<const Cubemap> sky) {
    Scene scene = makeDarkScene({48, 48});
    scene.camera = {.position = {0, 0, -2}, .fov = 32};
    scene.sky.source = std::move(sky);
    scene.ambient.mode = AmbientMode::sky;
    scene.objects = {{.material = Material::pbr, .albedo = {1, 1, 1}}};
    return scene;
}

TEST(Ibl, PassesTheWhiteFurnaceTest) {
    Scene scene =
        makeSphereScene(makeSkyCubemap(PixelFormat::rgba32f, [](glm::vec3) { return Rgba{1, 1, 1}; }));
    for (const SkyDiffuse diffuse : {SkyDiffuse::cube, SkyDiffuse::sh}) {
        for (const float metallic : {0.0F, 0.25F, 0.5F, 0.9F, 1.0F}) {
            for (const float roughness : {0.0F, 0.2F, 0.5F, 0.8F, 1.0F}) {
                scene.ambient.diffuse = diffuse;
                scene.objects[0].metallic = metallic;
                scene.objects[0].roughness = roughness;
                const Image image = renderLinear(scene);
                EXPECT_LT(computeMaxOverPixels(
                              image, [&](auto x, auto y) { return std::abs(image.pixel(x, y).g - 1); }),
                          0.01F)
                    << "roughness " << roughness << ", metallic " << metallic;
            }
        }
    }
}

// Radiance 1 + x gives irradiance / pi = 1 + 2/3 x.
TEST(Ibl, RotatesWithSkyYaw) {
    Scene scene = makeSphereScene(
        makeSkyCubemap(PixelFormat::rgba32f, [](glm::vec3 d) { return toRgba(glm::vec3(1 + d.x)); }));
    scene.objects[0].material = Material::matte;
    scene.sky.yaw = 90;
    for (const SkyDiffuse diffuse : {SkyDiffuse::cube, SkyDiffuse::sh}) {
        scene.ambient.diffuse = diffuse;
        EXPECT_NEAR(getCenterColor(renderLinear(scene)).r, 5.0 / 3, 0.02);
    }
}

TEST(Fog, UsesTheSkyColorAlongTheViewRay) {
    Scene scene = makeSphereScene(
        makeSkyCubemap(PixelFormat::rgba32f, [](glm::vec3 d) { return Rgba{1 + d.z, 0.5F, 0}; }));
    scene.objects[0] = {.albedo = {}};
    for (const auto& [mode, fogFactor] : {std::pair(FogMode::linear, 0.25F), std::pair(FogMode::exp, 0.5276F),
                                          std::pair(FogMode::exp2, 0.4302F)}) {
        scene.fog = {.mode = mode, .density = 0.5F, .start = 1, .end = 3};
        EXPECT_TRUE(
            isNear(getCenterColor(renderLinear(scene)), fogFactor * glm::vec3(1.97F, 0.5F, 0), 0.015F));
    }
}

}  // namespace
}  // namespace skylume::test
