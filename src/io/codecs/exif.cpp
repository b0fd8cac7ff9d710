#include "io/codecs/exif.hpp"

#include <array>
#include <functional>
#include <optional>

#include "base/text.hpp"
#include "core/image/pixel_order.hpp"
#include "io/files/byte_stream.hpp"

namespace skylume {

namespace {

enum class ExifTag : std::uint16_t {
    interoperabilityIndex = 0x0001,
    orientation = 0x0112,
    whitePoint = 0x013E,
    primaryChromaticities = 0x013F,
    exifDirectory = 0x8769,
    colorSpace = 0xA001,
    interoperabilityDirectory = 0xA005,
    gamma = 0xA500,
};

/// Follows `path` from the first image file directory. Returns a reader at the value field of its last tag.
ByteReader findExifValue(Bytes exif, std::initializer_list<ExifTag> path) {
    ByteReader reader(exif, asText(exif).starts_with("MM") ? std::endian::big : std::endian::little);
    reader.seek(4);
    for (const ExifTag tag : path) {
        reader.seek(reader.readU32());
        for (int entryCount = reader.readU16();; --entryCount) {
            if (entryCount == 0) {
                fail("EXIF tag {} is absent", static_cast<int>(tag));
            }
            if (static_cast<ExifTag>(reader.readU16()) == tag) {
                break;
            }
            reader.readBytes(10);
        }
        reader.readBytes(6);
    }
    return reader;
}

/// Returns `readValue(reader)`, or nullopt if the tag is absent or outside the block.
template <typename Function>
auto readExifTag(Bytes exif, std::initializer_list<ExifTag> path, Function readValue)
    -> std::optional<std::invoke_result_t<Function, ByteReader&>> try {
    if (exif.empty()) {
        return std::nullopt;
    }
    ByteReader reader = findExifValue(exif, path);
    return std::invoke(readValue, reader);
} catch (const Error&) {
    return std::nullopt;
}

template <std::size_t Count>
std::array<double, Count> readExifRationals(ByteReader& reader) {
    reader.seek(reader.readU32());
    std::array<double, Count> values{};
    for (double& value : values) {
        value = reader.readU32();
        value /= reader.readU32();
    }
    return values;
}

}  // namespace

void readExifColorSpace(Bytes exif, ColorDescription& color) {
    using enum ExifTag;
    constexpr std::uint16_t adobeRgbCode = 2;  // Not in the standard, but some cameras write it.
    constexpr std::uint16_t uncalibratedCode = 0xFFFF;
    const auto code = readExifTag(exif, {exifDirectory, colorSpace}, &ByteReader::readU16);
    if (code != adobeRgbCode && code != uncalibratedCode) {
        return;
    }
    const auto index = readExifTag(exif, {exifDirectory, interoperabilityDirectory, interoperabilityIndex},
                                   [](ByteReader& reader) { return asText(reader.readBytes(3)); });
    const auto white = readExifTag(exif, {whitePoint}, readExifRationals<2>);
    const auto xy = readExifTag(exif, {primaryChromaticities}, readExifRationals<6>);
    // DCF 2.0 marks Adobe RGB by the index R03.
    if (code == adobeRgbCode || index == "R03") {
        color.primaries = standard_primaries::adobeRgb;
        setDisplayGamma(color, 563.0 / 256);
    } else if (white && xy) {
        const auto [redX, redY, greenX, greenY, blueX, blueY] = *xy;
        color.primaries = {{redX, redY}, {greenX, greenY}, {blueX, blueY}, {(*white)[0], (*white)[1]}};
        if (const auto exponent = readExifTag(exif, {exifDirectory, gamma}, readExifRationals<1>)) {
            setDisplayGamma(color, exponent->front());
        }
    }
}

Image applyExifOrientation(Image stored, Bytes exif, const Observer& observer) {
    struct ExifTransform {
        PixelOrder order;
        std::string_view description;
    };
    static constexpr std::array<ExifTransform, 7> transforms{{
        {{false, true, false}, "mirrored left to right"},
        {{false, true, true}, "rotated 180 degrees"},
        {{false, false, true}, "mirrored top to bottom"},
        {{true, false, false}, "rotated 90 degrees clockwise and mirrored"},
        {{true, true, false}, "rotated 90 degrees clockwise"},
        {{true, true, true}, "rotated 90 degrees counterclockwise and mirrored"},
        {{true, false, true}, "rotated 90 degrees counterclockwise"},
    }};
    const std::uint16_t orientation =
        readExifTag(exif, {ExifTag::orientation}, &ByteReader::readU16).value_or(1);
    if (orientation < 2 || orientation > 8) {
        return stored;
    }
    const ExifTransform& transform = transforms.at(orientation - 2);
    observer.note(formatText("{} (EXIF orientation {})", transform.description, orientation));
    return normalizePixelOrder(std::move(stored), transform.order);
}

}  // namespace skylume
