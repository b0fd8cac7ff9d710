// Skylume's own bakes and engine exports as inputs.
#include "core/ibl/synthetic_skies.hpp"
#include "io/containers/texture_container.hpp"
#include "io/files/paths.hpp"
#include "skylume/engine.hpp"
#include "skylume/repair.hpp"
#include "skylume/resample.hpp"
#include "support/skies.hpp"

namespace skylume::test {
namespace {

StoredSky makeAsymmetricSky() {
    return {makeSkyCubemap([](glm::vec3 d) { return glm::vec3(toGlm(computeWavePattern(0.4F * d))); }, 16)};
}

/// The mean absolute difference of red, green and blue at `level`.
double computeLevelDifference(const Cubemap& a, const Cubemap& b, std::uint32_t level = 0) {
    const SkySamples first = collectSamples(a, level);
    const SkySamples second = collectSamples(b, level);
    double sum = 0;
    for (std::size_t index = 0; index < first.size(); ++index) {
        sum += glm::dot(glm::abs(first[index].radiance - second.at(index).radiance), glm::dvec3(1.0 / 3));
    }
    return sum / static_cast<double>(first.size());
}

TEST(BakedInputs, EachPrefilteredLevelIsRotatedAndNoneIsAdded) {
    const TempDirectory directory;
    const auto bakeFile = [&](const char* name, float yaw) {
        return saveLighting(directory / name, makeAsymmetricSky(), {.size = 32, .levels = 3, .yaw = yaw})
            .files[0];
    };
    const Cubemap expected = loadSky(bakeFile("rotated", 30));
    for (const bool isMarked : {true, false}) {
        StoredSky input = readSky(bakeFile("original", 0));
        ASSERT_TRUE(input.isPrefiltered);
        input.isPrefiltered = isMarked;
        const StoredSky output =
            readSky(saveSky(directory / "out.ktx2", std::move(input), {.yaw = 30, .mips = true}).files[0]);
        EXPECT_TRUE(output.isPrefiltered);
        const auto& cube = std::get<Cubemap>(output.pixels);
        ASSERT_EQ(cube.levels(), 3U);
        for (std::uint32_t level = 0; level < cube.levels(); ++level) {
            EXPECT_LT(computeLevelDifference(cube, expected, level), 0.004) << level;
        }
    }
}

TEST(BakedInputs, ShortenedChainSpansTheSameRoughnessRange) {
    const TempDirectory directory;
    StoredSky input{.pixels = Cubemap(8, PixelFormat::rgba32f, 4), .isPrefiltered = true};
    for (std::uint32_t level = 0; level < 4; ++level) {
        for (Image& face : getFaces(std::get<Cubemap>(input.pixels), level)) {
            face = generateImage(face.extent(), face.format(),
                                 [&](auto, auto) { return Rgba{static_cast<float>(level)}; });
        }
    }
    const Cubemap cube = loadSky(saveSky(directory / "out.dds", std::move(input), {.size = 4}).files[0]);
    ASSERT_EQ(cube.levels(), 3U);
    EXPECT_NEAR(cube.face(Face::px, 1).pixel(0, 0).r, 1.5, 1e-4);
    EXPECT_NEAR(cube.face(Face::px, 2).pixel(0, 0).r, 3, 1e-4);
}

TEST(BakedInputs, PartialPlainChainIsCompleted) {
    const TempDirectory directory;
    Cubemap cube = makeSkyCubemap(addDisc(evaluateClearSky, testSunDirection, 12, glm::vec3(500)), 16);
    for (const std::uint32_t size : {8U, 4U}) {
        Cubemap level = resized(cube, size);
        Cubemap::Faces faces;
        std::ranges::move(getFaces(level), faces.begin());
        cube.addLevel(std::move(faces));
    }
    EXPECT_EQ(loadSky(saveSky(directory / "out.dds", cube, {.mips = true}).files[0]).levels(), 5U);
}

TEST(BakedInputs, FilamentHarmonicsFollowTheSky) {
    const TempDirectory directory;
    const auto getStoredPolynomial = [](const std::filesystem::path& file) {
        return readTexture(file).skyMetadata.irradiancePolynomial.value();
    };
    const LightingOptions unrotated{.size = 8, .target = Engine::filament};
    LightingOptions rotated = unrotated;
    rotated.yaw = 30;
    rotated.pitch = -50;
    rotated.roll = 110;
    const auto expected =
        getStoredPolynomial(saveLighting(directory / "a", makeAsymmetricSky(), rotated).files[0]);
    StoredSky input = readSky(saveLighting(directory / "b", makeAsymmetricSky(), unrotated).files[0]);
    scaleSky(input, 2);
    const EngineSky output = saveSkyFor(Engine::filament, directory / "out.ktx", std::move(input),
                                        {.yaw = rotated.yaw, .pitch = rotated.pitch, .roll = rotated.roll});
    const auto actual = getStoredPolynomial(output.saved.files[0]);
    for (std::size_t index = 0; index < actual.size(); ++index) {
        EXPECT_LT(glm::distance(toGlm(actual.at(index)), 2.0F * toGlm(expected.at(index))), 0.001F) << index;
    }
}

TEST(BakedInputs, TargetOutputReadsBackInItsOriginalOrientation) {
    const TempDirectory directory;
    const StoredSky original = makeAsymmetricSky();
    using enum Engine;
    for (const auto& [engine, name] : {std::pair{d3d, "a.dds"},
                                       {gl, "a.ktx2"},
                                       {gl, "a.ktx"},
                                       {filament, "a.ktx"},
                                       {bevy, "a.ktx2"},
                                       {three, "a.hdr"},
                                       {three, "a.png"},
                                       {three, "a.jpg"},
                                       {three, "a.webp"},
                                       {godot, "a.exr"},
                                       {unity, "a.tga"}}) {
        saveSkyFor(engine, directory / name, makeAsymmetricSky());
        EXPECT_LT(computeLevelDifference(loadSky(directory / name), std::get<Cubemap>(original.pixels)), 0.01)
            << name;
    }
}

TEST(BakedInputs, RepairTransformsHarmonicsOnlyForACubeSymmetry) {
    const TempDirectory directory;
    const auto bakeSky = [&](StoredSky sky) {
        return readSky(
            saveLighting(directory / "bake", std::move(sky), {.size = 8, .target = Engine::filament})
                .files[0]);
    };
    const auto repairSky = [](StoredSky sky, const Arrangement& arrangement) {
        SkyCheck check;
        check.verdict = SkyCheck::Verdict::rearrange;
        std::ranges::transform(arrangement, check.repairs.begin(), [](Placement placement) {
            return FaceRepair{placement.source, placement.orientation.quarterTurns,
                              placement.orientation.mirrored};
        });
        repair(sky, check);
        return sky;
    };
    // A reflection that differs from its inverse.
    const Arrangement symmetry = makeArrangement(glm::mat3({0, 1, 0}, {0, 0, -1}, {1, 0, 0}));
    const auto expected = bakeSky(repairSky(makeAsymmetricSky(), symmetry)).irradiancePolynomial.value();
    const auto actual = repairSky(bakeSky(makeAsymmetricSky()), symmetry).irradiancePolynomial.value();
    for (std::size_t index = 0; index < actual.size(); ++index) {
        EXPECT_LT(glm::distance(toGlm(actual.at(index)), toGlm(expected.at(index))), 0.001F) << index;
    }
    Arrangement faceSwap = identityArrangement;
    std::swap(faceSwap[0], faceSwap[2]);
    EXPECT_FALSE(repairSky(bakeSky(makeAsymmetricSky()), faceSwap).irradiancePolynomial);
}

TEST(BakedInputs, EightBitLightingPanoramaIsNotToneMapped) {
    const TempDirectory directory;
    StoredSky sky{makeCubemap(8, PixelFormat::rgba32f, [](glm::vec3) { return Rgba{4, 0.5F, 0.1F}; })};
    const SavedLighting saved = saveLighting(directory.getPath(), std::move(sky),
                                             {.target = Engine::three, .format = SkyFormat::rgba8});
    EXPECT_LT(glm::distance(toGlm(readImage(saved.files[0]).pixel(3, 3)), glm::vec4(1, 0.5F, 0.1F, 1)),
              0.005F);
}

}  // namespace
}  // namespace skylume::test
