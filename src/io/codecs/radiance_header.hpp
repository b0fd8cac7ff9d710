#pragma once

#include <string>
#include <vector>

#include "core/color/color_description.hpp"
#include "core/image/pixel_order.hpp"
#include "io/files/byte_stream.hpp"
#include "skylume/observer.hpp"

namespace skylume {

inline constexpr std::size_t maxRadianceHeaderSize = 1U << 20U;

struct RadianceHeader {
    Extent storedExtent;
    PixelOrder order;
    bool isXyz = false;
    /// The PRIMARIES and COLORCORR lines.
    std::vector<std::string> colorLines;
    std::string skyMark;

    void readColor(ColorDescription& color) const;
};

/// `reader` holds at most maxRadianceHeaderSize bytes, and is left at the first scanline.
[[nodiscard]] RadianceHeader readRadianceHeader(ByteReader& reader, const Observer& observer);

}  // namespace skylume
