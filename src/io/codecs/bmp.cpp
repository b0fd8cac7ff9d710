#include <algorithm>
#include <cmath>
#include <cstdlib>

#include "core/color/primaries.hpp"
#include "io/codecs/codecs.hpp"
#include "io/codecs/integer_pixels.hpp"

namespace skylume {

namespace {

constexpr std::uint32_t bmpFileHeaderSize = 14;
constexpr std::uint32_t bmpCoreHeaderSize = 12;
constexpr std::uint32_t bmpInfoHeaderSize = 40;
constexpr std::uint32_t bmpV4HeaderSize = 108;
constexpr std::uint32_t bmpV5HeaderSize = 124;
/// The fixed-point units of the calibration fields.
constexpr double bmpEndpointUnit = 1U << 30U;
constexpr double bmpGammaUnit = 1U << 16U;

enum class BmpCompression : std::uint32_t { none = 0, rle8 = 1, rle4 = 2, bitfields = 3, alphaBitfields = 6 };

struct BmpHeader {
    std::uint32_t pixelOffset = 0;
    std::uint32_t size = 0;
    Extent extent;
    bool topToBottom = false;
    std::uint32_t bitsPerPixel = 0;
    BmpCompression compression = BmpCompression::none;
    std::uint32_t paletteCount = 0;

    [[nodiscard]] bool isRle() const {
        return (compression == BmpCompression::rle8 && bitsPerPixel == 8) ||
               (compression == BmpCompression::rle4 && bitsPerPixel == 4);
    }
    [[nodiscard]] bool hasBitfields() const {
        return (compression == BmpCompression::bitfields || compression == BmpCompression::alphaBitfields) &&
               bitsPerPixel >= 16;
    }
};

BmpHeader readBmpHeader(ByteReader& reader) {
    BmpHeader header;
    reader.seek(10);
    header.pixelOffset = reader.readU32();
    header.size = reader.readU32();
    const bool isCoreHeader = header.size == bmpCoreHeaderSize;
    const std::uint32_t width = isCoreHeader ? reader.readU16() : reader.readU32();
    const std::int64_t height = isCoreHeader ? reader.readU16() : static_cast<std::int32_t>(reader.readU32());
    header.extent = {width, static_cast<std::uint32_t>(std::abs(height))};
    header.topToBottom = height < 0;
    reader.readBytes(2);
    header.bitsPerPixel = reader.readU16();
    if (!isCoreHeader) {
        header.compression = static_cast<BmpCompression>(reader.readU32());
        reader.readBytes(12);
        header.paletteCount = reader.readU32();
        reader.readBytes(4);
    }
    const bool isValidDepth =
        header.bitsPerPixel == 24 || (std::has_single_bit(header.bitsPerPixel) && header.bitsPerPixel <= 32);
    if ((!isCoreHeader && header.size < bmpInfoHeaderSize) || !isValidDepth ||
        header.pixelOffset < std::uint64_t{bmpFileHeaderSize} + header.size) {
        fail("corrupt BMP header: size {}, {} bits per pixel, pixel offset {}", header.size,
             header.bitsPerPixel, header.pixelOffset);
    }
    if (header.compression != BmpCompression::none && !header.isRle() && !header.hasBitfields()) {
        fail("BMP compression {} at {} bits per pixel is not supported",
             static_cast<std::uint32_t>(header.compression), header.bitsPerPixel);
    }
    checkImageSize(header.extent.width, header.extent.height);
    return header;
}

BitmaskLayout readBmpLayout(ByteReader& reader, const BmpHeader& header) {
    if (!header.hasBitfields()) {
        return header.bitsPerPixel == 32   ? bitmask_layouts::bgra8
               : header.bitsPerPixel == 24 ? bitmask_layouts::bgr8
                                           : bitmask_layouts::bgr555;
    }
    const bool hasAlpha = header.size >= 56 || header.compression == BmpCompression::alphaBitfields;
    return {header.bitsPerPixel / 8,
            {reader.readU32(), reader.readU32(), reader.readU32(), hasAlpha ? reader.readU32() : 0}};
}

Palette readBmpPalette(ByteReader& reader, const BmpHeader& header) {
    Palette palette{};
    if (header.bitsPerPixel <= 8) {
        const BitmaskLayout& layout =
            header.size == bmpCoreHeaderSize ? bitmask_layouts::bgr8 : bitmask_layouts::bgrx8;
        reader.seek(bmpFileHeaderSize + header.size);
        const std::size_t count = std::min<std::size_t>(
            {header.paletteCount == 0 ? palette.size() : header.paletteCount, 1U << header.bitsPerPixel,
             (header.pixelOffset - reader.getPosition()) / layout.pixelSize});
        layout.unpackPixels(reader.readBytes(count * layout.pixelSize).data(), count,
                            std::as_writable_bytes(std::span(palette)).data());
    }
    return palette;
}

/// Decodes BI_RLE4 or BI_RLE8 to one palette index per byte, in file row order.
Buffer decodeBmpRle(ByteReader& reader, const BmpHeader& header) {
    checkSparseImageSize(header.extent, reader.getRemainingSize() / 2 * 255);
    const std::size_t width = header.extent.width;
    Buffer indices(width * header.extent.height);
    std::memset(indices.data(), 0, indices.size());
    std::size_t x = 0;
    std::size_t y = 0;
    const auto writeIndices = [&](std::size_t count, const std::uint8_t* source, std::size_t sourceStride) {
        for (std::size_t index = 0; index < count && x < width && y < header.extent.height; ++index, ++x) {
            const std::uint8_t packedIndices = source[index * header.bitsPerPixel / 8 * sourceStride];
            const int nibble = index % 2 == 0 ? packedIndices >> 4U : packedIndices & 15;
            indices.data()[y * width + x] =
                static_cast<std::byte>(header.bitsPerPixel == 8 ? packedIndices : nibble);
        }
    };
    while (true) {
        const std::uint8_t count = reader.readU8();
        const std::uint8_t value = reader.readU8();
        if (count > 0) {
            writeIndices(count, &value, 0);
        } else if (value == 0) {
            x = 0;
            ++y;
        } else if (value == 1) {
            return indices;
        } else if (value == 2) {
            x += reader.readU8();
            y += reader.readU8();
        } else {
            writeIndices(value,
                         asUint8(reader.readBytes(roundUp(value * header.bitsPerPixel, 16) / 8).data()), 1);
        }
    }
}

/// LCS_CALIBRATED_RGB. Zeros, which most encoders write, mean "unknown".
void readBmpCalibration(ByteReader& reader, ColorDescription& color) {
    std::array<glm::dvec3, 3> endpoints{};
    for (glm::dvec3& endpoint : endpoints) {
        for (int axis = 0; axis < 3; ++axis) {
            endpoint[axis] = static_cast<std::int32_t>(reader.readU32()) / bmpEndpointUnit;
        }
    }
    const auto computeSum = [](glm::dvec3 xyz) { return xyz.x + xyz.y + xyz.z; };
    const auto normalizeXyz = [&](glm::dvec3 xyz) {
        return Chromaticity{xyz.x / computeSum(xyz), xyz.y / computeSum(xyz)};
    };
    if (const auto [red, green, blue] = endpoints; red + green + blue != glm::dvec3(0)) {
        // The endpoints should be XYZ, but many encoders store xyz chromaticities, which define no white.
        const bool areChromaticities = std::ranges::all_of(
            endpoints, [&](glm::dvec3 xyz) { return std::abs(computeSum(xyz) - 1) < 0.002; });
        color.primaries = {normalizeXyz(red), normalizeXyz(green), normalizeXyz(blue),
                           areChromaticities ? white_points::d65 : normalizeXyz(red + green + blue)};
    }
    const std::array gammas{reader.readU32() / bmpGammaUnit, reader.readU32() / bmpGammaUnit,
                            reader.readU32() / bmpGammaUnit};
    if (const auto [lowest, highest] = std::ranges::minmax(gammas); highest - lowest > 0.01) {
        fail("a BMP with a gamma per channel ({:.3g}, {:.3g}, {:.3g}) is not supported", gammas[0], gammas[1],
             gammas[2]);
    }
    if (gammas[1] > 0) {
        setDisplayGamma(color, gammas[1]);
    }
}

void readBmpColor(Bytes file, const BmpHeader& header, ColorDescription& color) {
    if (header.size < bmpV4HeaderSize) {
        return;
    }
    ByteReader reader(file);
    reader.seek(bmpFileHeaderSize + bmpInfoHeaderSize + 16);
    // The type is a little-endian four-character code, so it reads backwards.
    const std::string_view type = asText(reader.readBytes(4));
    if (type == std::string_view("\0\0\0\0", 4)) {
        readBmpCalibration(reader, color);
    } else if (type == "KNIL") {
        fail("the BMP links to an external ICC profile, which is not supported");
    } else if (type == "DEBM" && header.size >= bmpV5HeaderSize) {
        reader.seek(bmpFileHeaderSize + bmpV4HeaderSize + 4);
        const std::uint64_t offset = std::uint64_t{bmpFileHeaderSize} + reader.readU32();
        const std::uint32_t size = reader.readU32();
        if (size == 0 || offset + size > file.size()) {
            fail("truncated ICC profile: the BMP declares {} bytes at offset {}", size, offset);
        }
        color.iccProfile = asText(file.subspan(offset, size));
    }
}

/// The fields of a version 4 header from the color space type on.
void writeBmpColorSpace(ByteWriter& header, bool isLinear) {
    if (!isLinear) {
        header.writeText("BGRs").writeZeros(48);
        return;
    }
    header.writeU32(0);
    const glm::dmat3 toXyz = computeRgbToXyz(standard_primaries::rec709);
    for (int index = 0; index < 9; ++index) {
        header.writeU32(std::llround(toXyz[index / 3][index % 3] * bmpEndpointUnit));
    }
    for (int channel = 0; channel < 3; ++channel) {
        header.writeU32(std::llround(bmpGammaUnit));
    }
}

}  // namespace

StoredImage decodeBmp(Bytes bytes, const Observer& /*observer*/) {
    ByteReader reader(bytes);
    const BmpHeader header = readBmpHeader(reader);
    const BitmaskLayout layout = readBmpLayout(reader, header);
    const Palette palette = readBmpPalette(reader, header);
    reader.seek(header.pixelOffset);

    const std::uint32_t bitsPerPixel = header.isRle() ? 8 : header.bitsPerPixel;
    const std::size_t stride =
        header.isRle() ? header.extent.width : roundUp(header.extent.width * bitsPerPixel, 32) / 8;
    const Buffer decoded = header.isRle() ? decodeBmpRle(reader, header) : Buffer();
    const Bytes pixels =
        header.isRle() ? decoded.getBytes() : reader.readBytes(stride * header.extent.height);
    const std::uint32_t bitsPerIndex = bitsPerPixel <= 8 ? bitsPerPixel : 0;
    return {unpackRows(pixels, header.extent, stride, header.topToBottom, layout, bitsPerIndex, palette),
            {.alpha = layout.masks[3] != 0 ? AlphaMode::straight : AlphaMode::absent},
            [bytes, header](ColorDescription& color) { readBmpColor(bytes, header, color); }};
}

void encodeBmp(const EncodeJob& job) {
    const auto [width, height] = job.image.getExtent();
    const bool opaque = job.opaque;
    const BitmaskLayout& layout = opaque ? bitmask_layouts::bgr8 : bitmask_layouts::bgra8;
    const bool isLinear = job.format == PixelFormat::linear8;
    const std::uint32_t headerSize = opaque && !isLinear ? bmpInfoHeaderSize : bmpV4HeaderSize;
    const std::uint64_t stride = roundUp(width * layout.pixelSize, 4);
    const std::uint64_t offset = bmpFileHeaderSize + headerSize;
    const std::uint64_t pixelDataSize = stride * height;
    if (offset + pixelDataSize > UINT32_MAX) {
        fail("{}x{} exceeds the BMP file size limit of 4 GB", width, height);
    }
    constexpr std::uint32_t pixelsPerMeter = 2835;
    ByteWriter header;
    header.writeText("BM").writeU32(offset + pixelDataSize).writeU32(0).writeU32(offset);
    header.writeU32(headerSize).writeU32(width).writeU32(height).writeU16(1).writeU16(8 * layout.pixelSize);
    header.writeU32(static_cast<std::uint32_t>(opaque ? BmpCompression::none : BmpCompression::bitfields));
    header.writeU32(pixelDataSize).writeU32(pixelsPerMeter).writeU32(pixelsPerMeter).writeZeros(8);
    if (headerSize == bmpV4HeaderSize) {
        for (const std::uint32_t mask : layout.masks) {
            header.writeU32(mask);
        }
        writeBmpColorSpace(header, isLinear);
    }
    job.sink(header.getBytes());
    writeRowsBottomUp(job, layout, stride);
}

}  // namespace skylume
