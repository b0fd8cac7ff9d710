#include "io/codecs/gain_map_metadata.hpp"

#include <algorithm>

#include "base/fail.hpp"
#include "base/utf8.hpp"
#include "io/files/byte_stream.hpp"

namespace skylume {

GainMapMetadata parseXmpGainMapMetadata(const XmpProperties& xmp) {
    if (const double version = xmp.getNumber("Version").value_or(1); version < 1 || version >= 2) {
        fail("gain map version {:g} is not supported", version);
    }
    GainMapMetadata metadata;
    const auto readParameter = [&](std::string_view name, float GainMap::Channel::* member,
                                   std::optional<double> defaultValue) {
        std::vector<double> values = xmp.getNumbers(name);
        if (values.empty() && defaultValue) {
            values.push_back(*defaultValue);
        }
        if (values.size() != 1 && values.size() != 3) {
            fail("corrupt gain map: hdrgm:{} has {} values, expected 1 or 3", name, values.size());
        }
        for (std::size_t index = 0; index < 3; ++index) {
            metadata.channels.at(index).*member =
                static_cast<float>(std::clamp(values[index % values.size()], -1e30, 1e30));
        }
    };
    readParameter("GainMapMin", &GainMap::Channel::minLog2, 0);
    readParameter("GainMapMax", &GainMap::Channel::maxLog2, std::nullopt);
    readParameter("Gamma", &GainMap::Channel::gamma, 1);
    readParameter("OffsetSDR", &GainMap::Channel::baseOffset, 1.0 / 64);
    readParameter("OffsetHDR", &GainMap::Channel::hdrOffset, 1.0 / 64);
    const std::string isBaseHdr = xmp.getText("BaseRenditionIsHDR");
    const auto isOneOf = [&](std::initializer_list<std::string_view> spellings) {
        return std::ranges::contains(spellings, isBaseHdr);
    };
    metadata.isBaseHdr = isOneOf({"True", "true", "1"});
    if (!metadata.isBaseHdr && !isOneOf({"", "False", "false", "0"})) {
        fail("corrupt gain map: hdrgm:BaseRenditionIsHDR is \"{}\", expected True or False",
             toPrintableAscii(isBaseHdr));
    }
    return metadata;
}

GainMapMetadata parseIsoGainMapMetadata(Bytes bytes) {
    ByteReader reader(bytes, std::endian::big);
    const auto readField = [&](std::size_t size) {
        if (reader.getRemainingSize() < size) {
            fail("corrupt gain map: the ISO 21496-1 metadata ends after {} bytes", bytes.size());
        }
        return size == 1 ? reader.readU8() : reader.readU32();
    };
    if (const std::uint32_t minimumVersion = readField(4) >> 16U; minimumVersion != 0) {
        fail("ISO 21496-1 gain map version {} is not supported", minimumVersion);
    }
    // The last two flags come from drafts of the standard, which libultrahdr 1.x still writes.
    constexpr std::uint32_t multichannelFlag = 0x80;
    constexpr std::uint32_t basePrimariesFlag = 0x40;
    constexpr std::uint32_t commonDenominatorFlag = 0x08;
    constexpr std::uint32_t backwardFlag = 0x04;
    const std::uint32_t flags = readField(1);
    const bool hasCommonDenominator = (flags & commonDenominatorFlag) != 0;
    const std::uint32_t commonDenominator = hasCommonDenominator ? readField(4) : 0;
    const auto readRational = [&](bool isSigned) {
        const std::uint32_t bits = readField(4);
        const std::uint32_t denominator = hasCommonDenominator ? commonDenominator : readField(4);
        if (denominator == 0) {
            fail("corrupt gain map: a denominator in the ISO 21496-1 metadata is 0");
        }
        const double numerator = isSigned ? static_cast<double>(static_cast<std::int32_t>(bits)) : bits;
        return static_cast<float>(numerator / denominator);
    };
    const float baseHeadroom = readRational(false);
    const float alternateHeadroom = readRational(false);
    GainMapMetadata metadata{.isBaseHdr = baseHeadroom >= alternateHeadroom || (flags & backwardFlag) != 0,
                             .usesBasePrimaries = (flags & basePrimariesFlag) != 0};
    for (std::size_t index = 0; index < 3; ++index) {
        metadata.channels.at(index) =
            index > 0 && (flags & multichannelFlag) == 0
                ? metadata.channels.front()
                : GainMap::Channel{readRational(true), readRational(true), readRational(false),
                                   readRational(true), readRational(true)};
    }
    return metadata;
}

}  // namespace skylume
