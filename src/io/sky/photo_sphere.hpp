#pragma once

#include <string_view>

#include "core/image/projection_metadata.hpp"
#include "skylume/image.hpp"
#include "skylume/observer.hpp"

// Applies Google's Photo Sphere (GPano) metadata. Notes and errors are prefixed with `name`.
namespace skylume {

/// Whether `sphere` states an area of the panorama that has the aspect ratio of `extent`. Editors that crop
/// an image often leave its metadata unchanged.
[[nodiscard]] bool matchesImageExtent(const PhotoSphere& sphere, Extent extent);

/// Throws Error if `sphere` states another projection than equirectangular, or a partial panorama that does
/// not match `extent`.
void checkPhotoSphere(const PhotoSphere& sphere, Extent extent, std::string_view name);

/// Returns the full panorama of which `image` is the cropped area. Requires `matchesImageExtent`. Throws
/// Error if the area is outside the panorama, or if the panorama exceeds the limits.
[[nodiscard]] Image applyPhotoSphereCrop(Image image, const PhotoSphere& sphere, std::string_view name,
                                         const Observer& observer);

/// Levels `panorama`, and rotates north to +Z.
[[nodiscard]] Image applyPhotoSpherePose(Image panorama, const PhotoSphere& sphere, std::string_view name,
                                         const Observer& observer);

}  // namespace skylume
