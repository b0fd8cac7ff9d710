#pragma once

#include "core/diagnose/detection/image_view.hpp"

namespace skylume::probe {

/// A partly occluded marker: one complete side and the start of both adjacent sides.
struct PartialMarker {
    glm::vec2 from{0}, to{0};  ///< Corners of the complete side, clockwise around the marker.
    glm::vec2 inward{0};       ///< Unit direction of the adjacent sides.
    LumaLevels lumaLevels;
};

/// The six best candidates in `image` downsampled by `downsampleFactor`, in full-resolution pixels.
[[nodiscard]] std::vector<PartialMarker> detectPartialMarkers(const ImageViewRgba8& image,
                                                              int downsampleFactor);

}  // namespace skylume::probe
