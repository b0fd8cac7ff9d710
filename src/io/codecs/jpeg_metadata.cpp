#include "io/codecs/jpeg_metadata.hpp"

#include <algorithm>

#include "base/fail.hpp"
#include "core/image/projection_metadata.hpp"
#include "io/codecs/codecs.hpp"
#include "io/codecs/exif.hpp"
#include "io/codecs/gain_map_metadata.hpp"

namespace skylume {

namespace {

void addJpegSegment(JpegSegments& segments, std::uint8_t marker, Bytes data) {
    using namespace std::string_view_literals;
    const auto takeIdentifier = [&](int appIndex, std::string_view identifier) {
        const bool matches = marker == 0xE0 + appIndex && asText(data).starts_with(identifier);
        data = data.subspan(matches ? identifier.size() : 0);
        return matches;
    };
    if (takeIdentifier(1, exifIdentifier)) {
        segments.exif = segments.exif.empty() ? data : segments.exif;
    } else if (takeIdentifier(1, "http://ns.adobe.com/xap/1.0/\0"sv)) {
        segments.xmpPackets.emplace_back(asText(data));
    } else if (takeIdentifier(2, "ICC_PROFILE\0"sv)) {
        segments.iccParts.push_back(data);
    } else if (takeIdentifier(2, "urn:iso:std:iso:ts:21496:-1\0"sv)) {
        segments.isoGainMap = data;
    } else if (takeIdentifier(2, "MPF\0"sv)) {
        segments.hasMpfIndex = true;
    } else if (constexpr std::uint8_t commentMarker = 0xFE;
               marker == commentMarker && asText(data).starts_with(skyMarkKey)) {
        segments.skyMark = asText(data);
    }
}

/// Each part starts with its number, from 1, and the part count (ICC.1, annex B.4). Empty if there are none.
std::string joinIccParts(const std::vector<Bytes>& parts) {
    if (parts.empty()) {
        return {};
    }
    std::string profile;
    const std::size_t partCount =
        parts.front().size() < 2 ? 1 : std::max<int>(asUint8(parts.front().data())[1], 1);
    for (std::size_t number = 1; number <= partCount; ++number) {
        const auto part = std::ranges::find_if(
            parts, [&](Bytes data) { return data.size() > 2 && asUint8(data.data())[0] == number; });
        if (part == parts.end()) {
            fail("truncated ICC profile: segment {} of {} is missing", number, partCount);
        }
        profile += asText(part->subspan(2));
    }
    return profile;
}

bool mentionsText(const JpegSegments& segments, std::string_view text) {
    return std::ranges::any_of(segments.xmpPackets,
                               [&](const std::string& packet) { return packet.contains(text); });
}

/// The gain map is a later JPEG image in the file that has gain map metadata. The search goes by signature,
/// because the MPF index and the GContainer directory are each optional, and stale after many editors.
void readJpegGainMap(const JpegSegments& primary, ColorDescription& color) {
    const XmpProperties primaryXmp(primary.xmpPackets, gainMapXmpNamespace);
    const bool isDeclared =
        primary.isoGainMap || !primaryXmp.isEmpty() || mentionsText(primary, "Semantic=\"GainMap\"");
    if (!isDeclared && !primary.hasMpfIndex) {
        return;
    }
    constexpr int maxImageCount = 64;
    bool hasAppleGainMap = false;
    Bytes remainder = primary.remainder;
    for (int index = 0; index < maxImageCount; ++index) {
        const Bytes file =
            remainder.subspan(std::min(asText(remainder).find(jpegSignature), remainder.size()));
        if (file.empty()) {
            break;
        }
        const JpegSegments segments = parseJpegSegments(file);
        remainder = file.subspan(jpegSignature.size());
        hasAppleGainMap = hasAppleGainMap || mentionsText(segments, "http://ns.apple.com/HDRGainMap/");
        const XmpProperties xmp(segments.xmpPackets, gainMapXmpNamespace);
        if (!segments.isoGainMap && xmp.isEmpty()) {
            continue;
        }
        const GainMapMetadata metadata = segments.isoGainMap ? parseIsoGainMapMetadata(*segments.isoGainMap)
                                                             : parseXmpGainMapMetadata(xmp);
        if (!metadata.isBaseHdr) {
            try {
                color.gainMap = {
                    decodeJpeg(file, {}).pixels, metadata.channels,
                    metadata.usesBasePrimaries ? std::string() : joinIccParts(segments.iccParts)};
            } catch (const Error& error) {
                fail("in the gain map: {}", error.what());
            }
        }
        return;
    }
    if (hasAppleGainMap) {
        fail("Apple's HDR gain map is not supported without ISO 21496-1 metadata");
    }
    if (isDeclared) {
        fail("the JPEG declares an HDR gain map, but it is missing or truncated");
    }
}

}  // namespace

JpegSegments parseJpegSegments(Bytes file) {
    constexpr std::uint8_t startOfScan = 0xDA;
    JpegSegments segments;
    std::size_t offset = 2;
    while (offset + 4 <= file.size()) {
        const std::uint8_t* bytes = asUint8(&file[offset]);
        const std::uint8_t marker = bytes[1];
        // Like libjpeg, skip padding and the markers that have no length.
        if (bytes[0] != 0xFF || marker == 0xFF || marker <= 1 || (marker >= 0xD0 && marker < startOfScan)) {
            ++offset;
            continue;
        }
        const std::size_t length = std::max(bytes[2] * 256U + bytes[3], 2U);
        if (marker == startOfScan || offset + 2 + length > file.size()) {
            break;
        }
        addJpegSegment(segments, marker, file.subspan(offset + 4, length - 2));
        offset += 2 + length;
    }
    segments.remainder = file.subspan(std::min(offset, file.size()));
    return segments;
}

void readJpegColor(const JpegSegments& segments, ColorDescription& color) {
    color.iccProfile = joinIccParts(segments.iccParts);
    if (color.iccProfile.empty()) {
        readExifColorSpace(segments.exif, color);
    }
    readJpegGainMap(segments, color);
}

}  // namespace skylume
