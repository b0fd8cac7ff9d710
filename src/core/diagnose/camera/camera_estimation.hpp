#pragma once

#include "core/diagnose/camera/camera_fit.hpp"

namespace skylume::probe {

struct CameraEstimate {
    std::optional<CameraFit> fit;  ///< After model selection; nullopt if the image's sky is not the probe.
    std::size_t detectedMarkerCount = 0;
};

/// Detects the probe and estimates the camera: from fully visible markers, then from their edges, and from
/// partial markers if too few are fully visible.
[[nodiscard]] CameraEstimate estimateCamera(const ImageViewRgba8& image);

}  // namespace skylume::probe
