#pragma once

#include "core/diagnose/camera/reprojected_samples.hpp"

namespace skylume::probe {

struct FaceIdentification {
    std::vector<ObservedFace> faces;
    /// Of the visible code bits under `faces` against random bits, base 2.
    int logLikelihoodRatio = 0;
};

/// Identifies the face image in each slot from `observations` or, for a slot with none, from the visible bits
/// of partly occluded markers.
[[nodiscard]] FaceIdentification identifyFaces(const ReprojectedSamples& reprojected,
                                               std::span<const MarkerObservation> observations);

}  // namespace skylume::probe
