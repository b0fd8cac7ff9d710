#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/bytes.hpp"
#include "core/color/color_description.hpp"

namespace skylume {

inline constexpr std::string_view jpegSignature = "\xFF\xD8\xFF";

/// The application segments of one JPEG image, without their identifiers.
struct JpegSegments {
    Bytes exif;
    std::string_view skyMark;
    std::vector<std::string> xmpPackets;
    std::vector<Bytes> iccParts;
    std::optional<Bytes> isoGainMap;
    bool hasMpfIndex = false;
    /// Everything after the header: the scans, and any further images.
    Bytes remainder;
};

/// Stops at the first scan or at a truncated segment, which is left for libjpeg to report.
[[nodiscard]] JpegSegments parseJpegSegments(Bytes file);

/// Reads the ICC profile or else the EXIF color space, and decodes the gain map.
void readJpegColor(const JpegSegments& segments, ColorDescription& color);

}  // namespace skylume
