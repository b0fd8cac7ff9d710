#include <glm/matrix.hpp>

#include "base/text.hpp"
#include "core/diagnose/checks/orientation_hypotheses.hpp"
#include "core/diagnose/checks/remedies.hpp"

namespace skylume::probe {
namespace {

Finding makeGlobalErrorFinding(const OrientationHypothesis& hypothesis, const SkyCamera& camera) {
    std::size_t markerCount = 0;
    for (const ObservedFace& observed : hypothesis.faces) {
        markerCount += hypothesis.isFaulty(observed) ? 0 : observed.markerCount;
    }
    const auto makeCountFinding = [&](FindingKind kind, std::string summary, std::string_view description,
                                      const RemedyText& remedy) {
        return Finding{.kind = kind,
                       .summary = std::move(summary),
                       .evidence = static_cast<double>(markerCount),
                       .measure = formatText("markers are {}; should be 0", description),
                       .fix = makeRemedy(remedy)};
    };
    const auto makeAngleFinding = [&](FindingKind kind, std::string summary, const RemedyText& remedy) {
        return Finding{.kind = kind,
                       .summary = std::move(summary),
                       .evidence = computeRollAngle(camera, glm::vec3(0, 1, 0) * hypothesis.cubeToProbe),
                       .measure = "degrees between the sky's up and the image's; should be near 0",
                       .fix = makeRemedy(remedy)};
    };
    switch (hypothesis.globalError) {
        case GlobalOrientationError::mirrored:
            return makeCountFinding(FindingKind::mirrored, "the whole sky is mirrored left to right",
                                    "mirrored", remedies::handedness);
        case GlobalOrientationError::facesMirrored:
            return makeCountFinding(FindingKind::mirrored, "each face is mirrored left to right", "mirrored",
                                    remedies::facesMirrored);
        case GlobalOrientationError::facesFlipped:
            return makeCountFinding(FindingKind::upsideDown, "each face is flipped top to bottom", "flipped",
                                    remedies::facesFlipped);
        case GlobalOrientationError::facesRotated:
            return makeCountFinding(FindingKind::upsideDown, "each face is rotated 180 degrees", "rotated",
                                    remedies::facesFlipped);
        case GlobalOrientationError::flipped:
            return makeAngleFinding(FindingKind::upsideDown, "the whole sky is flipped top to bottom",
                                    remedies::flippedY);
        case GlobalOrientationError::rolled:
            return makeAngleFinding(FindingKind::upsideDown,
                                    "the whole sky is rotated 180 degrees, upside down", remedies::rolled);
        default:
            return makeAngleFinding(
                FindingKind::sideways,
                formatText("the sky's up axis is {} instead of +Y", faceName(hypothesis.up)),
                remedies::upAxis);
    }
}

Finding makeFaceFinding(const OrientationHypothesis& hypothesis, const ObservedFace& observed) {
    const std::string_view name = faceName(observed.face);
    const auto [slot, orientation] = observed.transform;
    const std::string_view orientationText =
        orientation == Orientation{} ? "" : describeOrientation(orientation);
    Finding finding{.kind = FindingKind::face,
                    .evidence = static_cast<double>(observed.markerCount),
                    .measure = "markers of the face show this fault; should be 0",
                    .face = observed.face,
                    .fix = makeRemedy(observed.face == slot ? remedies::faceRotated : remedies::faceOrder)};
    if (hypothesis.findSwapPartner(observed) != nullptr) {
        finding.summary = formatText("{} and {} are swapped", name, faceName(slot));
    } else if (observed.face != slot) {
        finding.summary = formatText("{} is in the slot of {}{}{}", name, faceName(slot),
                                     orientationText.empty() ? "" : ", ", orientationText);
    } else {
        finding.summary = formatText(
            "{} is {}", name,
            orientationText.empty() ? "the only face that is not flipped or rotated" : orientationText);
    }
    return finding;
}

/// Appends flag symbols that are upright and point right on a correctly oriented face.
void appendOrientationFlags(std::vector<ScreenLine>& marks, const SkyCamera& camera,
                            const glm::mat3& cubeToProbe, FaceTransform transform, glm::vec2 imageSize) {
    const auto appendSegment = [&](glm::vec2 from, glm::vec2 to) {
        appendProjectedLine(marks, camera, transform.getCubePoint(from) * cubeToProbe,
                            transform.getCubePoint(to) * cubeToProbe, imageSize);
    };
    for (const Cell cell : getCells(transform.slot, CellKind::grayStepTarget)) {
        const glm::vec2 top = cell.getCenter() + glm::vec2(-2, -5);
        appendSegment(top, top + glm::vec2(0, 10));
        appendSegment(top, top + glm::vec2(6, 2.5F));
        appendSegment(top + glm::vec2(6, 2.5F), top + glm::vec2(0, 5));
    }
}

std::vector<Finding> describeHypothesis(const OrientationHypothesis& hypothesis, const SkyCamera& camera,
                                        glm::vec2 imageSize) {
    std::vector<Finding> findings;
    if (hypothesis.globalError != GlobalOrientationError::none) {
        findings.push_back(makeGlobalErrorFinding(hypothesis, camera));
    }
    for (const ObservedFace& observed : hypothesis.faces) {
        if (!hypothesis.isFaulty(observed)) {
            if (hypothesis.globalError != GlobalOrientationError::none) {
                appendOrientationFlags(findings.front().marks, camera, hypothesis.cubeToProbe,
                                       observed.transform, imageSize);
            }
            continue;
        }
        const ObservedFace* partner = hypothesis.findSwapPartner(observed);
        const auto partnerFinding =
            partner == nullptr ? findings.end() : std::ranges::find(findings, partner->face, &Finding::face);
        Finding& finding = partnerFinding == findings.end()
                               ? findings.emplace_back(makeFaceFinding(hypothesis, observed))
                               : *partnerFinding;
        const auto getCorner = [&](std::size_t index) {
            return observed.transform.getCubePoint(60.0F * cornerSigns[index % 4]) * hypothesis.cubeToProbe;
        };
        for (std::size_t corner = 0; corner < 4; ++corner) {
            appendProjectedLine(finding.marks, camera, getCorner(corner), getCorner(corner + 1), imageSize);
        }
    }
    return findings;
}

}  // namespace

std::vector<Finding> makeOrientationFindings(std::span<const OrientationHypothesis> hypotheses,
                                             const SkyCamera& camera, glm::vec2 imageSize) {
    constexpr float alternativeCostMargin = 0.55F;
    std::vector<Finding> findings = describeHypothesis(hypotheses.front(), camera, imageSize);
    std::vector<std::string> alternativeSummaries;
    for (const OrientationHypothesis& alternative : hypotheses.subspan(1)) {
        if (findings.size() != 1 || alternative.cost > hypotheses.front().cost + alternativeCostMargin) {
            break;
        }
        const std::vector<Finding> alternativeFindings = describeHypothesis(alternative, camera, imageSize);
        if (alternativeFindings.size() == 1 && alternativeFindings[0].summary != findings[0].summary &&
            !std::ranges::contains(alternativeSummaries, alternativeFindings[0].summary)) {
            findings[0].alternative +=
                (alternativeSummaries.empty() ? "" : ", or ") + alternativeFindings[0].summary;
            alternativeSummaries.push_back(alternativeFindings[0].summary);
        }
    }
    return findings;
}

}  // namespace skylume::probe
