#include "core/ibl/synthetic_skies.hpp"
#include "skylume/sky_io.hpp"
#include "support/files.hpp"

namespace skylume::test {
namespace {

template <typename Sky>
void expectIrradianceIsConserved(const Sky& sky) {
    const SkySamples combined = collectSamples(bake(sky, {.size = 1}).irradiance);
    const BakedLighting separated = bake(sky, {.size = 1, .extractSun = true});
    ASSERT_TRUE(separated.sunIsExtracted);
    const SunLight sun = separated.sun.value();
    const SkySamples residual = collectSamples(separated.irradiance);
    std::size_t comparedCount = 0;
    for (std::size_t i = 0; i < residual.size(); ++i) {
        const float nDotL = glm::dot(glm::vec3(residual[i].direction), toGlm(sun.direction));
        // Skip the terminator, which is sharp for a directional light and soft for a disc.
        if (std::abs(nDotL) > glm::radians(sun.angularDiameter)) {
            const glm::vec3 direct = std::max(nDotL, 0.0F) * sun.intensity * toGlm(sun.color);
            ASSERT_LT(getMaxRelativeError(glm::vec3(residual[i].radiance) + direct, combined[i].radiance),
                      0.02F);
            ++comparedCount;
        }
    }
    EXPECT_GT(comparedCount, 0.85 * 6 * 32 * 32);
}

TEST(SunExtraction, MeasuresTheSunAtAnyCubemapPosition) {
    const glm::vec3 radiance(9000, 8000, 6500);
    const glm::dvec3 meanWithoutSun =
        computeMeanRadiance(collectSamples(makeSkyCubemap(evaluateClearSky, 32)));
    for (const glm::vec3 sunDirection : {testSunDirection, makeDirection(45, 35.26F), makeDirection(180, 10),
                                         makeDirection(0, 90), makeDirection(-70, 0)}) {
        const Cubemap sky = makeSkyCubemap(addDisc(evaluateClearSky, sunDirection, 3, radiance), 256);
        const SeparatedSun separated = separateSun(sky).value();
        EXPECT_LT(getAngleDegrees(toGlm(separated.sun.direction), sunDirection), 0.1F);
        EXPECT_NEAR(separated.sun.angularDiameter, 3, 0.15F);
        // Flux F gives intensity F / pi and adds F / (4 pi) to the mean radiance.
        const glm::vec3 expectedColor = 4.0 * (computeMeanRadiance(collectSamples(sky)) - meanWithoutSun);
        EXPECT_LT(getMaxRelativeError(separated.sun.intensity * toGlm(separated.sun.color), expectedColor),
                  0.003F);
        EXPECT_FALSE(separated.clipped);
    }
}

TEST(SunExtraction, InpaintsTheMaskFromItsBorder) {
    const Cubemap ringed = makeSkyCubemap(
        addDisc(addDisc(evaluateClearSky, testSunDirection, 3, {}), testSunDirection, 2, glm::vec3(9000)));
    const SkySamples texels = collectSamples(separateSun(ringed).value().remainder);
    ASSERT_EQ(texels.size(), 6U * 128 * 128);
    for (const SkySample& texel : texels) {
        ASSERT_LT(getMaxRelativeError(texel.radiance, evaluateClearSky(texel.direction)), 0.03F);
    }
}

TEST(SunExtraction, ConservesIrradiance) {
    expectIrradianceIsConserved(makeSkyCubemap(makeSunnySky()));
    expectIrradianceIsConserved(
        makeSkyPanorama(addDisc(evaluateClearSky, makeDirection(180, 20), 1.5F, glm::vec3(20000))));
}

TEST(SunExtraction, ReportsTheSunWithoutRemovingItByDefault) {
    const Cubemap sky = makeSkyCubemap(makeSunnySky());
    const BakedLighting baked = bake(sky, {.size = 16});
    EXPECT_TRUE(baked.sun && !baked.sunIsExtracted);
    EXPECT_LT(getMaxRelativeError(computeMeanRadiance(collectSamples(baked.specular)),
                                  computeMeanRadiance(collectSamples(sky))),
              0.005F);
}

TEST(SunExtraction, IgnoresReflectionsAndDetectsTheMoon) {
    const RadianceFunction lake = addDisc(makeSunnySky(), makeDirection(40, -35), 2, glm::vec3(4000));
    EXPECT_LT(
        getAngleDegrees(toGlm(separateSun(makeSkyCubemap(lake)).value().sun.direction), testSunDirection),
        0.3F);
    const RadianceFunction night = [](glm::vec3 d) { return 1e-5F * evaluateClearSky(d); };
    EXPECT_TRUE(separateSun(makeSkyCubemap(addDisc(night, testSunDirection, 1.5F, glm::vec3(0.3F)))));
}

TEST(SunExtraction, RejectsOvercastWindowsAndStreetLights) {
    const RadianceFunction overcast = [](glm::vec3 d) {
        return glm::vec3(1 + 2 * std::max(d.y, 0.0F) +
                         8 * std::exp(-getAngleDegrees(d, testSunDirection) / 12));
    };
    EXPECT_FALSE(separateSun(makeSkyCubemap(overcast)));
    EXPECT_FALSE(separateSun(makeSkyCubemap(makeRoomSky(500))));
    EXPECT_FALSE(separateSun(makeSkyCubemap(makeRoomSky(1), 128, PixelFormat::srgb8)));
    EXPECT_FALSE(separateSun(makeSkyCubemap(makeNightStreetSky())));
    EXPECT_FALSE(separateSun(makeSkyCubemap(makeNightStreetSky(), 128, PixelFormat::srgb8)));
    EXPECT_FALSE(separateSun(makeSkyCubemap(evaluateClearSky, 1)));
}

TEST(SunExtraction, ClippedSunHasADirectionAndConservesEnergy) {
    const Cubemap sky =
        makeSkyCubemap(addDisc(evaluateClearSky, testSunDirection, 6, glm::vec3(1)), 128, PixelFormat::srgb8);
    const SeparatedSun separated = separateSun(sky).value();
    EXPECT_TRUE(separated.clipped);
    EXPECT_LT(getAngleDegrees(toGlm(separated.sun.direction), testSunDirection), 0.2F);
    EXPECT_NEAR(separated.sun.angularDiameter, 6, 0.3F);
    EXPECT_LT(getMaxRelativeError(toGlm(separated.sun.color), glm::vec3(1)), 0.05F);
    expectIrradianceIsConserved(sky);
    std::string notes;
    static_cast<void>(bake(sky, {.size = 1}, makeNoteRecorder(notes)));
    EXPECT_CONTAINS(notes, "the sky is clipped at 1");
}

TEST(SunExtraction, ClassifiesRealSkies) {
    SKIP_WITHOUT_REAL_SKIES();
    expectIrradianceIsConserved(
        std::get<Image>(readSky(getRealSkyPath("pano/spiaggia_di_mondello_1k.hdr")).pixels));
    for (const char* name : {"faces/cube2_miramar", "faces/quake3_sky001"}) {
        EXPECT_TRUE(separateSun(loadSky(getRealSkyPath(name)))) << name;
    }
    for (const char* name : {"pano/dresden_square_1k.hdr", "pano/courtyard.exr", "faces/cube2_stars",
                             "faces/xpos_lobby", "faces/compass_stk_generic", "faces/px_studio_garden"}) {
        EXPECT_FALSE(separateSun(loadSky(getRealSkyPath(name)))) << name;
    }
}

TEST(SunExtraction, DoesNotChangeThePreview) {
    const Cubemap sky = makeSkyCubemap(makeSunnySky(), 64);
    const Image combined = previewOf(bake(sky, {.size = 64}), {.dither = false});
    const Image separated = previewOf(bake(sky, {.size = 64, .extractSun = true}), {.dither = false});
    // The dielectric sphere of roughness 0.6: (700, 300) is sunlit and (785, 385) is in shadow.
    EXPECT_LT(getMaxRelativeError(toGlm(separated.pixel(700, 300)), toGlm(combined.pixel(700, 300))), 0.03F);
    EXPECT_GT(combined.pixel(700, 300).r, 2 * combined.pixel(785, 385).r);
}

}  // namespace
}  // namespace skylume::test
