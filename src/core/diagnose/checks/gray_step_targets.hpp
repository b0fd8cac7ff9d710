#pragma once

#include "core/diagnose/camera/reprojected_samples.hpp"
#include "core/diagnose/checks/transfer_function.hpp"

namespace skylume::probe {

struct GrayStepTarget {
    FaceTransform transform;
    glm::vec2 center{0};
    std::array<std::optional<float>, grayStepLevels.size()> grays;  ///< Luma of each visible sector.
    float pixelsPerUnit = 0;  ///< The minimum over the six sector directions.
};

/// The fully visible targets of sufficient size or, if there are none, the partly visible ones.
[[nodiscard]] std::vector<GrayStepTarget> findGrayStepTargets(const ReprojectedSamples& reprojected);

/// Median luma of each sector over `targets`. Returns nullopt unless every sector is visible in some target,
/// and the levels descend from the marker luma to the background luma.
[[nodiscard]] std::optional<GrayLevels> combineGrayLevels(std::span<const GrayStepTarget> targets,
                                                          LumaLevels lumaLevels);

}  // namespace skylume::probe
