#pragma once

#include <span>

#include "base/rotation.hpp"
#include "core/image/streamed_image.hpp"
#include "skylume/observer.hpp"

namespace skylume {

/// The face size that matches a panorama's resolution: width / 4, clamped to [1, limits::faceSize].
[[nodiscard]] std::uint32_t getDefaultFaceSize(Extent panorama);

/// Area (box) filter on the sphere: sets each pixel of `target` to the mean of `source` over the pixel's
/// solid angle. This is first-order conservative remapping (Jones 1999, "First- and Second-Order Conservative
/// Remapping Schemes for Grids in Spherical Coordinates"), except that overlaps are computed in the source's
/// image plane and magnification is bilinear.
/// `source` and `target` are each one equirectangular panorama or six cube faces.
/// Throws Error if an angle of `rotation` is not finite.
void applyAreaFilter(std::span<const Image> source, std::span<Image> target, SkyRotation rotation,
                     const Observer& observer);

/// Streaming overload: keeps only a sliding range of the panorama's scanlines in memory.
void applyAreaFilter(const StreamedImage& source, std::span<Image> target, SkyRotation rotation,
                     const Observer& observer);

}  // namespace skylume
