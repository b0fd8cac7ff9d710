#include "core/diagnose/seeded_cases.hpp"

#include <algorithm>
#include <random>

#include "base/text.hpp"
#include "skylume/resample.hpp"

namespace skylume::test {
namespace {

/// The standard distributions are implementation-defined, and a seed must give the same case everywhere.
class PortableRandom {
public:
    explicit PortableRandom(std::uint32_t seed) : generator_(seed) {}
    float drawFloat(float low, float high) {
        return low + (high - low) * static_cast<float>(generator_() >> 8U) / (1U << 24U);
    }
    std::size_t drawIndex(std::size_t count) { return generator_() % count; }
    bool drawBool(float probability) { return drawFloat(0, 1) < probability; }
    glm::vec3 drawVec3(float low, float high) {
        return glm::vec3{drawFloat(low, high), drawFloat(low, high), drawFloat(low, high)};
    }

private:
    std::mt19937 generator_;
};

float hashNoise(glm::vec2 point) {
    const glm::uvec2 cell = point;
    const std::uint32_t hash = cell.x * 374761393U + cell.y * 668265263U;
    return static_cast<float>(((hash ^ (hash >> 13U)) * 1274126177U) >> 24U) / 255;
}

struct ForegroundOccluders {
    struct Panel {
        glm::vec2 center, halfSize;
        glm::vec3 color;
        bool isElliptical = false, hasText = false;
    };

    explicit ForegroundOccluders(PortableRandom& random) {
        if (random.drawBool(0.55F)) {
            horizon = random.drawFloat(0.55F, 0.9F);
            hillAmplitude = random.drawBool(0.3F) ? 0 : random.drawFloat(0.02F, 0.1F);
            noiseAmplitude = random.drawBool(0.4F) ? 0 : random.drawFloat(0.1F, 0.7F);
            terrainColor = random.drawVec3(0.05F, 0.7F);
        }
        frameWidth = random.drawBool(0.25F) ? random.drawFloat(0.02F, 0.1F) : 0;
        frameColor = random.drawVec3(0, 1);
        for (std::size_t count = random.drawIndex(6); count > 0; --count) {
            panels.push_back({random.drawVec3(0, 1), random.drawVec3(0.03F, 0.2F), random.drawVec3(0, 1),
                              random.drawBool(0.3F), random.drawBool(0.5F)});
        }
    }

    std::optional<glm::vec3> operator()(glm::vec2 point) const {
        if (std::min({point.x, point.y, 1 - point.x, 1 - point.y}) < frameWidth) {
            return frameColor;
        }
        for (const Panel& panel : panels) {
            const glm::vec2 offset = glm::abs(point - panel.center) / panel.halfSize;
            if (panel.isElliptical ? glm::dot(offset, offset) < 1 : std::max(offset.x, offset.y) < 1) {
                const bool isText =
                    panel.hasText && glm::fract(point.y * 24) < 0.5F && hashNoise(point * 250.0F) < 0.4F;
                return isText ? 1.0F - panel.color : panel.color;
            }
        }
        if (point.y > horizon - 1.4F * hillAmplitude &&
            point.y > horizon + hillAmplitude *
                                    (std::sin(7 * point.x + 40 * horizon) + 0.4F * std::sin(23 * point.x))) {
            return terrainColor * (1 + noiseAmplitude * (hashNoise(point * 90.0F) - 0.5F));
        }
        return std::nullopt;
    }

    [[nodiscard]] bool occludesOverHalf() const {
        int occludedCount = 0;
        for (int index = 0; index < 1600; ++index) {
            occludedCount += (*this)((glm::vec2(index % 40, index / 40) + 0.5F) / 40.0F) ? 1 : 0;
        }
        return occludedCount > 800;
    }

    float horizon = 2, hillAmplitude = 0, noiseAmplitude = 0, frameWidth = 0;
    glm::vec3 terrainColor{0}, frameColor{0};
    std::vector<Panel> panels;
};

struct ProbeVariant {
    std::string_view name;
    Cubemap cube;
};

const std::vector<ProbeVariant>& getProbeVariants() {
    static const std::vector<ProbeVariant> variants = [] {
        std::vector<ProbeVariant> result;
        result.push_back({"256", probeSky(256)});
        result.push_back({"512", probeSky(512)});
        result.push_back({"128", probeSky(128)});
        result.push_back({"512 resized to 300", resized(result[1].cube, 300)});
        result.push_back({"512 through a panorama", toCubemap(toPanorama(result[1].cube))});
        return result;
    }();
    return variants;
}

glm::mat3 makeScaleMatrix(float x, float y, float z) {
    return {x, 0, 0, 0, y, 0, 0, 0, z};
}

void orientEveryFace(SimulatedEngine& engine, Orientation orientation) {
    for (Placement& placement : engine.faces) {
        placement.orientation = orientation;
    }
}

void injectFaceFault(SeededCase& testCase, PortableRandom& random) {
    // Selects a face that is usually visible.
    const Face face = projectToFace(testCase.engine.getForward() + random.drawVec3(-0.7F, 0.7F)).face;
    const std::size_t slot = getFaceIndex(face);
    if (random.drawBool(0.7F)) {
        testCase.engine.faces[slot].orientation = allOrientations[1 + random.drawIndex(7)];
        testCase.expectedFace = face;
    } else {
        std::swap(testCase.engine.faces[slot], testCase.engine.faces[(slot + 1 + random.drawIndex(5)) % 6]);
    }
}

void injectOrientationFault(SimulatedEngine& engine, FindingKind kind, PortableRandom& random) {
    const std::size_t variant = random.drawIndex(3);
    if (kind == FindingKind::sideways) {
        engine.lookupTransform = glm::mat3(1, 0, 0, 0, 0, 1, 0, variant == 0 ? 1 : -1, 0);
    } else if (variant == 0) {
        orientEveryFace(engine, {kind == FindingKind::mirrored ? 0 : 2, true});
    } else if (kind == FindingKind::mirrored) {
        engine.lookupTransform = variant == 1 ? makeScaleMatrix(-1, 1, 1) : makeScaleMatrix(1, 1, -1);
    } else {
        engine.lookupTransform = makeScaleMatrix(variant == 1 ? 1 : -1, -1, 1);
    }
}

void injectFault(SeededCase& testCase, FindingKind kind, PortableRandom& random) {
    SimulatedEngine& engine = testCase.engine;
    switch (kind) {
        case FindingKind::noSky:
            engine.farPlane = 0;
            break;
        case FindingKind::face:
            injectFaceFault(testCase, random);
            break;
        case FindingKind::parallax:
            engine.eye = glm::normalize(random.drawVec3(-1, 1));
            engine.eye *= random.drawFloat(0.1F, 0.7F);
            engine.usesSphereMesh = random.drawBool(0.2F);
            break;
        case FindingKind::aspect:
            engine.aspectScale = random.drawFloat(1.08F, 1.8F);
            engine.aspectScale = random.drawBool(0.5F) ? engine.aspectScale : 1 / engine.aspectScale;
            break;
        case FindingKind::gamma: {
            int& count = random.drawBool(0.5F) ? engine.decodeCount : engine.encodeCount;
            count = random.drawBool(0.5F) ? 0 : 2;
            break;
        }
        case FindingKind::redBlue:
            engine.swapsRedAndBlue = true;
            break;
        case FindingKind::farPlane: {
            const glm::vec3 absForward = glm::abs(engine.getForward());
            engine.farPlane =
                1 + random.drawFloat(0.05F, 0.7F) * (absForward.x + absForward.y + absForward.z - 1);
            break;
        }
        case FindingKind::seams:
            engine.edgeFilter = random.drawBool(0.7F) ? EdgeFilter::clamp : EdgeFilter::blackBorder;
            break;
        default:
            injectOrientationFault(engine, kind, random);
    }
}

/// With one visible face, a face fault is indistinguishable from a global one, and translation from zoom.
bool isFaultObservable(const SeededCase& testCase, const SimulatedFrame& frame) {
    constexpr float minVisibleFraction = 0.05F;
    const SimulatedEngine& engine = testCase.engine;
    int visibleFaceCount = 0;
    int faultyFaceCount = 0;
    int clippedFaceCount = 0;
    for (std::size_t slot = 0; slot < 6; ++slot) {
        visibleFaceCount += frame.visibleFractions[slot] > minVisibleFraction ? 1 : 0;
        faultyFaceCount += frame.visibleFractions[slot] > minVisibleFraction &&
                                   engine.faces[slot] != identityArrangement[slot]
                               ? 1
                               : 0;
        clippedFaceCount +=
            frame.clippedFractions[slot] > 0.01F && frame.visibleFractions[slot] > 0.02F ? 1 : 0;
    }
    switch (testCase.expectedFault.value_or(FindingKind::noSky)) {
        case FindingKind::face:
            return visibleFaceCount > 1 && faultyFaceCount > 0;
        case FindingKind::parallax:
            return visibleFaceCount > 1;
        // A sideways sky can appear upright, except when viewed along its rotation axis.
        case FindingKind::sideways:
            return visibleFaceCount > 1 && std::abs(engine.getForward().x) > 0.7F;
        case FindingKind::farPlane:
            return clippedFaceCount > 1;
        case FindingKind::seams:
            return frame.magnifiedEdgeLength > 0.25F;
        default:
            return true;
    }
}

SimulatedEngine makeFaultFreeEngine(PortableRandom& random, std::uint32_t maxHeight) {
    constexpr std::array aspectRatios{16 / 9.0F, 16 / 9.0F, 4 / 3.0F, 21 / 9.0F, 1.0F, 1.6F};
    SimulatedEngine engine;
    const float height = random.drawFloat(360, static_cast<float>(maxHeight));
    engine.size = {static_cast<std::uint32_t>(height * aspectRatios[random.drawIndex(aspectRatios.size())]),
                   static_cast<std::uint32_t>(height)};
    engine.fov = random.drawFloat(35, 100);
    engine.heading = random.drawFloat(-180, 180);
    engine.pitch = random.drawFloat(-60, 60);
    engine.roll = random.drawFloat(-12, 12);
    if (random.drawBool(0.15F)) {
        engine.heading = 45 * std::round(engine.heading / 45);
        engine.pitch = engine.roll = 0;
    }
    if (random.drawBool(0.5F)) {
        engine.toneMap = static_cast<SimulatedToneMap>(1 + random.drawIndex(5));
        engine.exposure = std::exp2(random.drawFloat(-1, 1));
    }
    engine.clearColor = random.drawBool(0.3F) ? glm::vec3(0) : random.drawVec3(0, 1);
    while (!engine.foreground && random.drawBool(0.85F)) {
        if (const ForegroundOccluders foreground(random); !foreground.occludesOverHalf()) {
            engine.foreground = foreground;
        }
    }
    return engine;
}

}  // namespace

SeededCase makeSeededCase(std::uint32_t seed, std::uint32_t maxHeight) {
    constexpr std::array faults{FindingKind::noSky,    FindingKind::mirrored, FindingKind::upsideDown,
                                FindingKind::sideways, FindingKind::face,     FindingKind::face,
                                FindingKind::parallax, FindingKind::aspect,   FindingKind::gamma,
                                FindingKind::redBlue,  FindingKind::farPlane, FindingKind::seams};
    PortableRandom random(seed);
    SeededCase testCase{makeFaultFreeEngine(random, maxHeight)};
    if (const std::size_t faultIndex = seed % (faults.size() + 4); faultIndex < faults.size()) {
        testCase.expectedFault = faults[faultIndex];
        injectFault(testCase, faults[faultIndex], random);
    }
    const bool needsEdgeLines = testCase.expectedFault == FindingKind::seams;
    const ProbeVariant& probe =
        getProbeVariants()[needsEdgeLines ? 0 : random.drawIndex(getProbeVariants().size())];
    SimulatedFrame frame = renderSimulatedFrame(testCase.engine, probe.cube);
    testCase.screenshot = std::move(frame.image);

    const float scale = random.drawBool(0.3F) ? random.drawFloat(0.6F, 1.3F) : 1;
    if (scale != 1) {
        const glm::uvec2 size =
            glm::vec2(testCase.screenshot.width(), testCase.screenshot.height()) * scale + 0.5F;
        testCase.screenshot = resizeBilinear(testCase.screenshot, {size.x, size.y});
    }
    const auto quality = static_cast<int>(random.drawFloat(40, 115));
    if (quality <= 100) {
        testCase.screenshot = roundTripJpeg(testCase.screenshot, quality);
    }
    testCase.isObservable = isFaultObservable(testCase, frame);
    const SimulatedEngine& engine = testCase.engine;
    testCase.description = formatText(
        "seed {}: {}, {}x{} scaled {:.2f}, {}, fov {:.1f}, heading {:.0f}, pitch {:.0f}, {:.0f}% covered, "
        "tone map {}, probe {}",
        seed, testCase.expectedFault ? findingName(*testCase.expectedFault) : "healthy", engine.size.width,
        engine.size.height, scale, quality <= 100 ? formatText("JPEG {}", quality) : "lossless", engine.fov,
        engine.heading, engine.pitch, 100 * frame.occludedFraction, static_cast<int>(engine.toneMap),
        probe.name);
    return testCase;
}

bool matchesExpectedFinding(const SeededCase& testCase, const Diagnosis& diagnosis) {
    if (!testCase.expectedFault) {
        return diagnosis.ok();
    }
    if (diagnosis.findings.size() != 1 || diagnosis.findings[0].kind != testCase.expectedFault) {
        return false;
    }
    const Finding& finding = diagnosis.findings[0];
    if (testCase.expectedFault == FindingKind::gamma) {
        return finding.summary.contains(
            testCase.engine.decodeCount < testCase.engine.encodeCount ? "too bright" : "too dark");
    }
    return !testCase.expectedFace ||
           (finding.face == testCase.expectedFace &&
            finding.summary.ends_with(describeOrientation(
                testCase.engine.faces[getFaceIndex(*testCase.expectedFace)].orientation)));
}

}  // namespace skylume::test
