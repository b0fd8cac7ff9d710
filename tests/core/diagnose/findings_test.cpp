#include "base/text.hpp"
#include "core/diagnose/screenshot_helpers.hpp"
#include "core/diagnose/seeded_cases.hpp"
#include "support/files.hpp"

namespace skylume::test {
namespace {

Finding getOnlyFinding(const SimulatedEngine& engine) {
    const Diagnosis diagnosis = diagnose(renderScreenshot(engine));
    EXPECT_EQ(diagnosis.findings.size(), 1U) << formatFindingKinds(diagnosis);
    return diagnosis.ok() ? Finding{} : diagnosis.findings.front();
}

TEST(Findings, SeededCases) {
    int observableCount = 0;
    for (std::uint32_t seed = 0; seed < 48; ++seed) {
        const SeededCase testCase = makeSeededCase(seed, 480);
        const Diagnosis diagnosis = diagnose(testCase.screenshot);
        if (testCase.isObservable) {
            ++observableCount;
            EXPECT_TRUE(matchesExpectedFinding(testCase, diagnosis))
                << testCase.description << ": " << formatFindingKinds(diagnosis);
            EXPECT_NEAR(diagnosis.view ? diagnosis.view->fov : testCase.engine.fov, testCase.engine.fov, 1)
                << testCase.description;
        }
    }
    EXPECT_GT(observableCount, 30);
}

void expectFindingAndFov(const SeededCase& testCase) {
    const Diagnosis diagnosis = diagnose(testCase.screenshot);
    EXPECT_TRUE(matchesExpectedFinding(testCase, diagnosis))
        << testCase.description << ": " << formatFindingKinds(diagnosis);
    EXPECT_NEAR(diagnosis.view.value_or(ProbeView{}).fov, testCase.engine.fov, 0.3) << testCase.description;
}

TEST(Findings, TwoBlurredMarkersDetermineTheCamera) {
    expectFindingAndFov(makeSeededCase(300862));
}

TEST(Findings, LargeMarkersClippedByAFrameAreNotParallax) {
    expectFindingAndFov(makeSeededCase(300488));
}

TEST(Findings, TranslationInASphereMeshIsNotZoom) {
    const SeededCase testCase = makeSeededCase(700326);
    const Diagnosis diagnosis = diagnose(testCase.screenshot);
    EXPECT_TRUE(matchesExpectedFinding(testCase, diagnosis));
    EXPECT_NEAR(diagnosis.view.value_or(ProbeView{}).fov, testCase.engine.fov, 1);
}

TEST(Findings, TranslationInASphereMeshIsDetected) {
    expectFindingAndFov(makeSeededCase(1087526));
}

TEST(Findings, FewMarkersSeparateTranslationFromZoomAndAspectError) {
    for (const std::uint32_t seed : {1100054, 1163350, 1055639}) {
        expectFindingAndFov(makeSeededCase(seed));
    }
}

TEST(Findings, HudTextOverMarkersCausesNoFalseDecode) {
    expectFindingAndFov(makeSeededCase(900286));
}

TEST(Findings, PartialMarkersAloneDetermineTheCamera) {
    for (const std::uint32_t seed : {1024542, 1080335, 1176765, 1232333, 1348268}) {
        expectFindingAndFov(makeSeededCase(seed));
    }
}

TEST(Findings, OccludersNearADepthIsocontourAreNotFarPlaneClipping) {
    for (const std::uint32_t seed : {1115837, 1152943, 1153005, 1346493}) {
        expectFindingAndFov(makeSeededCase(seed));
    }
}

TEST(Findings, DetectsFarPlaneClippingOfMostOfTheSkyOrOnlyTheEdgeLines) {
    for (const std::uint32_t seed : {1001306, 1001978, 1007722}) {
        expectFindingAndFov(makeSeededCase(seed));
    }
}

TEST(Findings, PixelAlignedOrGrazingEdgeIsNotASeam) {
    for (const std::uint32_t seed : {1312110, 2009356, 1108518}) {
        expectFindingAndFov(makeSeededCase(seed));
    }
}

TEST(Findings, DetectsSeamInLowQualityJpeg) {
    expectFindingAndFov(makeSeededCase(1013707));
}

TEST(Findings, CombinesPartialGrayStepTargets) {
    expectFindingAndFov(makeSeededCase(1022616));
}

TEST(Findings, PartialOcclusionOfOneOfTwoMarkersIsNotParallax) {
    SeededCase testCase = makeSeededCase(300862);
    testCase.engine.heading -= 0.4F;
    testCase.engine.pitch -= 1.6F;
    testCase.screenshot = roundTripJpeg(renderSimulatedFrame(testCase.engine, probeSky(128)).image, 70);
    expectFindingAndFov(testCase);
}

TEST(Findings, EstimatesTheCameraOfAFaultFreeEngine) {
    for (const SimulatedEngine& engine :
         {makeCornerView(), SimulatedEngine{.fov = 22, .heading = -100, .pitch = -20},
          SimulatedEngine{.fov = 130, .heading = 170}, SimulatedEngine{.pitch = 90},
          SimulatedEngine{.heading = 30, .pitch = -89}, SimulatedEngine{.heading = 20, .roll = 30},
          SimulatedEngine{.size = {360, 640}}, SimulatedEngine{.size = {320, 180}, .fov = 75, .heading = 45},
          SimulatedEngine{.size = {400, 400}, .fov = 35, .heading = -90}}) {
        SCOPED_TRACE(formatText("fov {}, heading {}, pitch {}", engine.fov, engine.heading, engine.pitch));
        const Diagnosis diagnosis = diagnose(renderScreenshot(engine));
        EXPECT_EQ(formatFindingKinds(diagnosis), "");
        const ProbeView view = diagnosis.view.value_or(ProbeView{});
        EXPECT_NEAR(view.fov, engine.fov, 0.3);
        EXPECT_NEAR(view.pitch, engine.pitch, 0.3);
        EXPECT_LT(glm::distance(toGlm(view.forward), engine.getForward()), 0.005F);
    }
}

TEST(Findings, ReportsTheFaceAndItsOrientation) {
    for (const Face face : {Face::px, Face::py}) {
        for (const Orientation orientation : std::span(allOrientations).subspan(1)) {
            SimulatedEngine engine = makeCornerView();
            engine.faces[getFaceIndex(face)].orientation = orientation;
            const Finding finding = getOnlyFinding(engine);
            EXPECT_EQ(finding.face, face);
            EXPECT_EQ(finding.summary,
                      formatText("{} is {}", faceName(face), describeOrientation(orientation)));
        }
    }
}

TEST(Findings, SwappedFacesGiveOneFinding) {
    SimulatedEngine engine = makeCornerView();
    std::swap(engine.faces[getFaceIndex(Face::px)], engine.faces[getFaceIndex(Face::py)]);
    EXPECT_CONTAINS(getOnlyFinding(engine).summary, "are swapped");
}

TEST(Findings, SingleVisibleFaceReportsAnAlternative) {
    const SimulatedEngine engine{.fov = 45, .lookupTransform = glm::mat3(-1, 0, 0, 0, 1, 0, 0, 0, 1)};
    const Finding finding = getOnlyFinding(engine);
    EXPECT_EQ(finding.kind, FindingKind::mirrored);
    EXPECT_CONTAINS(finding.alternative, "+Z is mirrored");
}

TEST(Findings, EvidenceEqualsTheFaultMagnitude) {
    SimulatedEngine translated = makeCornerView();
    translated.eye = {0.3F, 0, -0.4F};
    EXPECT_NEAR(getOnlyFinding(translated).evidence, 0.5, 0.01);
    SimulatedEngine stretched = makeCornerView();
    stretched.aspectScale = 4 / 3.0F;
    EXPECT_NEAR(getOnlyFinding(stretched).evidence, 4 / 3.0, 0.005);
    SimulatedEngine clipped = makeCornerView();
    clipped.farPlane = 1.4F;
    EXPECT_NEAR(getOnlyFinding(clipped).evidence, 1.4, 0.03);
    SimulatedEngine undecoded = makeCornerView();
    undecoded.decodeCount = 0;
    EXPECT_NEAR(getOnlyFinding(undecoded).evidence, 159, 2);
}

TEST(Findings, ReportsEachOfSeveralFaults) {
    SimulatedEngine engine = makeCornerView();
    engine.lookupTransform = glm::mat3(1, 0, 0, 0, 1, 0, 0, 0, -1);
    engine.eye = {0.2F, 0.1F, 0};
    engine.encodeCount = 0;
    engine.swapsRedAndBlue = true;
    EXPECT_EQ(formatFindingKinds(diagnose(renderScreenshot(engine))), "mirrored parallax gamma red-blue");
}

TEST(Findings, ExposureAndToneMappingAreNotGammaFaults) {
    for (const SimulatedToneMap toneMap :
         {SimulatedToneMap::none, SimulatedToneMap::reinhard, SimulatedToneMap::aces,
          SimulatedToneMap::logarithmic, SimulatedToneMap::highContrast}) {
        for (const float exposure : {0.25F, 4.0F}) {
            const SimulatedEngine engine{.toneMap = toneMap, .exposure = exposure};
            EXPECT_EQ(formatFindingKinds(diagnose(renderScreenshot(engine))), "")
                << static_cast<int>(toneMap) << " " << exposure;
        }
    }
}

TEST(Findings, UniformOccludersAreNotFarPlaneClipping) {
    using Shape = bool (*)(glm::vec2);
    for (const Shape isOccluded : std::to_array<Shape>(
             {[](glm::vec2 p) { return glm::distance(p, {0.55F, 0.4F}) < 0.2F; },
              [](glm::vec2 p) { return p.y > 0.55F; }, [](glm::vec2 p) { return p.x > 0.7F; },
              [](glm::vec2 p) { return p.y > 0.1F + 3 * std::abs(p.x - 0.5F); }})) {
        for (SimulatedEngine engine :
             {makeCornerView(), SimulatedEngine{.pitch = -20}, SimulatedEngine{.heading = 15}}) {
            engine.foreground = [isOccluded](glm::vec2 p) {
                return isOccluded(p) ? std::optional(glm::vec3(0.3F)) : std::nullopt;
            };
            EXPECT_EQ(formatFindingKinds(diagnose(renderScreenshot(engine))), "");
        }
    }
}

}  // namespace
}  // namespace skylume::test
