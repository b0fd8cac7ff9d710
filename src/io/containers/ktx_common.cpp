#include "io/containers/ktx_common.hpp"

#include <charconv>
#include <cmath>
#include <string>
#include <utility>

#include "base/text.hpp"
#include "skylume/limits.hpp"

namespace skylume {
namespace {

/// Its value is nine lines of three numbers.
constexpr std::string_view filamentShKey = "sh";

std::array<Rgb, 9> parseFilamentSh(std::string_view text) {
    const auto parseNumber = [&] {
        text.remove_prefix(std::min(text.find_first_not_of(" \t\r\n"), text.size()));
        float number = 0;
        const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
        if (error != std::errc() || !std::isfinite(number)) {
            fail("the KTX key {} is corrupt: expected 27 finite numbers", filamentShKey);
        }
        text.remove_prefix(end - text.data());
        return number;
    };
    std::array<Rgb, 9> coefficients;
    for (Rgb& coefficient : coefficients) {
        coefficient = {parseNumber(), parseNumber(), parseNumber()};
    }
    return coefficients;
}

std::string formatFilamentSh(const std::array<Rgb, 9>& coefficients) {
    std::string text;
    for (const Rgb& value : coefficients) {
        text += formatText("{} {} {}\n", formatNumber(value.r), formatNumber(value.g), formatNumber(value.b));
    }
    return text;
}

}  // namespace

TextureDimensions readKtxDimensions(ByteReader& reader) {
    TextureDimensions dimensions{.extent = {reader.readU32(), std::max(reader.readU32(), 1U)}};
    if (reader.readU32() > 1) {
        fail("volume textures are not supported");
    }
    dimensions.layerCount = std::max(reader.readU32(), 1U);
    dimensions.faceCount = reader.readU32();
    dimensions.levelCount = std::max(reader.readU32(), 1U);
    dimensions.validate();
    return dimensions;
}

void writeKtxDimensions(ByteWriter& writer, const TextureDimensions& dimensions) {
    writer.writeU32(dimensions.extent.width).writeU32(dimensions.extent.height).writeU32(0);
    writer.writeU32(0).writeU32(dimensions.faceCount).writeU32(dimensions.levelCount);
}

PixelOrder parseKtxOrientation(std::string_view text) {
    std::string axes(text);
    std::erase_if(axes, [](char character) { return std::string_view("STR=, ").contains(character); });
    constexpr std::array<std::string_view, 3> directions{"rl", "du", "oi"};
    bool isValid = !axes.empty() && axes.size() <= directions.size();
    for (std::size_t axis = 0; isValid && axis < axes.size(); ++axis) {
        isValid = directions.at(axis).contains(axes[axis]);
    }
    if (!isValid) {
        fail("KTXorientation is corrupt: expected r or l, followed by d or u");
    }
    return {.rightToLeft = axes.contains('l'), .bottomToTop = axes.contains('u')};
}

KtxKeyValues::KtxKeyValues(const ByteSource& data, std::endian order) {
    if (data.size() > limits::metadataBytes) {
        fail("the KTX key/value data has {} bytes, which exceeds the limit of {}", data.size(),
             limits::metadataBytes);
    }
    data_ = data.copyToBuffer();
    ByteReader reader(data_.getBytes(), order);
    while (reader.getRemainingSize() >= 4) {
        const std::uint32_t size = reader.readU32();
        if (size > reader.getRemainingSize()) {
            fail("the KTX key/value data is corrupt: an entry has {} bytes, but only {} remain", size,
                 reader.getRemainingSize());
        }
        const std::string_view entry = asText(reader.readBytes(size));
        // Some writers omit the padding of the last entry.
        reader.readBytes(std::min<std::uint64_t>(roundUp(size, 4) - size, reader.getRemainingSize()));
        if (const std::size_t keySize = entry.find('\0'); keySize != std::string_view::npos) {
            entries_.push_back({entry.substr(0, keySize), entry.substr(keySize + 1)});
        }
    }
}

std::optional<std::string_view> KtxKeyValues::findText(std::string_view key) const {
    return findValueByName(entries_, key).transform([](std::string_view value) {
        return value.substr(0, value.find('\0'));
    });
}

SkyMetadata KtxKeyValues::parseSkyMetadata() const {
    return {parseSkyMark(findText(skyMarkKey).value_or("")),
            findText(filamentShKey).transform(parseFilamentSh)};
}

ByteWriter buildKtxKeyValueData(const TextureWriteJob& job) {
    std::vector<std::pair<std::string_view, std::string>> entries{{"KTXwriter", "Skylume"}};
    if (const std::string mark = job.formatMark(); !mark.empty()) {
        entries.emplace_back(skyMarkKey, mark);
    }
    if (const auto& polynomial = job.options.skyMetadata.irradiancePolynomial) {
        entries.emplace_back(filamentShKey, formatFilamentSh(*polynomial));
    }
    std::ranges::sort(entries);
    ByteWriter writer;
    for (const auto& [key, value] : entries) {
        writer.writeU32(key.size() + value.size() + 2);
        writer.writeText(key).writeU8(0).writeText(value).writeU8(0).padToAlignment(4);
    }
    return writer;
}

std::uint32_t getKtxTypeSize(const TextureWriteJob& job) {
    if (job.options.bc6h || !isHighDynamicRange(job.format)) {
        return 1;
    }
    return job.format == PixelFormat::rgba16f ? 2 : 4;
}

}  // namespace skylume
