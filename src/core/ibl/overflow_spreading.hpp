#pragma once

#include <cstdint>
#include <span>

#include "skylume/image.hpp"

// An energy-conserving clamp to the range of FP16 and of the packed float formats. In both functions `images`
// is one equirectangular panorama or six cube faces.
namespace skylume {

/// Whether the overflow is that of light sources: once spread, it covers at most a tenth of the sphere. If it
/// covers more, the cause is the sky's units, and spreading would destroy the image.
[[nodiscard]] bool canSpreadOverflow(std::span<const Image> images);

/// Clamps the texels that exceed the range, and adds the excess flux to the nearest texels with headroom,
/// across face edges too. A sun grows, but keeps its flux, color and direction. The rounding error of
/// `storedFormat` is carried along with the excess. Returns the number of clamped texels.
std::uint64_t spreadOverflow(std::span<Image> images, PixelFormat storedFormat);

}  // namespace skylume
