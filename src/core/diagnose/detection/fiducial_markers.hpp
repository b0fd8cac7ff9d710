#pragma once

#include <array>
#include <vector>

#include "core/diagnose/detection/image_view.hpp"
#include "core/diagnose/pattern/pattern_layout.hpp"

namespace skylume::probe {

/// Corners of [-1, 1]^2, clockwise from the top left.
inline const std::array<glm::vec2, 4> cornerSigns{{{-1, -1}, {1, -1}, {1, 1}, {-1, 1}}};

/// A decoded fiducial marker. It may be a false positive until adjacent markers confirm it.
struct FiducialMarker {
    Cell cell;
    std::array<glm::vec2, 4> corners;  ///< In pixels, in the order of `cornerSigns` in the cell's own frame.

    /// Maps an offset from the marker's centre, in pattern units, to a pixel. Interpolates the corners
    /// bilinearly, which approximates the homography over one marker.
    [[nodiscard]] glm::vec2 mapToPixel(glm::vec2 offset) const;
    /// In square pixels; negative if the marker is mirrored.
    [[nodiscard]] float getSignedArea() const;
    [[nodiscard]] float getPixelsPerUnit() const {
        return std::sqrt(std::abs(getSignedArea())) / (2 * markerHalfSize);
    }
};

using MarkerCluster = std::vector<FiducialMarker>;

/// Detects markers at each binarisation threshold in `image` downsampled by `downsampleFactor`. Corners are
/// returned in full-resolution pixels.
[[nodiscard]] std::vector<FiducialMarker> detectMarkers(const ImageViewRgba8& image, int downsampleFactor);

/// Sum of the markers' unsigned areas, in square pixels.
[[nodiscard]] float computeClusterArea(const MarkerCluster& cluster);

/// Groups markers whose relative positions match the pattern's grid. Clusters are sorted by descending area,
/// with single markers last.
[[nodiscard]] std::vector<MarkerCluster> clusterMarkers(const std::vector<FiducialMarker>& markers);

}  // namespace skylume::probe
