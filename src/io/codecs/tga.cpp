#include <algorithm>
#include <optional>

#include "core/image/pixel_order.hpp"
#include "io/codecs/codecs.hpp"
#include "io/codecs/integer_pixels.hpp"

namespace skylume {

namespace {

constexpr std::size_t tgaHeaderSize = 18;

enum class TgaImageType : std::uint8_t { indexed = 1, trueColor = 2, grayscale = 3 };

struct TgaHeader {
    std::uint8_t idLength = 0;
    std::uint8_t paletteType = 0;
    TgaImageType imageType = TgaImageType::trueColor;
    bool isRle = false;
    std::uint16_t paletteStart = 0;
    std::uint16_t paletteCount = 0;
    std::uint8_t paletteBits = 0;
    Extent extent;
    std::uint8_t bitsPerPixel = 0;
    bool rightToLeft = false;
    bool topToBottom = false;
};

TgaHeader readTgaHeader(ByteReader& reader) {
    TgaHeader header;
    header.idLength = reader.readU8();
    header.paletteType = reader.readU8();
    const std::uint8_t type = reader.readU8();
    header.imageType = static_cast<TgaImageType>(type & ~8U);
    header.isRle = (type & 8U) != 0;
    header.paletteStart = reader.readU16();
    header.paletteCount = reader.readU16();
    header.paletteBits = reader.readU8();
    reader.readBytes(4);
    header.extent = {reader.readU16(), reader.readU16()};
    header.bitsPerPixel = reader.readU8();
    const std::uint8_t descriptor = reader.readU8();
    header.rightToLeft = (descriptor & 0x10U) != 0;
    header.topToBottom = (descriptor & 0x20U) != 0;
    return header;
}

bool isTgaColorDepth(std::uint8_t bitsPerPixel) {
    return bitsPerPixel == 15 || bitsPerPixel == 16 || bitsPerPixel == 24 || bitsPerPixel == 32;
}

const BitmaskLayout& getTgaLayout(TgaImageType imageType, std::uint8_t bitsPerPixel) {
    if (imageType == TgaImageType::grayscale) {
        return bitsPerPixel == 8 ? bitmask_layouts::gray8 : bitmask_layouts::grayAlpha8;
    }
    return bitsPerPixel == 32   ? bitmask_layouts::bgra8
           : bitsPerPixel == 24 ? bitmask_layouts::bgr8
                                : bitmask_layouts::bgr555;
}

Palette readTgaPalette(ByteReader& reader, const TgaHeader& header) {
    Palette palette{};
    const Bytes entries =
        reader.readBytes(header.paletteType * header.paletteCount * ((header.paletteBits + 7U) / 8));
    if (header.imageType == TgaImageType::indexed && header.paletteStart < palette.size()) {
        const std::span usedEntries = std::span(palette).subspan(header.paletteStart);
        getTgaLayout(TgaImageType::trueColor, header.paletteBits)
            .unpackPixels(entries.data(), std::min<std::size_t>(header.paletteCount, usedEntries.size()),
                          std::as_writable_bytes(usedEntries).data());
    }
    return palette;
}

// A packet may span rows, and holds at most 128 pixels.
Buffer decodeTgaRle(ByteReader& reader, std::size_t size, std::size_t pixelSize) {
    if (size / 128 > reader.getRemainingSize()) {
        failTruncatedRead(reader.getPosition(), size / 128);
    }
    Buffer pixels(size);
    for (std::size_t offset = 0; offset < size;) {
        const std::uint8_t packet = reader.readU8();
        const std::size_t length = std::min(((packet & 127U) + 1) * pixelSize, size - offset);
        const Bytes source = reader.readBytes(packet < 128 ? length : pixelSize);
        for (const std::size_t end = offset + length; offset < end; offset += source.size()) {
            std::memcpy(pixels.data() + offset, source.data(), source.size());
        }
    }
    return pixels;
}

/// The fields of the TGA 2.0 extension area that affect pixels.
struct TgaExtension {
    static constexpr std::size_t size = 495;
    static constexpr std::size_t gammaOffset = 478;
    static constexpr std::string_view signature{"TRUEVISION-XFILE.\0", 18};
    static constexpr std::uint8_t straightAlphaType = 3;
    static constexpr std::uint8_t premultipliedAlphaType = 4;

    std::optional<double> gamma;
    /// 256 entries of 16-bit A, R, G and B, or empty.
    Bytes correctionTable;
    std::optional<AlphaMode> alpha;
};

TgaExtension readTgaExtension(Bytes file) {
    constexpr std::size_t footerSize = 8 + TgaExtension::signature.size();
    if (file.size() < tgaHeaderSize + footerSize || !asText(file).ends_with(TgaExtension::signature)) {
        return {};
    }
    const auto getRange = [&](std::uint32_t offset, std::size_t size, std::string_view name) {
        if (std::uint64_t{offset} + size > file.size()) {
            fail("corrupt TGA: the {} at offset {} exceeds the file", name, offset);
        }
        return file.subspan(offset, size);
    };
    const std::uint32_t offset = ByteReader(file.last(footerSize)).readU32();
    if (offset == 0) {
        return {};
    }
    ByteReader reader(getRange(offset, TgaExtension::size, "extension area"));
    reader.seek(TgaExtension::gammaOffset);
    TgaExtension extension;
    const double numerator = reader.readU16();
    if (const double denominator = reader.readU16(); numerator != 0 && denominator != 0) {
        extension.gamma = numerator / denominator;
    }
    if (const std::uint32_t tableOffset = reader.readU32(); tableOffset != 0) {
        extension.correctionTable = getRange(tableOffset, std::size_t{256} * 8, "color correction table");
    }
    reader.readBytes(8);
    const std::uint8_t alphaType = reader.readU8();
    extension.alpha = alphaType == TgaExtension::premultipliedAlphaType ? AlphaMode::premultipliedEncoded
                      : alphaType < TgaExtension::straightAlphaType     ? AlphaMode::unused
                                                                        : AlphaMode::straight;
    return extension;
}

void applyTgaCorrectionTable(Image& image, Bytes table) {
    const std::span codes(asUint8(image.bytes().data()), table.empty() ? 0 : image.bytes().size());
    for (std::size_t index = 0; index < codes.size(); ++index) {
        if (const std::size_t channel = index % 4; channel < 3) {
            const auto value =
                loadUnaligned<std::uint16_t>(&table[8 * std::size_t{codes[index]} + 2 + 2 * channel]);
            codes[index] = static_cast<std::uint8_t>((value + 128) / 257);
        }
    }
}

/// An extension area that states a gamma of 1, and the footer that points to it at `offset`.
void writeLinearTgaExtension(const EncodeJob& job, std::uint64_t offset) {
    if (offset > UINT32_MAX) {
        fail("a TGA of more than 4 GB cannot be tagged as linear");
    }
    ByteWriter writer;
    writer.writeU16(TgaExtension::size).writeZeros(TgaExtension::gammaOffset - 2).writeU16(1).writeU16(1);
    writer.writeZeros(12).writeU8(job.opaque ? 0 : TgaExtension::straightAlphaType);
    job.sink(writer.writeU32(offset).writeU32(0).writeText(TgaExtension::signature).getBytes());
}

}  // namespace

bool hasTgaHeader(Bytes bytes) {
    if (bytes.size() < tgaHeaderSize) {
        return false;
    }
    ByteReader reader(bytes);
    const TgaHeader header = readTgaHeader(reader);
    switch (header.imageType) {
        case TgaImageType::indexed:
            return header.paletteType == 1 && header.bitsPerPixel == 8 && isTgaColorDepth(header.paletteBits);
        case TgaImageType::trueColor:
            return header.paletteType <= 1 && isTgaColorDepth(header.bitsPerPixel);
        case TgaImageType::grayscale:
            return header.paletteType <= 1 && (header.bitsPerPixel == 8 || header.bitsPerPixel == 16);
    }
    return false;
}

StoredImage decodeTga(Bytes bytes, const Observer& /*observer*/) {
    ByteReader reader(bytes);
    const TgaHeader header = readTgaHeader(reader);
    checkImageSize(header.extent.width, header.extent.height);
    const std::string_view imageId = asText(reader.readBytes(header.idLength));
    const Palette palette = readTgaPalette(reader, header);

    const std::size_t pixelSize = (header.bitsPerPixel + 7U) / 8;
    const std::size_t stride = header.extent.width * pixelSize;
    const std::size_t size = stride * header.extent.height;
    const Buffer decoded = header.isRle ? decodeTgaRle(reader, size, pixelSize) : Buffer();
    const Bytes pixels = header.isRle ? decoded.getBytes() : reader.readBytes(size);

    const TgaExtension extension = readTgaExtension(bytes);
    BitmaskLayout layout = getTgaLayout(header.imageType, header.bitsPerPixel);
    // The top bit of 16-bit color is often garbage, so it is alpha only if the extension area says so.
    if (layout == bitmask_layouts::bgr555 && header.bitsPerPixel == 16 &&
        extension.alpha.value_or(AlphaMode::unused) != AlphaMode::unused) {
        layout.masks[3] = 0x8000;
    }
    const std::uint32_t bitsPerIndex = header.imageType == TgaImageType::indexed ? 8 : 0;
    Image image =
        unpackRows(pixels, header.extent, stride, header.topToBottom, layout, bitsPerIndex, palette);
    applyTgaCorrectionTable(image, extension.correctionTable);
    const bool hasAlpha = bitsPerIndex > 0 ? header.paletteBits == 32 : layout.masks[3] != 0;
    return {normalizePixelOrder(std::move(image), {.rightToLeft = header.rightToLeft}),
            {.alpha = hasAlpha ? extension.alpha.value_or(AlphaMode::straight) : AlphaMode::absent},
            [gamma = extension.gamma](ColorDescription& color) {
                if (gamma) {
                    setDisplayGamma(color, *gamma);
                }
            },
            [imageId] { return ProjectionMetadata{.skyMark = std::string(imageId)}; }};
}

// Bottom row first, because Quake-derived engines ignore the top-to-bottom flag.
void encodeTga(const EncodeJob& job) {
    const auto [width, height] = job.image.getExtent();
    const BitmaskLayout& layout = job.opaque ? bitmask_layouts::bgr8 : bitmask_layouts::bgra8;
    ByteWriter header;
    header.writeU8(job.skyMark.size())
        .writeU8(0)
        .writeU8(static_cast<std::uint8_t>(TgaImageType::trueColor))
        .writeZeros(9);
    header.writeU16(width).writeU16(height).writeU8(8 * layout.pixelSize).writeU8(job.opaque ? 0 : 8);
    job.sink(header.writeText(job.skyMark).getBytes());
    writeRowsBottomUp(job, layout, width * layout.pixelSize);
    if (job.format == PixelFormat::linear8) {
        writeLinearTgaExtension(job, header.size() + std::uint64_t{width} * height * layout.pixelSize);
    }
}

}  // namespace skylume
