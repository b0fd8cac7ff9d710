#pragma once

#include "base/bytes.hpp"
#include "core/color/color_description.hpp"
#include "io/codecs/xmp.hpp"

// Both parsers throw Error for corrupt metadata or an unknown version.
namespace skylume {

struct GainMapMetadata {
    std::array<GainMap::Channel, 3> channels;
    /// The base image is already the rendition with the larger range; the map would only reduce it.
    bool isBaseHdr = false;
    bool usesBasePrimaries = true;
};

inline constexpr std::string_view gainMapXmpNamespace = "http://ns.adobe.com/hdr-gain-map/1.0/";

/// Adobe's and Ultra HDR's `hdrgm` properties.
[[nodiscard]] GainMapMetadata parseXmpGainMapMetadata(const XmpProperties& xmp);

/// The binary structure of ISO 21496-1, which starts at its version fields.
[[nodiscard]] GainMapMetadata parseIsoGainMapMetadata(Bytes bytes);

}  // namespace skylume
