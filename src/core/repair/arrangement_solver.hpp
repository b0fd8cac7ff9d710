#pragma once

#include "core/repair/face_features.hpp"
#include "skylume/repair.hpp"

namespace skylume {

struct ArrangementSolution {
    SkyCheck::Verdict verdict = SkyCheck::Verdict::keep;
    Arrangement arrangement = identityArrangement;
    float lead = 1, upLead = 1, handednessLead = 1;  ///< As in `SkyCheck`.
    /// Faces of the repaired cubemap whose edges do not determine their orientation.
    std::vector<Face> ambiguousFaces;
};

/// Decides whether to rearrange the faces, and finds the likeliest change that makes them continuous.
[[nodiscard]] ArrangementSolution solveArrangement(const FaceFeatures& features, const SeamTable& seams);

/// Whether `edge` has a visible seam under `arrangement`. The edges of a nearly uniform -Y are exempt,
/// because many games ship such a face and never show it.
[[nodiscard]] bool isEdgeBroken(const CubeEdge& edge, const Arrangement& arrangement,
                                const FaceFeatures& features, const SeamTable& seams);

}  // namespace skylume
