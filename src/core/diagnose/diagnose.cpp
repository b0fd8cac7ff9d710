#include "skylume/diagnose.hpp"

#include <glm/matrix.hpp>
#include <glm/trigonometric.hpp>
#include <ranges>

#include "base/fail.hpp"
#include "base/memory.hpp"
#include "base/name_table.hpp"
#include "core/diagnose/camera/camera_estimation.hpp"
#include "core/diagnose/camera/viewport_detection.hpp"
#include "core/diagnose/checks/checks.hpp"
#include "core/diagnose/checks/orientation_hypotheses.hpp"
#include "core/diagnose/diagnose_batch.hpp"
#include "skylume/limits.hpp"

namespace skylume {
namespace probe {
namespace {

constexpr auto findingNames = std::to_array<NamedValue<FindingKind>>({
    {"not-probe", FindingKind::notProbe},
    {"no-sky", FindingKind::noSky},
    {"mirrored", FindingKind::mirrored},
    {"upside-down", FindingKind::upsideDown},
    {"sideways", FindingKind::sideways},
    {"face", FindingKind::face},
    {"parallax", FindingKind::parallax},
    {"aspect", FindingKind::aspect},
    {"gamma", FindingKind::gamma},
    {"red-blue", FindingKind::redBlue},
    {"far-plane", FindingKind::farPlane},
    {"seams", FindingKind::seams},
});

/// The result for one screenshot, before its orientation hypotheses are reconciled with the others'.
struct ScreenshotAnalysis {
    Diagnosis diagnosis;
    SkyCamera camera;
    glm::vec2 imageSize{0};
    ViewportRect viewport;
    std::vector<OrientationHypothesis> hypotheses;
};

float computeHeading(glm::vec3 forward) {
    return glm::degrees(std::atan2(forward.x, forward.z));
}

float computePitch(glm::vec3 forward) {
    return glm::degrees(std::atan2(forward.y, std::hypot(forward.x, forward.z)));
}

ProbeView makeProbeView(const CameraFit& fit, const ViewportRect& viewport, glm::vec2 imageSize) {
    const glm::vec2 fieldOfView = computeFieldOfView(viewport, fit.camera);
    ProbeView view{.fov = fieldOfView.y,
                   .horizontalFov = fieldOfView.x,
                   .error = static_cast<float>(computeReprojectionError(fit.camera, fit.constraints))};
    for (const ObservedFace& observed : fit.faces) {
        view.tiles += static_cast<std::uint32_t>(observed.markerCount);
    }
    for (const auto& [a, b] : std::views::cartesian_product(allFaces, allFaces)) {
        if (ownsMiddleEdgeLine(a, b)) {
            const glm::vec3 midpoint = getFaceBasis(a).forward + getFaceBasis(b).forward;
            const glm::vec3 halfEdge = glm::cross(getFaceBasis(a).forward, getFaceBasis(b).forward);
            appendProjectedLine(view.edges, fit.camera, midpoint - halfEdge, midpoint + halfEdge, imageSize);
        }
    }
    viewport.clipLines(view.edges);
    return view;
}

ScreenshotAnalysis analyzeScreenshot(const Image& screenshot) {
    const bool isEightBit =
        screenshot.format() == PixelFormat::srgb8 || screenshot.format() == PixelFormat::linear8;
    const Image converted = isEightBit ? Image() : screenshot.converted(PixelFormat::srgb8);
    const ImageViewRgba8 image(isEightBit ? screenshot : converted);
    ScreenshotAnalysis analysis{.imageSize = image.size()};
    const auto [fit, detectedMarkerCount] = estimateCamera(image);
    if (!fit) {
        analysis.diagnosis.findings.push_back(classifyMissingPattern(image, detectedMarkerCount));
        return analysis;
    }
    const ReprojectedSamples reprojected(image, *fit);
    analysis.camera = fit->camera;
    analysis.viewport = detectViewport(reprojected);
    analysis.diagnosis.view = makeProbeView(*fit, analysis.viewport, analysis.imageSize);
    analysis.hypotheses = enumerateOrientationHypotheses(fit->camera, reprojected.faces);
    for (const auto check :
         {checkParallax, checkAspect, checkGamma, checkChannels, checkFarPlane, checkSeams}) {
        check(reprojected, analysis.diagnosis);
    }
    return analysis;
}

Diagnosis finalizeDiagnosis(ScreenshotAnalysis analysis) {
    Diagnosis& diagnosis = analysis.diagnosis;
    if (diagnosis.view) {
        const OrientationHypothesis& hypothesis = analysis.hypotheses.front();
        const glm::vec3 forward =
            hypothesis.cubeToProbe * glm::vec3(glm::dvec3(0, 0, 1) * analysis.camera.rotation);
        diagnosis.view->forward = toVec3(forward);
        diagnosis.view->heading = computeHeading(forward);
        diagnosis.view->pitch = computePitch(forward);
        for (const Face face : allFaces) {
            if (std::ranges::contains(hypothesis.faces, face, &ObservedFace::getSlot)) {
                diagnosis.seen.push_back(face);
            }
        }
        const auto findings =
            makeOrientationFindings(analysis.hypotheses, analysis.camera, analysis.imageSize);
        diagnosis.findings.insert(diagnosis.findings.begin(), findings.begin(), findings.end());
        for (Finding& finding : diagnosis.findings) {
            analysis.viewport.clipLines(finding.marks);
        }
    }
    return std::move(diagnosis);
}

}  // namespace
}  // namespace probe

std::string_view findingName(FindingKind kind) {
    return findNameByValue(probe::findingNames, kind);
}

Diagnosis diagnose(const Image& screenshot) try {
    return probe::finalizeDiagnosis(probe::analyzeScreenshot(screenshot));
} catch (const std::bad_alloc&) {
    failOutOfMemory("to diagnose the screenshot");
}

std::vector<Diagnosis> diagnoseBatch(std::size_t screenshotCount,
                                     const std::function<Image(std::size_t)>& getScreenshot,
                                     const Observer& observer) try {
    if (screenshotCount > limits::screenshots) {
        fail("screenshot count {} exceeds the limit of {}", screenshotCount, limits::screenshots);
    }
    std::vector<probe::ScreenshotAnalysis> analyses;
    for (std::size_t index = 0; index < screenshotCount; ++index) {
        analyses.push_back(probe::analyzeScreenshot(getScreenshot(index)));
        observer.progress("reading screenshots",
                          static_cast<float>(analyses.size()) / static_cast<float>(screenshotCount));
    }
    std::vector<std::vector<probe::OrientationHypothesis>*> hypothesisLists;
    for (probe::ScreenshotAnalysis& analysis : analyses) {
        if (analysis.diagnosis.view) {
            hypothesisLists.push_back(&analysis.hypotheses);
        }
    }
    if (hypothesisLists.size() > 1) {
        probe::reconcileHypotheses(hypothesisLists);
    }
    std::vector<Diagnosis> diagnoses;
    diagnoses.reserve(analyses.size());
    for (probe::ScreenshotAnalysis& analysis : analyses) {
        diagnoses.push_back(probe::finalizeDiagnosis(std::move(analysis)));
    }
    return diagnoses;
} catch (const std::bad_alloc&) {
    failOutOfMemory("to diagnose the screenshot");
}

std::optional<NextShot> nextShot(std::span<const Diagnosis> diagnoses) {
    NextShot next;
    // A cube corner shows three faces and three edges. Prefer upper corners, which terrain occludes less.
    glm::vec3 corner(1);
    for (const Face face : allFaces) {
        const auto containsFace = [face](const Diagnosis& diagnosis) {
            return std::ranges::contains(diagnosis.seen, face);
        };
        if (std::ranges::none_of(diagnoses, containsFace)) {
            next.unseen.push_back(face);
        }
    }
    for (const Face face : next.unseen) {
        const std::size_t positiveFaceIndex = getFaceIndex(face) / 2 * 2;
        corner[static_cast<int>(positiveFaceIndex / 2)] =
            std::ranges::contains(next.unseen, allFaces[positiveFaceIndex]) ? 1 : -1;
    }
    next.forward = toVec3(glm::normalize(corner));
    next.heading = probe::computeHeading(corner);
    next.pitch = probe::computePitch(corner);
    return next.unseen.empty() ? std::nullopt : std::optional(next);
}

}  // namespace skylume
