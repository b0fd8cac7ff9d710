#pragma once

#include "core/repair/face_features.hpp"

namespace skylume {

/// The seam cost by which a repair must win for each confidence level: ln 1.35 and ln 3.
inline constexpr float minRepairMargin = 0.3F;
inline constexpr float highConfidenceMargin = 1.0986F;

struct SymmetrySelection {
    Arrangement arrangement;
    /// The margins, in the unit of `SeamMetrics::cost`, over the best variant with another face up, and over
    /// the best mirror image with the same face up.
    float upMargin, handednessMargin;
};

/// Seams are invariant under the 48 cube symmetries. Selects the variant of `continuous` with the highest
/// posterior probability, from a prior over mistakes and the image's up direction.
[[nodiscard]] SymmetrySelection selectSymmetry(const Arrangement& continuous, const FaceFeatures& features,
                                               const SeamTable& seams);

}  // namespace skylume
