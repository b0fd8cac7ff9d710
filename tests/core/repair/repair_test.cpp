#include "skylume/repair.hpp"

#include "skylume/debug_sky.hpp"
#include "skylume/probe.hpp"
#include "skylume/resample.hpp"
#include "support/skies.hpp"

namespace skylume::test {
namespace {

using Verdict = SkyCheck::Verdict;

Cubemap makeRepairedCopy(Cubemap cube) {
    repair(cube, checkSky(cube));
    return cube;
}

Arrangement makeRandomArrangement(std::mt19937& random) {
    Arrangement scramble = identityArrangement;
    std::ranges::shuffle(scramble, random);
    std::ranges::for_each(
        scramble, [&](Placement& placement) { placement.orientation = allOrientations.at(random() % 8); });
    return scramble;
}

Cubemap makeLandscape(std::uint32_t size = 64, PixelFormat format = PixelFormat::srgb8) {
    return makeCubemap(size, format, computeLandscapePattern);
}

Cubemap reorientEveryFace(const Cubemap& cube, Orientation orientation) {
    Arrangement arrangement = identityArrangement;
    std::ranges::for_each(arrangement, [&](Placement& placement) { placement.orientation = orientation; });
    return rearrangeFaces(cube, arrangement);
}

bool hasRemark(const SkyCheck& check, std::string_view text) {
    return std::ranges::any_of(check.remarks,
                               [&](const std::string& remark) { return remark.contains(text); });
}

template <typename Predicate>
void brightenPixels(Image& face, Predicate isSelected) {
    face = generateImage(face.extent(), face.format(), [&](std::uint32_t x, std::uint32_t y) {
        return toRgba(glm::vec3(toGlm(face.pixel(x, y))) + (isSelected(x, y) ? 0.25F : 0));
    });
}

TEST(Repair, ReportsAndCorrectsEverySingleFaceOrientation) {
    const Cubemap cube = makeCubemap(48);
    for (const Face face : allFaces) {
        for (const Orientation orientation : std::span(allOrientations).subspan(1)) {
            Cubemap broken = reorientFace(cube, face, orientation);
            const SkyCheck check = checkSky(broken);
            ASSERT_EQ(check.faults.size(), 1);
            EXPECT_EQ(check.faults[0].face, face);
            EXPECT_EQ(check.faults[0].kind, orientation.mirrored ? FaultKind::mirrored : FaultKind::turned);
            EXPECT_GT(check.seamRatio, 2 * check.repairedSeamRatio);
            repair(broken, check);
            EXPECT_TRUE(haveSameFaces(broken, cube));
        }
    }
    EXPECT_EQ(checkSky(reorientFace(cube, Face::py, {1})).faults.at(0).text,
              "+Y is rotated 90 degrees clockwise");
}

TEST(Repair, CorrectsEverySwapOnAllMipLevels) {
    Cubemap cube = makeLandscape(64, PixelFormat::rgba16f);
    addMips(cube);
    for (std::size_t a = 0; a < 6; ++a) {
        for (std::size_t b = 0; b < a; ++b) {
            Arrangement swapped = identityArrangement;
            std::swap(swapped.at(a), swapped.at(b));
            const Cubemap fixed = makeRepairedCopy(rearrangeFaces(cube, swapped));
            EXPECT_TRUE(haveSameFaces(fixed, cube) && haveSameFaces(fixed, cube, 2)) << a << " and " << b;
        }
    }
}

TEST(Repair, CorrectsScramblesUpToACubeSymmetry) {
    std::mt19937 random(1);
    for (int i = 0; i < 30; ++i) {
        using enum PixelFormat;
        const auto size = static_cast<std::uint32_t>(16 + random() % 70);
        const Cubemap cube = makeCubemap(size, std::array{srgb8, rgbe8, rgba16f, rgba32f}.at(random() % 4));
        EXPECT_TRUE(
            isEqualUpToSymmetry(makeRepairedCopy(rearrangeFaces(cube, makeRandomArrangement(random))), cube))
            << i;
    }
}

TEST(Repair, UndoesAnOrientationThatAllFacesShare) {
    const Cubemap cube = makeLandscape();
    for (const Orientation orientation : std::span(allOrientations).subspan(1)) {
        if (orientation != Orientation{0, true}) {
            EXPECT_TRUE(haveSameFaces(makeRepairedCopy(reorientEveryFace(cube, orientation)), cube))
                << describeOrientation(orientation);
        }
    }
    EXPECT_EQ(getConfidence(checkSky(reorientEveryFace(cube, {2, true})).lead), Confidence::high);
}

TEST(Repair, UndoesAFlipWhenTheEdgesOfTheTopAreFeatureless) {
    const Cubemap cube = makeCubemap(64, PixelFormat::srgb8, [](glm::vec3 d) {
        // Only the interior of +Y has detail.
        return d.y > 0.5F && d.y < 0.8F ? Rgba{0.1F, 0.25F, 0.7F} : computeLandscapePattern(d);
    });
    EXPECT_TRUE(haveSameFaces(makeRepairedCopy(reorientEveryFace(cube, {2, true})), cube));
}

TEST(Repair, ReportsThatMirroredFacesEqualASwapOfLeftAndRight) {
    const Cubemap cube = makeLandscape();
    Cubemap mirrored = reorientEveryFace(cube, {0, true});
    SkyCheck check = checkSky(mirrored);
    EXPECT_EQ(getConfidence(check.lead), Confidence::low);
    EXPECT_EQ(getConfidence(check.upLead), Confidence::high);
    EXPECT_TRUE(hasRemark(check, "mirror image"));
    mirrorRepairs(check);
    repair(mirrored, check);
    EXPECT_TRUE(haveSameFaces(mirrored, cube));
}

TEST(Repair, RestoresFacesInAnyOrder) {
    const Cubemap cube = makeLandscape();
    std::mt19937 random(1);
    for (int i = 0; i < 10; ++i) {
        Arrangement order = identityArrangement;
        std::ranges::shuffle(order, random);
        StoredSky sky{.pixels = rearrangeFaces(cube, order), .namesSayNothing = true};
        repair(sky, checkSky(sky));
        EXPECT_TRUE(haveSameFaces(std::get<Cubemap>(sky.pixels), cube)) << i;
    }
}

TEST(Repair, MakesAScrambleUprightWithoutClaimingItsHandedness) {
    const Cubemap cube = makeLandscape();
    std::mt19937 random(1);
    for (int i = 0; i < 10; ++i) {
        Cubemap scrambled = rearrangeFaces(cube, makeRandomArrangement(random));
        const SkyCheck check = checkSky(scrambled);
        EXPECT_NE(getConfidence(check.upLead), Confidence::low) << i;
        EXPECT_NE(getConfidence(check.lead), Confidence::high) << i;
        repair(scrambled, check);
        EXPECT_TRUE(std::ranges::any_of(getCubeSymmetries(), [&](const Arrangement& symmetry) {
            return symmetry[getFaceIndex(Face::py)].source == Face::py &&
                   haveSameFaces(rearrangeFaces(scrambled, symmetry), cube);
        })) << i;
    }
}

TEST(Repair, CannotTellWhichWayIsUpInSpace) {
    const Cubemap nebula = makeCubemap(64, PixelFormat::srgb8, [](glm::vec3 d) {
        return toRgba(glm::vec3(0.2F * std::pow(computeWavePattern(d).g * computeWavePattern(d).b, 8.0F)));
    });
    std::mt19937 random(1);
    const SkyCheck check = checkSky(rearrangeFaces(nebula, makeRandomArrangement(random)));
    EXPECT_EQ(check.verdict, Verdict::rearrange);
    EXPECT_EQ(getConfidence(check.lead), Confidence::low);
    EXPECT_TRUE(hasRemark(check, "cannot tell which way is up"));
    EXPECT_TRUE(haveSameFaces(makeRepairedCopy(reorientEveryFace(nebula, {2, true})), nebula));
}

TEST(Repair, DoesNotOverruleCorrectFacesWithTheImage) {
    const Cubemap inverted =
        makeCubemap(64, PixelFormat::srgb8, [](glm::vec3 d) { return computeLandscapePattern(-d); });
    const SkyCheck check = checkSky(inverted);
    EXPECT_TRUE(check.ok());
    EXPECT_TRUE(hasRemark(check, "-Y is up"));
    EXPECT_FALSE(hasRemark(checkSky(makeLandscape()), "is up"));
    EXPECT_TRUE(haveSameFaces(makeRepairedCopy(reorientFace(inverted, Face::px, {1})), inverted));
}

TEST(Repair, KeepsASynthesizedFaceAtTheBottom) {
    const Cubemap cube = makeLandscape();
    StoredSky sky{.pixels = reorientEveryFace(cube, {2, true}), .bottomIsFilled = true};
    const SkyCheck check = checkSky(sky);
    EXPECT_EQ(check.faults.size(), 5);
    repair(sky, check);
    EXPECT_TRUE(haveSamePixels(std::get<Cubemap>(sky.pixels).face(Face::pz), cube.face(Face::pz)));
}

TEST(Repair, WorksAtAnyBrightness) {
    for (const float scale : {1e-4F, 3e4F}) {
        const Cubemap cube = makeCubemap(32, PixelFormat::rgba32f, [&](glm::vec3 d) {
            return toRgba(scale * glm::vec3(toGlm(computeWavePattern(d))));
        });
        EXPECT_TRUE(checkSky(cube).ok());
        EXPECT_TRUE(haveSameFaces(makeRepairedCopy(reorientFace(cube, Face::nx, {2})), cube));
    }
}

TEST(Repair, ReportsNoFaultInCorrectSkies) {
    EXPECT_TRUE(checkSky(makeCubemap(64)).ok());
    for (const std::uint32_t size : {128U, 256U, 512U, 1024U}) {
        EXPECT_TRUE(checkSky(probeSky(size)).ok()) << size;
    }
    EXPECT_TRUE(
        checkSky(makeCubemap(16, PixelFormat::srgb8, [](glm::vec3) { return Rgba{0.2F, 0.3F, 0.6F}; })).ok());
    EXPECT_TRUE(checkSky(makeCubemap(64, PixelFormat::srgb8, [](glm::vec3 d) {
                    return Rgba{d.y > 0 ? d.y : 0.5F};
                })).ok());
    for (std::uint32_t seed = 0; seed < 20; ++seed) {
        EXPECT_TRUE(checkSky(makeStarfield(seed % 2 == 0 ? 64 : 160, seed)).ok()) << seed;
    }
}

TEST(Repair, DoesNotMirrorATextureThatRepeatsOnEveryFace) {
    std::mt19937 random(1);
    const Image texture = generateImage({64, 64}, PixelFormat::srgb8, [&](std::uint32_t, std::uint32_t) {
        return Rgba{static_cast<float>(random() % 100) / 100};
    });
    Cubemap cube(64, PixelFormat::srgb8);
    std::ranges::generate(getFaces(cube), [&] { return texture.clone(); });
    EXPECT_TRUE(checkSky(cube).ok());
}

TEST(Repair, ReportsUndecidedForAmbiguousEdges) {
    EXPECT_EQ(checkSky(debugSky(32)).verdict, Verdict::undecided);
    EXPECT_EQ(checkSky(StoredSky{.pixels = makeStarfield(64, 1), .namesSayNothing = true}).verdict,
              Verdict::undecided);

    // The edges of +X match equally well rotated 180 degrees or mirrored vertically, but its interior
    // differs.
    Cubemap bands = makeCubemap(32, PixelFormat::srgb8, [](glm::vec3 d) { return Rgba{0.5F + 0.5F * d.y}; });
    brightenPixels(bands.face(Face::px),
                   [](std::uint32_t x, std::uint32_t y) { return x > 4 && x < 14 && y > 4 && y < 14; });
    EXPECT_EQ(checkSky(reorientFace(bands, Face::px, {2})).verdict, Verdict::undecided);

    Cubemap foreign = makeCubemap(32);
    foreign.face(Face::pz) =
        makeCubemap(32, PixelFormat::srgb8, [](glm::vec3 d) { return computeWavePattern(-1.7F * d); })
            .face(Face::py)
            .clone();
    const SkyCheck check = checkSky(foreign);
    EXPECT_EQ(check.verdict, Verdict::undecided);
    EXPECT_EQ(check.faults.at(0).face, Face::pz);
}

TEST(Check, DistinguishesAContentSeamFromAWrongArrangement) {
    Cubemap cube = makeCubemap(128);
    brightenPixels(cube.face(Face::pz),
                   [](std::uint32_t x, std::uint32_t y) { return std::hypot(128.0 - x, 64.0 - y) < 56; });
    SkyCheck check = checkSky(cube);
    EXPECT_EQ(check.verdict, Verdict::keep);
    ASSERT_EQ(check.faults.size(), 1);
    EXPECT_CONTAINS(check.faults[0].text, "between +X and +Z is in the image content");

    cube = makeCubemap(128);
    brightenPixels(cube.face(Face::nx), [](std::uint32_t, std::uint32_t) { return true; });
    check = checkSky(cube);
    EXPECT_EQ(check.verdict, Verdict::keep);
    EXPECT_EQ(std::ranges::count(check.faults, FaultKind::seam, &Fault::kind), 4);
}

TEST(Check, DistinguishesAnObjectOutlineFromASeam) {
    // Draws pillars on +Z from `topRow` down. The last one ends at the edge to +X.
    const auto checkPillars = [](std::uint32_t pillarCount, std::uint32_t topRow) {
        Cubemap cube = makeCubemap(256);
        brightenPixels(cube.face(Face::pz), [&](std::uint32_t x, std::uint32_t y) {
            return y >= topRow && y < 248 && x / 32 % 2 == 1 && x / 64 >= 4 - pillarCount;
        });
        return checkSky(cube);
    };
    const SkyCheck colonnade = checkPillars(4, 80);
    EXPECT_GT(colonnade.seamRatio, 2.5F);
    EXPECT_TRUE(colonnade.ok());
    EXPECT_FALSE(std::ranges::any_of(colonnade.edges, &EdgeCheck::broken));
    // Either no other pillars, or no continuous part of the edge.
    for (const SkyCheck& check : {checkPillars(1, 80), checkPillars(4, 8)}) {
        EXPECT_EQ(std::ranges::count(check.faults, FaultKind::seam, &Fault::kind), 1);
    }
}

TEST(Check, DistinguishesAnInnerLineFromASeam) {
    Cubemap cube = makeCubemap(128);
    brightenPixels(cube.face(Face::nx), [](std::uint32_t x, std::uint32_t) { return x == 40; });
    const SkyCheck check = checkSky(cube);
    ASSERT_EQ(check.faults.size(), 1);
    EXPECT_EQ(check.faults[0].kind, FaultKind::line);
    EXPECT_CONTAINS(check.faults[0].text, "crosses -X at column 4");
    EXPECT_LT(check.seamRatio, 1.5F);

    brightenPixels(cube.face(Face::nx), [](std::uint32_t x, std::uint32_t) { return x == 60 || x == 80; });
    EXPECT_TRUE(checkSky(cube).ok()) << "a grid is intended content";
}

TEST(Check, AcceptsArtworkWithStraightEdges) {
    Cubemap cube = makeCubemap(128);
    const auto isInBar = [](std::uint32_t position) { return position >= 54 && position < 74; };
    brightenPixels(cube.face(Face::py), [&](std::uint32_t x, std::uint32_t y) {
        return (isInBar(x) || isInBar(y)) && std::min({x, y, 127 - x, 127 - y}) > 3;
    });
    EXPECT_TRUE(checkSky(cube).ok());
}

TEST(Check, FindsAPanoramaThatDoesNotWrap) {
    const Image ramp = generateImage({256, 128}, PixelFormat::srgb8, [](std::uint32_t x, std::uint32_t) {
        return Rgba{static_cast<float>(x) / 300};
    });
    const SkyCheck check = checkSky(StoredSky{ramp.clone(), SkyLayout::equirect});
    ASSERT_EQ(check.faults.size(), 1);
    EXPECT_CONTAINS(check.faults[0].text, "edges do not match");
}

TEST(Check, ReportsClippedValues) {
    Cubemap cube = makeCubemap(32, PixelFormat::rgba16f);
    cube.face(Face::py).setPixel(9, 9, {1e6F});
    const SkyCheck check = checkSky(cube);
    EXPECT_EQ(check.clippedPixels, 1);
    EXPECT_EQ(check.faults.at(0).kind, FaultKind::clipped);
}

TEST(Repair, CorrectsRealSkies) {
    SKIP_WITHOUT_REAL_SKIES();
    ASSERT_FALSE(std::filesystem::is_empty(getRealSkyPath("faces")));
    for (const auto& entry : std::filesystem::directory_iterator(getRealSkyPath("faces"))) {
        EXPECT_TRUE(checkSky(readSky(entry.path())).ok()) << entry.path();
    }
    std::mt19937 random(1);
    for (const char* name : {"faces/words_trees", "faces/xpos_lobby", "pano/dresden_square_1k.hdr"}) {
        const Cubemap cube = loadSky(getRealSkyPath(name));
        for (const Face face : allFaces) {
            EXPECT_TRUE(haveSameFaces(
                makeRepairedCopy(reorientFace(cube, face, allOrientations.at(1 + random() % 7))), cube))
                << name;
        }
        EXPECT_TRUE(
            isEqualUpToSymmetry(makeRepairedCopy(rearrangeFaces(cube, makeRandomArrangement(random))), cube))
            << name;
    }
}

}  // namespace
}  // namespace skylume::test
