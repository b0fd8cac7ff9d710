#pragma once

#include <cstdint>

#include "skylume/image.hpp"

namespace skylume {

/// The position of an image in a larger equirectangular panorama, in the image's pixels.
struct PanoramaPlacement {
    Extent fullExtent;
    std::uint32_t left = 0;  ///< Less than the full width. The image may wrap around to column 0.
    std::uint32_t top = 0;
};

/// Copies `part`, which must fit, into a full panorama. The rest is extrapolated from the border of `part`
/// with a blur that widens with distance. A light source on the border is not extrapolated.
[[nodiscard]] Image completePanorama(const Image& part, const PanoramaPlacement& placement);

}  // namespace skylume
