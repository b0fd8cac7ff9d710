#include "core/diagnose/checks/orientation_hypotheses.hpp"

#include <glm/matrix.hpp>
#include <glm/trigonometric.hpp>
#include <utility>

namespace skylume::probe {
namespace {

// Rarer faults cost more. A camera roll of 35 degrees costs 1.
constexpr float rotatedCost = 1.5F;
constexpr float misplacedCost = 1.6F;
constexpr float misplacedAndRotatedCost = 2.4F;
constexpr float swappedCost = 0.95F;
constexpr float maxCostMargin = 1.9F;
/// Indexed by GlobalOrientationError.
constexpr std::array globalErrorCosts{0.0F, 1.0F, 1.0F, 1.1F, 1.9F, 1.2F, 1.2F, 1.3F};

Orientation getExpectedOrientation(GlobalOrientationError globalError) {
    using enum GlobalOrientationError;
    return {globalError == facesFlipped || globalError == facesRotated ? 2 : 0,
            globalError == facesFlipped || globalError == facesMirrored};
}

glm::mat3 getFaceBasisMatrix(FaceTransform transform) {
    const glm::vec3 forward = transform.getCubePoint({0, 0});
    return {transform.getCubePoint({faceHalfSize, 0}) - forward,
            forward - transform.getCubePoint({0, faceHalfSize}), forward};
}

FaceTransform applyCubeSymmetry(const glm::mat3& symmetry, FaceTransform transform) {
    return *std::ranges::find(getAllFaceTransforms(), symmetry * getFaceBasisMatrix(transform),
                              getFaceBasisMatrix);
}

float computeFaultCost(const OrientationHypothesis& hypothesis) {
    float cost = globalErrorCosts.at(std::to_underlying(hypothesis.globalError));
    for (const ObservedFace& observed : hypothesis.faces) {
        if (!hypothesis.isFaulty(observed)) {
            continue;
        }
        const bool isRotated =
            observed.transform.orientation != getExpectedOrientation(hypothesis.globalError);
        const float wrongSlotCost = isRotated ? misplacedAndRotatedCost : misplacedCost;
        const float faceCost = observed.transform.slot == observed.face ? rotatedCost : wrongSlotCost;
        // Break ties in favour of the face with more visible markers being correct.
        cost += (hypothesis.findSwapPartner(observed) != nullptr ? swappedCost : faceCost) +
                1e-4F * static_cast<float>(observed.markerCount);
    }
    return cost;
}

float computeRollCost(const SkyCamera& camera, glm::vec3 up) {
    // Roll is undefined for a vertical view direction, so its cost fades out there.
    const auto projectedUpLength =
        static_cast<float>(glm::length(glm::dvec2(camera.rotation * glm::dvec3(up))));
    const float normalizedRoll = computeRollAngle(camera, up) / 35;
    return glm::smoothstep(0.02F, 0.12F, projectedUpLength) * normalizedRoll * normalizedRoll;
}

std::vector<GlobalOrientationError> getCandidateGlobalErrors(Face up, bool isReflection) {
    using enum GlobalOrientationError;
    if (up == Face::py) {
        return isReflection ? std::vector{mirrored}
                            : std::vector{none, facesMirrored, facesFlipped, facesRotated};
    }
    if (up == Face::ny) {
        return {isReflection ? flipped : rolled};
    }
    return {sideways};
}

/// One engine configuration, and the index of the hypothesis that it selects for each screenshot.
struct JointHypothesis {
    OrientationHypothesis engine;
    std::vector<std::size_t> choices;
};

std::optional<JointHypothesis> extendJointHypothesis(JointHypothesis joint,
                                                     const OrientationHypothesis& screenshot,
                                                     std::size_t choice) {
    OrientationHypothesis& engine = joint.engine;
    if (joint.choices.empty()) {
        engine = {.globalError = screenshot.globalError, .up = screenshot.up};
    }
    if (engine.globalError != screenshot.globalError || engine.up != screenshot.up) {
        return std::nullopt;
    }
    for (const ObservedFace& observed : screenshot.faces) {
        const auto existing = std::ranges::find(engine.faces, observed.getSlot(), &ObservedFace::getSlot);
        if (existing == engine.faces.end()) {
            engine.faces.push_back(observed);
        } else if (existing->face != observed.face || existing->transform != observed.transform) {
            return std::nullopt;
        }
    }
    engine.rollCost += screenshot.rollCost;
    engine.cost = computeFaultCost(engine) + engine.rollCost;
    // A face image loaded into two slots is rarer than a misplaced one.
    for (const Face face : allFaces) {
        engine.cost += std::ranges::count(engine.faces, face, &ObservedFace::face) > 1 ? rotatedCost : 0;
    }
    joint.choices.push_back(choice);
    return joint;
}

}  // namespace

bool OrientationHypothesis::isFaulty(const ObservedFace& observed) const {
    return observed.transform != FaceTransform{observed.face, getExpectedOrientation(globalError)};
}

const ObservedFace* OrientationHypothesis::findSwapPartner(const ObservedFace& observed) const {
    const auto other = std::ranges::find_if(faces, [&](const ObservedFace& candidate) {
        return candidate.face != observed.face &&
               candidate.transform == FaceTransform{observed.face, getExpectedOrientation(globalError)} &&
               observed.transform == FaceTransform{candidate.face, getExpectedOrientation(globalError)};
    });
    return other == faces.end() ? nullptr : &*other;
}

float computeRollAngle(const SkyCamera& camera, glm::vec3 up) {
    const glm::vec3 view = camera.rotation * glm::dvec3(up);
    return glm::degrees(std::atan2(std::abs(view.x), view.y));
}

std::vector<OrientationHypothesis> enumerateOrientationHypotheses(const SkyCamera& camera,
                                                                  const std::vector<ObservedFace>& faces) {
    std::vector<OrientationHypothesis> hypotheses;
    // The bases of the 48 face transforms are the 48 symmetries of the cube.
    for (const FaceTransform symmetry : getAllFaceTransforms()) {
        OrientationHypothesis hypothesis{.cubeToProbe = getFaceBasisMatrix(symmetry), .faces = faces};
        for (ObservedFace& observed : hypothesis.faces) {
            observed.transform = applyCubeSymmetry(hypothesis.cubeToProbe, observed.transform);
        }
        for (const Face up : allFaces) {
            hypothesis.up = up;
            hypothesis.rollCost = computeRollCost(camera, getFaceBasis(up).forward * hypothesis.cubeToProbe);
            for (const GlobalOrientationError globalError :
                 getCandidateGlobalErrors(up, glm::determinant(hypothesis.cubeToProbe) < 0)) {
                hypothesis.globalError = globalError;
                hypothesis.cost = computeFaultCost(hypothesis) + hypothesis.rollCost;
                hypotheses.push_back(hypothesis);
            }
        }
    }
    std::ranges::stable_sort(hypotheses, {}, &OrientationHypothesis::cost);
    const float maxCost = hypotheses.front().cost + maxCostMargin;
    std::erase_if(hypotheses,
                  [maxCost](const OrientationHypothesis& hypothesis) { return hypothesis.cost > maxCost; });
    return hypotheses;
}

void reconcileHypotheses(std::span<std::vector<OrientationHypothesis>*> screenshots) {
    constexpr std::size_t beamWidth = 64;
    std::vector<JointHypothesis> beam(1);
    for (const std::vector<OrientationHypothesis>* screenshot : screenshots) {
        std::vector<JointHypothesis> nextBeam;
        for (const JointHypothesis& joint : beam) {
            for (std::size_t choice = 0; choice < screenshot->size(); ++choice) {
                if (auto extended = extendJointHypothesis(joint, (*screenshot)[choice], choice)) {
                    nextBeam.push_back(std::move(*extended));
                }
            }
        }
        if (nextBeam.empty()) {
            return;
        }
        std::ranges::stable_sort(nextBeam, {}, [](const auto& joint) { return joint.engine.cost; });
        nextBeam.resize(std::min(nextBeam.size(), beamWidth));
        beam = std::move(nextBeam);
    }
    for (std::size_t index = 0; index < screenshots.size(); ++index) {
        std::vector<OrientationHypothesis> kept;
        for (const JointHypothesis& joint : beam) {
            kept.push_back((*screenshots[index])[joint.choices[index]]);
            kept.back().cost = joint.engine.cost;
        }
        *screenshots[index] = std::move(kept);
    }
}

}  // namespace skylume::probe
