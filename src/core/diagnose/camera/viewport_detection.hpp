#pragma once

#include "core/diagnose/camera/reprojected_samples.hpp"

namespace skylume::probe {

/// The rectangle of a screenshot that the engine rendered to, in pixels.
struct ViewportRect {
    glm::dvec2 minCorner{0}, maxCorner{0};

    /// Clips `lines` to the rectangle (Liang-Barsky).
    void clipLines(std::vector<ScreenLine>& lines) const;
};

/// The whole image, unless it is letterboxed, or the principal point is off centre and a frame around the sky
/// accounts for the offset.
[[nodiscard]] ViewportRect detectViewport(const ReprojectedSamples& reprojected);

/// Horizontal and vertical field of view of `viewport`, in degrees.
[[nodiscard]] glm::vec2 computeFieldOfView(const ViewportRect& viewport, const SkyCamera& camera);

}  // namespace skylume::probe
