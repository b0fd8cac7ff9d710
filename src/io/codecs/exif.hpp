#pragma once

#include "base/bytes.hpp"
#include "core/color/color_description.hpp"
#include "skylume/observer.hpp"

// `exif` starts at its TIFF header and may be empty. Editors often leave stale offsets in an EXIF block, so a
// tag that lies outside it counts as absent.
namespace skylume {

/// Precedes the TIFF header in JPEG, and in some WebP files.
inline constexpr std::string_view exifIdentifier("Exif\0\0", 6);

[[nodiscard]] Image applyExifOrientation(Image stored, Bytes exif, const Observer& observer);

/// Sets the transfer function and primaries if `exif` declares a color space other than sRGB.
void readExifColorSpace(Bytes exif, ColorDescription& color);

}  // namespace skylume
