#pragma once

#include "core/diagnose/camera/reprojected_samples.hpp"

// A screenshot gives the faces' orientations relative to each other and to the camera, but not which face is
// wrong. These functions find the lowest-cost set of faults under the prior that the camera is upright.
namespace skylume::probe {

/// An orientation error common to all faces.
enum class GlobalOrientationError : std::uint8_t {
    none,
    mirrored,
    flipped,
    rolled,
    sideways,
    facesMirrored,
    facesFlipped,
    facesRotated
};

struct OrientationHypothesis {
    GlobalOrientationError globalError = GlobalOrientationError::none;
    glm::mat3 cubeToProbe{1};         ///< From the fitted cube space to probe space.
    Face up = Face::py;               ///< The probe direction that is the camera's world up.
    std::vector<ObservedFace> faces;  ///< In probe space.
    float rollCost = 0;
    float cost = 0;

    /// Whether `observed` has a fault in addition to `globalError`.
    [[nodiscard]] bool isFaulty(const ObservedFace& observed) const;
    /// The face that has exchanged slots with `observed`, if neither has another fault; otherwise null.
    [[nodiscard]] const ObservedFace* findSwapPartner(const ObservedFace& observed) const;
};

/// The plausible hypotheses for one screenshot, in ascending order of cost. Never empty.
[[nodiscard]] std::vector<OrientationHypothesis> enumerateOrientationHypotheses(
    const SkyCamera& camera, const std::vector<ObservedFace>& faces);

/// Beam search for hypotheses consistent across all `screenshots`. Keeps only those, or changes nothing if
/// there are none.
void reconcileHypotheses(std::span<std::vector<OrientationHypothesis>*> screenshots);

/// The findings of the first hypothesis. Others of similar cost are listed in Finding::alternative.
[[nodiscard]] std::vector<Finding> makeOrientationFindings(std::span<const OrientationHypothesis> hypotheses,
                                                           const SkyCamera& camera, glm::vec2 imageSize);

/// Angle in [0, 180] degrees between the image's up and the projection of `up`, given in cube space.
[[nodiscard]] float computeRollAngle(const SkyCamera& camera, glm::vec3 up);

}  // namespace skylume::probe
