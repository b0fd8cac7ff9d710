#include <algorithm>
#include <array>
#include <bit>
#include <vector>

#include "base/parallel.hpp"
#include "base/text.hpp"
#include "core/image/pixel_order.hpp"
#include "io/codecs/codecs.hpp"
#include "io/codecs/planar.hpp"
#include "io/codecs/radiance_header.hpp"

// Radiance RGBE (Ward, "Real Pixels", Graphics Gems II, 1991). A scanline is either flat (interleaved pixels)
// or adaptive RLE: the marker 2, 2, 16-bit width, followed by four run-length encoded planes.
namespace skylume {

namespace {

/// Short packets are copied with this fixed size, which is faster. Buffers are padded to allow for it.
constexpr std::size_t shortPacketSize = 32;
constexpr std::size_t maxPacketLength = 128;

bool isRleWidth(std::size_t width) {
    return width >= 8 && width < 32768;
}

bool hasRleMarker(Bytes row, std::size_t width) {
    const std::uint8_t* marker = asUint8(row.data());
    return width < 65536 && row.size() >= 4 && marker[0] == 2 && marker[1] == 2 &&
           (isRleWidth(width) ? marker[2] < 128 : marker[2] * 256U + marker[3] == width);
}

/// Validates an RLE scanline, so that decodeRleScanline needs no checks. Returns its size in bytes.
std::size_t validateRleScanline(Bytes row, std::size_t width) {
    const std::uint8_t* bytes = asUint8(row.data());
    if (bytes[2] * 256U + bytes[3] != width) {
        fail("corrupt Radiance data: scanline width is {}, expected {}", bytes[2] * 256U + bytes[3], width);
    }
    std::size_t offset = 4;
    for (int plane = 0; plane < 4; ++plane) {
        std::size_t x = 0;
        while (x < width && offset < row.size()) {
            const std::size_t code = bytes[offset];
            x += code > 128 ? code - 128 : code;
            offset += code > 128 ? 2 : code + 1;
        }
        if (x < width || offset > row.size()) {
            fail("truncated file: a Radiance scanline is incomplete");
        }
        if (x > width) {
            fail("corrupt Radiance data: a run exceeds the scanline width");
        }
    }
    return offset;
}

/// The four planes are contiguous, so one loop decodes all of them.
void decodeRleScanline(Bytes remaining, std::span<std::uint8_t> planes) {
    const std::uint8_t* in = asUint8(remaining.data()) + 4;
    const std::uint8_t* const end = asUint8(remaining.data()) + remaining.size();
    for (std::uint8_t* out = planes.data(); out < planes.data() + planes.size();) {
        const std::size_t code = *in++;
        if (code > 128) {
            std::memset(out, *in, shortPacketSize);
            if (code - 128 > shortPacketSize) {
                std::memset(out, *in, maxPacketLength);
            }
            ++in;
            out += code - 128;
            continue;
        }
        if (code <= shortPacketSize && end - in >= std::ptrdiff_t{shortPacketSize}) {
            std::memcpy(out, in, shortPacketSize);
        } else {
            std::memcpy(out, in, code);
        }
        in += code;
        out += code;
    }
}

/// Also decodes the old RLE, where the pixel (1, 1, 1, n) repeats the previous pixel n times, and each
/// consecutive one supplies the next 8 bits of the count.
void decodeFlatScanline(ByteReader& reader, std::span<std::byte> row) {
    std::uint32_t shift = 0;
    for (std::size_t offset = 0; offset < row.size();) {
        const std::uint32_t pixel = reader.readU32();
        if ((pixel & 0xFFFFFFU) != 0x010101 || offset == 0) {
            storeUnaligned(&row[offset], pixel);
            offset += 4;
            shift = 0;
            continue;
        }
        const std::size_t end = offset + (std::size_t{pixel >> 24U} << shift) * 4;
        if (end > row.size() || shift > 16) {
            fail("corrupt Radiance data: a run exceeds the scanline width");
        }
        for (; offset < end; offset += 4) {
            std::memcpy(&row[offset], &row[offset - 4], 4);
        }
        shift += 8;
    }
}

/// The size in bytes of the sliding window through which the file is read.
constexpr std::size_t radianceWindowSize = 8U << 20U;

/// Decodes rows from `firstRow` while `reader` has at least `margin` bytes left. Returns the next row index.
std::size_t readRadianceRows(ByteReader& reader, std::size_t margin, std::size_t firstRow, Image& image) {
    const std::size_t width = image.width();
    // The format has no offset table, so a serial pass finds the scanline offsets for the parallel pass.
    std::vector<Bytes> rleScanlines;
    for (std::size_t y = firstRow; y < image.height() && reader.getRemainingSize() >= margin; ++y) {
        if (hasRleMarker(reader.getRemainingBytes(), width)) {
            rleScanlines.push_back(reader.getRemainingBytes());
            reader.readBytes(validateRleScanline(reader.getRemainingBytes(), width));
        } else {
            rleScanlines.emplace_back();
            decodeFlatScanline(reader, {getRowPointer(image, y), 4 * width});
        }
    }
    parallelFor(rleScanlines.size(), 2 * getRowsPerTask(width), [&](std::size_t begin, std::size_t end) {
        Buffer planes(4 * width + maxPacketLength);
        const std::byte* red = planes.data();
        for (std::size_t index = begin; index < end; ++index) {
            if (!rleScanlines[index].empty()) {
                decodeRleScanline(rleScanlines[index], {asUint8(planes.data()), 4 * width});
                interleavePlanes({red, red + width, red + 2 * width, red + 3 * width}, 1, width,
                                 getRowPointer(image, firstRow + index));
            }
        }
    });
    return firstRow + rleScanlines.size();
}

void readRadiancePixels(ByteSource remaining, Image& image) {
    const std::size_t flatSize = image.bytes().size();
    if (remaining.size() >= flatSize && remaining.size() < flatSize + 4 &&
        !hasRleMarker(remaining.getPrefix(4).copyToBuffer().getBytes(), image.width())) {
        remaining.getPrefix(flatSize).copyTo(image.bytes().data());
        return;
    }
    // Twice the size of a scanline of 65,536 pixels in which every byte is a separate packet.
    constexpr std::size_t maxScanlineSize = 1U << 20U;
    Buffer window;
    for (std::size_t y = 0; y < image.height();) {
        ByteReader reader(remaining.getPrefix(radianceWindowSize).readBytes(window));
        y = readRadianceRows(reader, remaining.size() > radianceWindowSize ? maxScanlineSize : 0, y, image);
        remaining.takePrefix(reader.getPosition());
    }
}

/// The index of the first zero byte of `word`, or 8 (Warren, "Hacker's Delight", section 6-1).
std::size_t findFirstZeroByte(std::uint64_t word) {
    return std::countr_zero((word - 0x0101010101010101U) & ~word & 0x8080808080808080U) / 8;
}

/// Finds the next run of 4 equal bytes, testing 8 offsets per iteration. Reads up to 10 bytes beyond `end`.
const std::uint8_t* findRun(const std::uint8_t* cursor, const std::uint8_t* end) {
    for (; cursor < end; cursor += 8) {
        const auto loadWord = [&](int offset) { return loadUnaligned<std::uint64_t>(cursor + offset); };
        const std::size_t found = findFirstZeroByte(
            (loadWord(0) ^ loadWord(1)) | (loadWord(0) ^ loadWord(2)) | (loadWord(0) ^ loadWord(3)));
        if (found < 8) {
            return std::min(cursor + found, end);
        }
    }
    return end;
}

std::size_t measureRunLength(const std::uint8_t* cursor, std::size_t maxLength) {
    const std::uint64_t repeated = *cursor * 0x0101010101010101U;
    std::size_t length = 0;
    for (std::size_t matchCount = 8; matchCount == 8 && length < maxLength; length += matchCount) {
        matchCount = std::countr_zero(loadUnaligned<std::uint64_t>(cursor + length) ^ repeated) / 8;
    }
    return std::min(length, maxLength);
}

std::uint8_t* encodeRlePlane(const std::uint8_t* cursor, const std::uint8_t* end, std::uint8_t* out) {
    while (cursor < end) {
        for (const std::uint8_t* run = findRun(cursor, end); cursor < run;) {
            const auto length = std::min<std::size_t>(run - cursor, maxPacketLength);
            *out = static_cast<std::uint8_t>(length);
            for (std::size_t copied = 0; copied < length; copied += shortPacketSize) {
                std::memcpy(out + 1 + copied, cursor + copied, shortPacketSize);
            }
            out += 1 + length;
            cursor += length;
        }
        if (cursor < end) {
            const std::size_t length = measureRunLength(cursor, std::min<std::size_t>(end - cursor, 127));
            *out++ = static_cast<std::uint8_t>(128 + length);
            *out++ = *cursor;
            cursor += length;
        }
    }
    return out;
}

Buffer encodeRadianceRows(const EncodeJob& job, std::size_t begin, std::size_t end) {
    const std::size_t width = job.image.getWidth();
    RowConverter rows(job);
    std::vector<std::uint8_t> planes(4 * width + shortPacketSize);
    Buffer band((end - begin) * 4 * (width + width / maxPacketLength + 4) + shortPacketSize);
    std::uint8_t* out = asUint8(band.data());
    for (std::size_t y = begin; y < end; ++y) {
        if (!isRleWidth(width)) {
            out = std::copy_n(asUint8(rows[y]), 4 * width, out);
            continue;
        }
        storeUnaligned(out, std::byteswap(static_cast<std::uint32_t>(0x02020000 + width)));
        out += 4;
        auto* red = reinterpret_cast<std::byte*>(planes.data());
        deinterleavePlanes(rows[y], 1, width, {red, red + width, red + 2 * width, red + 3 * width});
        for (std::size_t plane = 0; plane < 4; ++plane) {
            out = encodeRlePlane(&planes[plane * width], &planes[(plane + 1) * width], out);
        }
    }
    band.truncate(out - asUint8(band.data()));
    return band;
}

}  // namespace

StoredImage decodeRadiance(const ByteSource& file, const Observer& observer) {
    Buffer headerBuffer;
    ByteReader reader(file.getPrefix(maxRadianceHeaderSize).readBytes(headerBuffer));
    const RadianceHeader header = readRadianceHeader(reader, observer);
    Image image(header.storedExtent, PixelFormat::rgbe8);
    readRadiancePixels(file.sliceFrom(reader.getPosition()), image);
    return {normalizePixelOrder(std::move(image), header.order),
            {.alpha = AlphaMode::absent},
            [header](ColorDescription& color) { header.readColor(color); },
            [mark = header.skyMark] { return ProjectionMetadata{.skyMark = mark}; }};
}

void encodeRadiance(const EncodeJob& job) {
    const std::string comment = job.skyMark.empty() ? "" : formatText("# {}\n", job.skyMark);
    job.sink(asBytes(formatText("#?RADIANCE\n{}FORMAT=32-bit_rle_rgbe\n\n-Y {} +X {}\n", comment,
                                job.image.getHeight(), job.image.getWidth())));
    parallelInOrder(
        job.image.getHeight(), getRowsPerTask(job.image.getWidth()),
        [&](std::size_t begin, std::size_t end) { return encodeRadianceRows(job, begin, end); }, job.sink);
}

}  // namespace skylume
