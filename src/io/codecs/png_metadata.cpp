#include "io/codecs/png_metadata.hpp"

#include <algorithm>

#include "base/fail.hpp"
#include "core/image/projection_metadata.hpp"
#include "io/codecs/deflate.hpp"
#include "io/files/byte_stream.hpp"
#include "skylume/limits.hpp"

namespace skylume {

namespace {

constexpr std::string_view pngXmpKeyword("XML:com.adobe.xmp\0", 18);

/// Removes a null-terminated string and `extraSize` further bytes from the front of `data`.
void skipPngString(Bytes& data, std::size_t extraSize, std::string_view type) {
    const std::size_t length = asText(data).find('\0');
    if (length == std::string_view::npos || length + 1 + extraSize > data.size()) {
        fail("corrupt PNG: the {} chunk is truncated", type);
    }
    data = data.subspan(length + 1 + extraSize);
}

std::string inflatePngMetadata(Bytes stream, std::string_view type) {
    std::optional<std::string> data = zlibDecompressUpTo(stream, limits::metadataBytes);
    if (!data || data->empty()) {
        fail("corrupt PNG: the {} chunk does not inflate to between 1 and {} bytes", type,
             limits::metadataBytes);
    }
    return std::move(*data);
}

}  // namespace

void PngMetadata::addChunk(Bytes typeAndData, std::uint32_t crc) {
    constexpr auto colorTypes =
        std::to_array<std::string_view>({"cICP", "iCCP", "sRGB", "cHRM", "gAMA", "gdAT"});
    const std::string_view type = asText(typeAndData.first(4));
    if (std::ranges::contains(colorTypes, type) ||
        (type == "tEXt" && asText(typeAndData.subspan(4)).starts_with(skyMarkKey)) ||
        (type == "iTXt" && asText(typeAndData.subspan(4)).starts_with(pngXmpKeyword))) {
        chunks_.emplace(type, Chunk{typeAndData, crc});
    }
}

std::string PngMetadata::readSkyMark() const {
    const std::string_view keywordAndText = asText(findChunk("tEXt").value_or(Bytes()));
    return std::string(keywordAndText.substr(keywordAndText.find('\0') + 1));
}

std::optional<Bytes> PngMetadata::findChunk(std::string_view type,
                                            std::optional<std::size_t> expectedSize) const {
    const auto entry = chunks_.find(type);
    if (entry == chunks_.end()) {
        return std::nullopt;
    }
    if (computeCrc32(entry->second.typeAndData) != entry->second.crc) {
        fail("corrupt PNG: CRC mismatch in the {} chunk", type);
    }
    const Bytes data = entry->second.typeAndData.subspan(4);
    if (expectedSize && data.size() != *expectedSize) {
        fail("corrupt PNG: the {} chunk has {} bytes, expected {}", type, data.size(), *expectedSize);
    }
    return data;
}

void PngMetadata::readColor(ColorDescription& color) const {
    if (chunks_.contains("gdAT")) {
        fail("a gain map in a PNG (the gdAT chunk) is not supported");
    }
    if (const std::optional<Bytes> codePoints = findChunk("cICP", 4)) {
        applyCicp(color, loadUnaligned<std::array<std::uint8_t, 4>>(codePoints->data()));
        return;
    }
    if (std::optional<Bytes> profile = findChunk("iCCP")) {
        skipPngString(*profile, 1, "iCCP");
        color.iccProfile = inflatePngMetadata(*profile, "iCCP");
        return;
    }
    if (findChunk("sRGB", 1)) {
        return;
    }
    // Some encoders write zeros for "unknown" in these two chunks.
    const auto hasValues = [](const std::optional<Bytes>& data) {
        return data && asText(*data).find_first_not_of('\0') != std::string_view::npos;
    };
    constexpr double unit = 100000;
    if (const std::optional<Bytes> data = findChunk("cHRM", 32); hasValues(data)) {
        ByteReader reader(*data, std::endian::big);
        auto& [red, green, blue, white] = color.primaries;
        for (Chromaticity* chromaticity : {&white, &red, &green, &blue}) {
            *chromaticity = {static_cast<std::int32_t>(reader.readU32()) / unit,
                             static_cast<std::int32_t>(reader.readU32()) / unit};
        }
    }
    if (const std::optional<Bytes> data = findChunk("gAMA", 4); hasValues(data)) {
        setDisplayGamma(color, unit / ByteReader(*data, std::endian::big).readU32());
    }
}

std::vector<std::string> PngMetadata::readXmpPackets() const {
    std::optional<Bytes> data = findChunk("iTXt");
    if (!data) {
        return {};
    }
    // The keyword, the compression flag and method, the language and the translated keyword precede the text.
    const std::string_view text = asText(*data);
    skipPngString(*data, 2, "iTXt");
    const bool isCompressed = text[pngXmpKeyword.size()] != '\0';
    skipPngString(*data, 0, "iTXt");
    skipPngString(*data, 0, "iTXt");
    return {isCompressed ? inflatePngMetadata(*data, "iTXt") : std::string(asText(*data))};
}

}  // namespace skylume
