#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace skylume {

/// The GPano properties of an XMP packet (Google's Photo Sphere metadata), as stored. Numbers are finite but
/// otherwise unvalidated, and the image may have been resized since they were written.
struct PhotoSphere {
    /// ProjectionType, such as "equirectangular". Empty if absent.
    std::string projectionType;
    /// FullPanoWidthPixels and FullPanoHeightPixels.
    std::optional<double> fullWidth, fullHeight;
    /// CroppedAreaImageWidthPixels, CroppedAreaImageHeightPixels, CroppedAreaLeftPixels,
    /// CroppedAreaTopPixels.
    std::optional<double> croppedWidth, croppedHeight, croppedLeft, croppedTop;
    /// PoseHeadingDegrees, PosePitchDegrees and PoseRollDegrees.
    std::optional<double> headingDegrees, pitchDegrees, rollDegrees;
    /// The cause if the packet is malformed, which is an error only if the projection is taken from it.
    std::string parseError;
};

/// EXR's `envmap` attribute.
enum class ExrEnvmap : std::uint8_t { latLong, cube };

/// A rectangle of pixels; `top` is the row of smallest y.
struct PixelWindow {
    std::int64_t left = 0, top = 0, width = 0, height = 0;
    bool operator==(const PixelWindow&) const = default;
};

struct ExrWindows {
    PixelWindow data, display;
};

/// The first word of a SkyMark's text, and its key in formats with named entries.
inline constexpr std::string_view skyMarkKey = "SkylumeMark";

/// What an image file states about its projection.
struct ProjectionMetadata {
    std::optional<PhotoSphere> photoSphere;
    std::optional<ExrEnvmap> envmap;
    /// Set for every EXR. The decoded image is the data window if `envmap` is set, since OpenEXR defines
    /// environment maps on it, or if the windows have one size. Otherwise it is the display window, black
    /// outside the data window.
    std::optional<ExrWindows> windows;
    /// The text of the comment or attribute that holds a SkyMark, if there is one.
    std::string skyMark;
};

}  // namespace skylume
