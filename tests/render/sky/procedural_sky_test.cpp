#include <gtest/gtest.h>

#include <algorithm>
#include <numbers>

#include "core/cubemap/sampler.hpp"
#include "io/scene/presets.hpp"
#include "render/sky/sky_fixtures.hpp"
#include "skylume/scene_io.hpp"

namespace skylume::test {
namespace {

/// Valid until the next call.
DeviceSky* getPreviewSky(const Scene& scene) {
    SharedSkyResources& shared = Singleton<SharedSkyResources>::get();
    updateDeviceSky(shared.previewSky, shared.runtime, getSkyParameters(scene), {SkyMode::preview, 64}, {});
    return shared.previewSky.get();
}

/// Calls `visit(direction, color, solidAngle)` for each texel of `faces`.
template <typename Visit>
void forEachTexel(const Cubemap& cube, Visit visit, std::span<const Face> faces = allFaces) {
    const std::uint32_t size = cube.size();
    std::vector<Rgba> row(size);
    for (const Face face : faces) {
        for (std::uint32_t y = 0; y < size; ++y) {
            cube.face(face).read(0, y, row);
            for (std::uint32_t x = 0; x < size; ++x) {
                const glm::vec3 direction = getTexelDirection(face, x, y, size);
                const float cosine = glm::dot(direction, getFaceBasis(face).forward);
                visit(direction, glm::vec3(toGlm(row[x])),
                      4 * cosine * cosine * cosine / static_cast<float>(size * size));
            }
        }
    }
}

glm::vec3 findBrightestDirection(const Cubemap& cube) {
    glm::vec4 best(0);
    forEachTexel(cube, [&best](glm::vec3 direction, glm::vec3 color, float) {
        best = computeLuminance(color) > best.w ? glm::vec4(direction, computeLuminance(color)) : best;
    });
    return best;
}

float computeMeanDifference(const Cubemap& a, const Cubemap& b) {
    float sum = 0;
    forEachTexel(a, [&](glm::vec3 direction, glm::vec3 color, float solidAngle) {
        sum += std::min(glm::distance(color, glm::vec3(sampleCubemap(b, direction))), 1.0F) * solidAngle;
    });
    return sum / (4 * std::numbers::pi_v<float>);
}

class ProceduralSkies : public testing::TestWithParam<BuiltinSky> {};

TEST_P(ProceduralSkies, SunDirectionIsIndependentOfYaw) {
    const Scene scene{.sky = {.source = GetParam(), .yaw = 70, .clouds = 0},
                      .sun = {.direction = toVec3(makeSkyDirection(-40, 25))}};
    DeviceSky* const sky = getPreviewSky(scene);
    EXPECT_LT(computeAngleDegrees(rotateAboutY(findBrightestDirection(*sky->getCubemap()), 70),
                                  makeSkyDirection(-40, 25)),
              1.5F);
    EXPECT_LT(computeAngleDegrees(toGlm(sky->getSunLight(70).value().direction), makeSkyDirection(-40, 25)),
              0.01F);
}

TEST_P(ProceduralSkies, AreDeterministicAndDependOnSeedAndWind) {
    Scene scene{.sky = {.source = GetParam(), .time = SkyTime{}}};
    const auto first = getPreviewSky(scene)->getCubemap();
    EXPECT_TRUE(std::ranges::equal(first->face(Face::pz).bytes(),
                                   getPreviewSky(scene)->getCubemap()->face(Face::pz).bytes()));
    scene.sky.wind = {5, 0, 0};
    EXPECT_GT(computeMeanDifference(*first, *getPreviewSky(scene)->getCubemap()), 0.02F);
    scene.sky.wind = {};
    scene.sky.seed = 1;
    EXPECT_GT(computeMeanDifference(*first, *getPreviewSky(scene)->getCubemap()), 0.02F);
}

INSTANTIATE_TEST_SUITE_P(Builtin, ProceduralSkies,
                         testing::Values(BuiltinSky::classic, BuiltinSky::physical));

TEST(ClassicSky, NearestRidgeMatchesDocumentedFormula) {
    const auto cube = getSharedEnvironmentCache().getCubemap({.sky = {.clouds = 0}}, 512);
    for (int step = 0; step < 33; ++step) {
        const auto degrees = static_cast<float>(11 * step);
        const float a = glm::radians(degrees);
        const float height = std::max(0.02F, 0.075F + 0.050F * std::sin(3 * a + 1) +
                                                 0.030F * std::sin(7 * a + 2) + 0.014F * std::sin(17 * a));
        const auto sampleBlue = [&](float directionY) {
            return sampleCubemap(*cube, makeSkyDirection(degrees, glm::degrees(std::asin(directionY)))).b;
        };
        EXPECT_GT(sampleBlue(height + 0.007F), 1.3F * sampleBlue(height - 0.007F)) << degrees;
    }
}

TEST(ClassicSky, UnclampedRidgeCausesDiscontinuity) {
    const auto measureMaxStep = [](const Scene& scene) {
        const auto cube = getSharedEnvironmentCache().getCubemap(scene, 256);
        float maxStep = 0;
        for (std::uint32_t x = 1; x < 256; ++x) {
            const Image& face = cube->face(Face::px);
            maxStep = std::max(maxStep, std::abs(face.pixel(x, 220).b - face.pixel(x - 1, 220).b));
        }
        return maxStep;
    };
    EXPECT_GT(measureMaxStep({.pitfalls = {.unclampedRidge = true}}), 20 * measureMaxStep({}));
}

TEST(PhysicalSky, SunDiscConservesEnergyInFp16AtAnyFaceSize) {
    DeviceSky* const sky = getPreviewSky(makeClearSkyScene(30));
    const SunLight sun = sky->getSunLight(0).value();
    for (const std::uint32_t size : {24U, 100U, 400U, 1024U}) {
        float energy = 0;
        float brightArea = 0;
        const auto accumulateEnergy = [&](SunDisc disc, float sign) {
            const auto accumulateNearSun = [&](glm::vec3 direction, glm::vec3 color, float solidAngle) {
                if (glm::dot(direction, toGlm(sun.direction)) > 0.98F) {
                    energy += sign * color.g * solidAngle / std::numbers::pi_v<float>;
                    brightArea += color.g > 35000 ? solidAngle : 0;
                }
            };
            forEachTexel(*sky->getLightingCubemap(size, disc), accumulateNearSun, std::array{Face::pz});
        };
        accumulateEnergy(SunDisc::included, 1);
        if (size < 1024) {
            accumulateEnergy(SunDisc::excluded, -1);
            EXPECT_NEAR(energy / (sun.intensity * sun.color.g), 1, 0.02F) << size;
        } else {
            // The surrounding sky, which is not subtracted here, adds a few percent.
            EXPECT_NEAR(energy / (sun.intensity * sun.color.g), 1.02F, 0.02F);
            EXPECT_NEAR(2 * glm::degrees(std::sqrt(brightArea / std::numbers::pi_v<float>)), 0.533F, 0.05F);
        }
    }
}

float computeMeanSkyLuminance(DeviceSky& sky) {
    float sum = 0;
    forEachTexel(*sky.getLightingCubemap(32, SunDisc::excluded), [&sum](glm::vec3 direction, glm::vec3 color,
                                                                        float solidAngle) {
        ASSERT_TRUE(std::isfinite(computeLuminance(color)) && std::min({color.r, color.g, color.b}) >= 0);
        sum += direction.y > 0 ? computeLuminance(color) * solidAngle : 0;
    });
    return sum / (2 * std::numbers::pi_v<float>);
}

TEST(PhysicalSky, MeanLuminanceIsInRangeAtAnySunElevation) {
    for (const float elevation : {90.0F, 30.0F, 8.0F, 0.0F, -3.0F, -5.9F, -6.1F, -10.0F, -15.0F, -90.0F}) {
        const float mean = computeMeanSkyLuminance(*getPreviewSky(makeClearSkyScene(elevation)));
        EXPECT_GT(mean, elevation >= 0 ? 0.15F : 0.015F) << elevation;
        EXPECT_LT(mean, elevation > -10 ? 0.7F : 0.15F) << elevation;
    }
}

TEST(PhysicalSky, IsFiniteAtParameterLimits) {
    for (const Sky& sky : {Sky{.clouds = 1, .mountains = 100, .haze = 0, .groundAlbedo = {1, 1, 1}},
                           Sky{.clouds = 0.01F, .mountains = 0, .haze = 1000, .groundAlbedo = {}}}) {
        Scene scene{.sky = sky, .sun = {.direction = Vec3{0, 1, 0}}};
        scene.sky.source = BuiltinSky::physical;
        EXPECT_GT(computeMeanSkyLuminance(*getPreviewSky(scene)), 0);
    }
}

TEST(PhysicalSky, MoonIsKeyLightAtNight) {
    const SunLight moon = getSharedEnvironmentCache()
                              .prepareEnvironment(makeClearSkyScene(-40), {SkyQuality::preview})
                              .lighting.sun.value();
    EXPECT_LT(computeAngleDegrees(toGlm(moon.direction), makeSkyDirection(200, 40)), 0.01F);
    EXPECT_LT(moon.intensity, 0.5F);
    EXPECT_GT(moon.color.b, moon.color.r);
}

TEST(PhysicalSky, KeyLightIsVisibleInEveryPresetUnlessCloudsOrTheHorizonHideIt) {
    ASSERT_EQ(getPresets().size(), 14U);
    for (const auto& preset : getPresets()) {
        const Scene scene = loadScene(preset.name);
        // Only cumulus is cleared around the light.
        if (scene.sky.cloudLayer.type == CloudType::cumulus) {
            const bool isHidden = preset.name == "overcast" || preset.name == "blue-hour";
            EXPECT_EQ(getPreviewSky(scene)->getSunLight(0).value().intensity > 0.05F, !isHidden)
                << preset.name;
        }
    }
}

TEST(PhysicalSky, IncrementalGenerationMatchesBatchGeneration) {
    const Scene scene = loadScene("fair-clouds");
    std::unique_ptr<DeviceSky> incremental;
    updateDeviceSky(incremental, Singleton<SharedSkyResources>::get().runtime, getSkyParameters(scene),
                    {.faceSize = 192}, {});
    int partCount = 1;
    while (!incremental->generateNextPart()) {
        ++partCount;
    }
    EXPECT_GT(partCount, 6);
    const auto actual = incremental->getCubemap();
    const auto expected = getSharedEnvironmentCache().getCubemap(scene, 192);
    for (const Face face : allFaces) {
        EXPECT_TRUE(std::ranges::equal(expected->face(face).bytes(), actual->face(face).bytes()));
    }
}

TEST(PhysicalSky, RefinementReplacesPreview) {
    const Scene scene = makeClearSkyScene(45);
    EnvironmentCache& cache = getSharedEnvironmentCache();
    const Environment preview = cache.prepareEnvironment(scene, {SkyQuality::preview});
    int incompleteCount = 0;
    for (; !cache.refineSky(scene); ++incompleteCount) {
        EXPECT_FALSE(cache.prepareEnvironment(scene, {SkyQuality::preview}).isFinal);
    }
    const Environment refined = cache.prepareEnvironment(scene, {SkyQuality::preview});
    EXPECT_FALSE(preview.isFinal);
    EXPECT_TRUE(refined.isFinal);
    EXPECT_NEAR(preview.lighting.hemisphere.sky.b / refined.lighting.hemisphere.sky.b, 1, 0.03F);
    // A GPU's preview already has the full resolution.
    const auto getTerrainWidth = [](const Environment& environment) {
        return environment.runtimeSky.value().resources.terrainMap->desc.width;
    };
    EXPECT_EQ(getTerrainWidth(refined) > getTerrainWidth(preview), getSkyDevice().getInfo().software);
    EXPECT_EQ(incompleteCount > 0, getSkyDevice().getInfo().software);
}

}  // namespace
}  // namespace skylume::test
