#include "skylume/verify.hpp"

#include <functional>
#include <random>

#include "core/cubemap/fill.hpp"
#include "support/files.hpp"
#include "support/renderer.hpp"

namespace skylume::test {
namespace {

std::shared_ptr<const Cubemap> getSinusoidalSky() {
    static const auto sky = [] {
        auto cube = std::make_shared<Cubemap>(32, PixelFormat::rgba16f);
        fillCubemap(*cube, [](glm::vec3 d) {
            return Rgba{0.6F + 0.5F * std::sin(7 * d.x), 1 + 0.9F * std::sin(2 * d.y),
                        0.6F + 0.5F * std::cos(5 * d.z + 1)};
        });
        return cube;
    }();
    return sky;
}

/// Uses every material, falloff and shading term.
Scene makeAllFeaturesScene() {
    return {
        .camera = {.position = {1, 3, -7}, .target = {0, 1, 0}},
        .sky = {.source = getSinusoidalSky(), .yaw = 25, .intensity = 0.4F},
        .ambient = {.mode = AmbientMode::sky, .intensity = 0.8F},
        .sun = {Vec3{0.5F, 0.7F, -0.3F}, Rgb{1, 0.9F, 0.7F}, 0.5F},
        .fog = {.mode = FogMode::exp},
        .lights = {{.position = {-2, 2.5F, -2},
                    .color = {1, 0.5F, 0.2F},
                    .intensity = 3,
                    .range = 6,
                    .marker = true},
                   {.position = {3, 2, -2}, .intensity = 0.4F, .range = 5, .falloff = Falloff::linear},
                   {.position = {0, 3, -3},
                    .intensity = 5,
                    .range = 9,
                    .falloff = Falloff::gltf,
                    .spot = Spot{{0.2F, -1, 0.3F}, 10, 35}},
                   {.position = {-5, 3, 3}, .intensity = 2, .falloff = Falloff::inverseSquare},
                   {.position = {6, 4, 3}, .intensity = 0.2F, .falloff = Falloff::quadratic}},
        .objects =
            {{.geometry = Shape::plane,
              .size = {24, 1, 20},
              .yaw = 10,
              .material = Material::pbr,
              .roughness = 0.6F},
             {.position = {0, 1, 0}, .size = {2, 2, 2}, .material = Material::mirror},
             {.position = {-2.8F, 1, 0}, .size = {2.4F, 2, 1.2F}, .yaw = 40, .albedo = {0.8F, 0.3F, 0.2F}},
             {.position = {2.4F, 0.8F, -1},
              .size = {1.6F, 1.6F, 1.6F},
              .material = Material::pbr,
              .albedo = {1, 0.8F, 0.4F},
              .roughness = 0.3F,
              .metallic = 1},
             {.geometry = Shape::box, .position = {4, 1, 3}, .size = {2, 2, 3}, .yaw = -30}},
        .output = {.size = {320, 180}},
    };
}

/// As in the first of the two images that `verify` checks, in which no term has a tolerance for sampling.
Scene makeUnoccludedScene() {
    Scene scene = makeAllFeaturesScene();
    scene.ambient.occlusion = false;
    return scene;
}

using SceneMutation = std::pair<const char*, std::function<void(Scene&)>>;

TEST(Verify, AllowsForThePenumbraOfAPlaneUnderALowSun) {
    const Scene scene{.camera = {.position = {0, 6, -1}, .fov = 60},
                      .sky = {.source = BuiltinSky::none},
                      .sun = {.direction = Vec3{0.98F, 0.2F, 0}},
                      .objects = {{.geometry = Shape::plane, .size = {15, 1, 15}},
                                  {.geometry = Shape::plane, .position = {9.8F, 2, 0}, .size = {3, 1, 3}}},
                      .output = {.size = {320, 180}}};
    const Verification result = verify(getSharedRenderer(), scene);
    EXPECT_TRUE(result.ok) << result.all.failed;
    EXPECT_GT(result.all.pixels, 320 * 180 * 3 / 4);
}

TEST(Verify, RendererMatchesOracle) {
    const std::vector<SceneMutation> mutations = {
        {"unmodified", [](Scene&) {}},
        {"tilted sky",
         [](Scene& s) {
             s.sky.pitch = 40;
             s.sky.roll = -70;
         }},
        {"harmonics",
         [](Scene& s) {
             s.ambient.diffuse = SkyDiffuse::sh;
             s.fog.mode = FogMode::exp2;
             s.output.exposure = -1;
             s.output.toneMap = ToneMap::agx;
             s.objects[3].metallic = 0.5F;
         }},
        {"hemisphere",
         [](Scene& s) {
             s.ambient.mode = AmbientMode::hemisphere;
             s.output.toneMap = ToneMap::neutral;
             s.fog = {.mode = FogMode::linear, .start = 5, .end = 30, .color = Rgb{0.2F, 0.3F, 0.4F}};
         }},
        {"no sky, linear output",
         [](Scene& s) {
             s.sky.source = BuiltinSky::none;
             s.ambient.mode = AmbientMode::uniform;
             s.output.samples = 1;
             s.output.transfer = Transfer::linear;
         }},
        {"8-bit sky",
         [](Scene& s) {
             s.sky = {.source = BuiltinSky::debug, .draw = SkyOrder::first};
             s.ambient.mode = AmbientMode::none;
             s.fog = {};
         }},
    };
    for (const auto& [name, mutate] : mutations) {
        Scene scene = makeAllFeaturesScene();
        mutate(scene);
        const Verification result = verify(getSharedRenderer(), scene);
        EXPECT_TRUE(result.ok) << name << ": " << result.all.maxError << " at " << result.all.worstX << ", "
                               << result.all.worstY;
        EXPECT_GT(result.all.pixels, 320 * 180 * 9 / 10) << name;
        ASSERT_EQ(result.objects.size(), 5U);
        for (const ErrorSummary& object : result.objects) {
            EXPECT_GT(object.pixels, 300U) << name;
        }
    }
}

/// Negative controls: each mutation renders the image that a slightly wrong formula would produce.
TEST(Verify, FailsWhenAnyTermIsWrong) {
    const std::vector<SceneMutation> mutations = {
        {"intensity off by 5%", [](Scene& s) { s.lights[0].intensity *= 1.05F; }},
        {"wrong falloff window", [](Scene& s) { s.lights[2].falloff = Falloff::windowed; }},
        {"missing light", [](Scene& s) { s.lights.pop_back(); }},
        {"cone", [](Scene& s) { s.lights[2].spot->outerAngle += 1; }},
        {"roughness", [](Scene& s) { s.objects[3].roughness += 0.02F; }},
        {"ambient", [](Scene& s) { s.ambient.intensity *= 1.02F; }},
        {"sky yaw", [](Scene& s) { s.sky.yaw += 0.5F; }},
        {"sky roll", [](Scene& s) { s.sky.roll += 0.5F; }},
        {"no shadows", [](Scene& s) { s.sun.shadows = false; }},
        {"no light shadow", [](Scene& s) { s.lights[3].shadows = false; }},
        {"fog", [](Scene& s) { s.fog.density *= 1.1F; }},
        {"exposure", [](Scene& s) { s.output.exposure = 0.02F; }},
    };
    const Oracle oracle(getSharedRenderer(), makeUnoccludedScene());
    for (const auto& [name, mutate] : mutations) {
        Scene scene = makeUnoccludedScene();
        mutate(scene);
        EXPECT_GT(verify(getSharedRenderer().render(scene), oracle).all.failed, 20U) << name;
    }
}

TEST(Verify, FailsWhenOcclusionIsMissing) {
    Scene scene = makeAllFeaturesScene();
    const Oracle oracle(getSharedRenderer(), scene);
    scene.ambient.occlusion = false;
    EXPECT_GT(verify(getSharedRenderer().render(scene), oracle).all.failed, 200U);
}

TEST(Verify, RequiresDitherOnlyIfTheSceneSetsIt) {
    Scene scene = makeAllFeaturesScene();
    scene.output.size = {80, 45};
    const Oracle defaultOracle(getSharedRenderer(), scene);
    scene.output.dither = false;
    const Image undithered = getSharedRenderer().render(scene);
    EXPECT_TRUE(verify(undithered, defaultOracle).ok);
    scene.output.dither = true;
    EXPECT_FALSE(verify(undithered, Oracle(getSharedRenderer(), scene)).ok);
}

TEST(Verify, FailsWhenAmbientIsAddedAfterAlbedo) {
    Scene scene = makeAllFeaturesScene();
    scene.ambient.mode = AmbientMode::hemisphere;
    scene.pitfalls.additiveHemisphere = true;
    const Verification result = verify(getSharedRenderer(), scene);
    EXPECT_GT(result.objects[1].pixels, 300U);
    EXPECT_GT(result.objects[2].pixels, 300U);
    EXPECT_GT(result.sky.pixels, 300U);
    EXPECT_EQ(result.objects[2].failed, result.objects[2].pixels);
    EXPECT_EQ(result.objects[1].failed + result.sky.failed, 0U);
}

TEST(Verify, LocatesSingleWrongPixel) {
    const Scene scene = makeUnoccludedScene();
    Image image = getSharedRenderer().render(scene);
    image.row(170)[4 * 30 + 1] ^= std::byte{2};
    const Verification result = verify(image, Oracle(getSharedRenderer(), scene), {.errorMap = true});
    EXPECT_EQ(result.all.failed, 1U);
    EXPECT_EQ((Extent{result.objects[0].worstX, result.objects[0].worstY}), (Extent{30, 170}));
    EXPECT_EQ(result.errorMap->pixel(30, 170).r, 1);
    EXPECT_LT(result.errorMap->pixel(31, 170).r, 0.2F);
}

TEST(Verify, RendererMatchesOracleWith8192Lights) {
    Scene scene = makeAllFeaturesScene();
    std::mt19937 random(1);
    const auto sampleUniform = [&random](float low, float high) {
        return low + (high - low) * static_cast<float>(random() % 10000) / 10000;
    };
    scene.lights.resize(8192);
    for (Light& light : scene.lights) {
        light = {.position = {sampleUniform(-12, 12), sampleUniform(0.1F, 2), sampleUniform(-10, 10)},
                 .intensity = 0.1F,
                 .range = sampleUniform(0.2F, 1.5F)};
    }
    const Verification result = verify(getSharedRenderer(), scene);
    // maxError is 0 when no pixel is compared. The lights illuminate the floor, which is object 0.
    EXPECT_GT(result.all.pixels, 320 * 180 * 9 / 10);
    EXPECT_GT(result.objects.at(0).pixels, 320 * 180 / 5);
    EXPECT_LE(result.all.maxError, 0.6) << "at " << result.all.worstX << ", " << result.all.worstY;
}

}  // namespace
}  // namespace skylume::test
