#include <png.h>

#include <algorithm>
#include <array>
#include <csetjmp>
#include <exception>
#include <ranges>
#include <vector>

#include "base/memory.hpp"
#include "base/parallel.hpp"
#include "io/codecs/codecs.hpp"
#include "io/codecs/deflate.hpp"
#include "io/codecs/integer_pixels.hpp"
#include "io/codecs/png_metadata.hpp"
#include "io/codecs/xmp.hpp"

// PNG through libpng, with libdeflate in place of zlib, which takes 3 to 5 times as long. The decoder passes
// the inflated scanlines to libpng as stored deflate blocks (RFC 1951, section 3.2.4).
namespace skylume {

namespace {

/// Owns a libpng read or write struct and converts its errors to exceptions.
class PngContext {
public:
    enum class Mode : std::uint8_t { read, write };

    explicit PngContext(Mode mode) : mode_(mode) {
        const auto create = mode == Mode::read ? png_create_read_struct : png_create_write_struct;
        png = create(PNG_LIBPNG_VER_STRING, this, handleError, [](png_structp, png_const_charp) {});
        info = png_create_info_struct(png);
    }
    PngContext(const PngContext&) = delete;
    PngContext& operator=(const PngContext&) = delete;
    ~PngContext() {
        if (mode_ == Mode::read) {
            png_destroy_read_struct(&png, &info, nullptr);
        } else {
            png_destroy_write_struct(&png, &info);
        }
    }

    /// libpng reports errors by longjmp, so `calls` must not hold an object that has a destructor.
    template <typename Calls>
    void invoke(Calls calls) {
        if (info == nullptr) {
            failOutOfMemory("for libpng");
        }
        if (setjmp(png_jmpbuf(png)) != 0) {
            if (callbackException) {
                std::rethrow_exception(callbackException);
            }
            fail("{}: {}", mode_ == Mode::read ? "corrupt PNG" : "PNG encoding failed", message_.data());
        }
        calls();
    }

    png_structp png = nullptr;
    png_infop info = nullptr;
    /// Exceptions must not unwind through libpng: a callback stores its exception here and calls png_error.
    std::exception_ptr callbackException;

private:
    static void handleError(png_structp source, png_const_charp message) {
        auto& buffer = static_cast<PngContext*>(png_get_error_ptr(source))->message_;
        std::string_view(message).copy(buffer.data(), buffer.size() - 1);
        png_longjmp(source, 1);
    }

    Mode mode_;
    std::array<char, 256> message_{};
};

/// The data of the chunks that affect pixels.
struct PngChunks {
    Bytes header, palette, transparency, exif;
    std::vector<Bytes> imageData;
    PngMetadata metadata;
};

/// More tolerant than libpng: accepts any chunk order, unknown critical chunks and data after IEND.
PngChunks parsePngChunks(Bytes file) {
    ByteReader reader(file, std::endian::big);
    reader.seek(pngSignature.size());
    PngChunks chunks;
    for (std::string_view type; type != "IEND";) {
        const std::size_t offset = reader.getPosition();
        const Bytes typeAndData = reader.readBytes(reader.readU32() + std::uint64_t{4});
        const std::uint32_t crc = reader.readU32();
        const Bytes data = typeAndData.subspan(4);
        type = asText(typeAndData.first(4));
        const bool critical = (type[0] & 0x20) == 0;
        if ((critical || type == "tRNS") && computeCrc32(typeAndData) != crc) {
            fail("corrupt PNG: CRC mismatch in the chunk at offset {}", offset);
        }
        if (type == "IHDR") {
            chunks.header = data;
        } else if (type == "IDAT") {
            chunks.imageData.push_back(data);
        } else if (type == "PLTE") {
            chunks.palette = data;
        } else if (type == "tRNS") {
            chunks.transparency = data;
        } else if (type == "eXIf") {
            chunks.exif = data;
        } else if (type == "CgBI") {
            fail("Apple's CgBI variant of PNG is not supported");
        } else {
            chunks.metadata.addChunk(typeAndData, crc);
        }
    }
    return chunks;
}

void writePngChunk(const ByteSink& sink, std::string_view type, Bytes data) {
    sink(ByteWriter(std::endian::big).writeU32(data.size()).writeText(type).getBytes());
    if (!data.empty()) {
        sink(data);
    }
    sink(ByteWriter(std::endian::big).writeU32(computeCrc32(data, computeCrc32(asBytes(type)))).getBytes());
}

/// Returns the filtered scanlines of all passes. `context` has the image header.
Buffer inflatePngScanlines(const PngContext& context, std::span<const Bytes> imageData) {
    const std::size_t width = png_get_image_width(context.png, context.info);
    const std::size_t height = png_get_image_height(context.png, context.info);
    const bool interlaced = png_get_interlace_type(context.png, context.info) != PNG_INTERLACE_NONE;
    const std::size_t bitsPerPixel = std::size_t{png_get_channels(context.png, context.info)} *
                                     png_get_bit_depth(context.png, context.info);
    std::size_t size = 0;
    for (int pass = 0; pass < (interlaced ? PNG_INTERLACE_ADAM7_PASSES : 1); ++pass) {
        if (const std::size_t columnCount = interlaced ? PNG_PASS_COLS(width, pass) : width;
            columnCount > 0) {
            size += (1 + (columnCount * bitsPerPixel + 7) / 8) *
                    (interlaced ? PNG_PASS_ROWS(height, pass) : height);
        }
    }

    std::size_t streamSize = 0;
    for (const Bytes data : imageData) {
        streamSize += data.size();
    }
    Buffer concatenated(imageData.size() > 1 ? streamSize : 0);
    if (imageData.size() > 1) {
        prefaultPages(concatenated.getBytes());
        std::byte* end = concatenated.data();
        for (const Bytes data : imageData) {
            end = std::ranges::copy(data, end).out;
        }
    }
    if (size / maxDeflateRatio <= streamSize) {
        Buffer scanlines(size);
        prefaultPages(scanlines.getBytes());
        if (zlibDecompress(imageData.size() == 1 ? imageData.front() : concatenated.getBytes(),
                           scanlines.getBytes())) {
            return scanlines;
        }
    }
    fail("corrupt PNG: IDAT does not inflate to {}x{} pixels", width, height);
}

/// Pads the palette to 2^bitDepth entries, so that an index without an entry decodes as black.
void writePngPalette(const ByteSink& sink, const PngChunks& chunks, std::uint32_t bitDepth) {
    if (chunks.palette.empty()) {
        fail("corrupt PNG: the image is indexed but has no PLTE chunk");
    }
    const std::size_t entryCount = std::size_t{1} << bitDepth;
    std::string palette(asText(chunks.palette.first(chunks.palette.size() / 3 * 3)));
    palette.resize(3 * entryCount);
    writePngChunk(sink, "PLTE", asBytes(palette));
    writePngChunk(sink, "tRNS", asBytes(asText(chunks.transparency).substr(0, entryCount)));
}

/// Encodes row by row with libpng and zlib, in constant memory.
/// The data of the tEXt chunk that holds the mark.
ByteWriter serializePngSkyMark(const EncodeJob& job) {
    return ByteWriter().writeText(skyMarkKey).writeU8(0).writeText(job.skyMark);
}

void encodePngStreaming(const EncodeJob& job) {
    PngContext context(PngContext::Mode::write);
    struct Output {
        PngContext& context;
        const ByteSink& sink;
    } output{context, job.sink};
    const auto writeCallback = [](png_structp png, png_bytep data, std::size_t size) {
        const Output& target = *static_cast<Output*>(png_get_io_ptr(png));
        try {
            target.sink(std::as_bytes(std::span(data, size)));
            return;
        } catch (...) {
            target.context.callbackException = std::current_exception();
        }
        png_error(png, "");
    };
    RowConverter rows(job);
    const ByteWriter mark = serializePngSkyMark(job);
    context.invoke([&] {
        png_structp png = context.png;
        png_set_write_fn(png, &output, writeCallback, [](png_structp) {});
        png_set_IHDR(png, context.info, job.image.getWidth(), job.image.getHeight(),
                     job.format == PixelFormat::srgb16 ? 16 : 8,
                     job.opaque ? PNG_COLOR_TYPE_RGB : PNG_COLOR_TYPE_RGBA, PNG_INTERLACE_NONE,
                     PNG_COMPRESSION_TYPE_BASE, PNG_FILTER_TYPE_BASE);
        if (job.format == PixelFormat::linear8) {
            png_set_gAMA_fixed(png, context.info, PNG_GAMMA_LINEAR);
        }
        png_set_filter(png, PNG_FILTER_TYPE_BASE, PNG_FILTER_UP);
        png_set_compression_level(png, 1);
        png_set_compression_buffer_size(png, 1U << 16U);
        png_write_info(png, context.info);
        if (!job.skyMark.empty()) {
            png_write_chunk(png, asUint8(asBytes("tEXt").data()), asUint8(mark.getBytes().data()),
                            mark.size());
        }
        png_set_swap(png);
        if (job.opaque) {
            png_set_filler(png, 0, PNG_FILLER_AFTER);
        }
        for (std::uint32_t y = 0; y < job.image.getHeight(); ++y) {
            png_write_row(png, asUint8(rows[y]));
        }
        png_write_end(png, nullptr);
    });
}

/// Converts a row to PNG's sample layout: big-endian, and without alpha if the image is opaque.
void packPngRow(const EncodeJob& job, const std::byte* source, std::uint8_t* target) {
    const std::size_t width = job.image.getWidth();
    if (job.format != PixelFormat::srgb16) {
        packPixels(source, width, job.opaque ? bitmask_layouts::rgb8 : bitmask_layouts::rgba8,
                   reinterpret_cast<std::byte*>(target));
        return;
    }
    const std::size_t pixelSize = job.opaque ? 6 : 8;
    for (std::size_t x = 0; x < width; ++x) {
        for (std::size_t offset = 0; offset < pixelSize; ++offset) {
            target[pixelSize * x + offset] = asUint8(source)[8 * x + (offset ^ 1U)];
        }
    }
}

/// Returns all scanlines with the Up filter, which compresses as well as Paeth at deflate level 1.
Buffer filterPngScanlines(const EncodeJob& job) {
    const std::size_t width = job.image.getWidth();
    const std::size_t channelCount = job.opaque ? 3 : 4;
    const std::size_t rowSize = width * channelCount * bytesPerPixel(job.format) / 4;
    Buffer scanlines((1 + rowSize) * job.image.getHeight());
    parallelFor(job.image.getHeight(), 4 * getRowsPerTask(width), [&](std::size_t begin, std::size_t end) {
        RowConverter rows(job);
        std::vector<std::uint8_t> row(rowSize);
        std::vector<std::uint8_t> previousRow(rowSize);
        for (std::size_t y = begin > 0 ? begin - 1 : 0; y < end; ++y, row.swap(previousRow)) {
            packPngRow(job, rows[y], row.data());
            if (y >= begin) {
                std::uint8_t* scanline = asUint8(scanlines.data()) + y * (1 + rowSize);
                scanline[0] = PNG_FILTER_VALUE_UP;
                std::ranges::transform(row, previousRow, scanline + 1, std::minus<std::uint8_t>());
            }
        }
    });
    return scanlines;
}

}  // namespace

StoredImage decodePng(Bytes bytes, const Observer& /*observer*/) {
    const PngChunks chunks = parsePngChunks(bytes);
    constexpr std::size_t headerSize = 13;
    if (chunks.header.size() < headerSize || chunks.imageData.empty()) {
        fail("corrupt PNG: the IHDR or IDAT chunk is missing");
    }
    ByteReader header(chunks.header, std::endian::big);
    const Extent extent{header.readU32(), header.readU32()};
    const std::uint32_t bitDepth = header.readU8();
    const std::uint8_t colorType = header.readU8();
    checkImageSize(extent.width, extent.height);

    // libpng's progressive reader is fed an equivalent, uncompressed PNG.
    Image image;
    PngContext context(PngContext::Mode::read);
    const auto infoCallback = [](png_structp png, png_infop info) {
        png_set_expand(png);
        png_set_gray_to_rgb(png);
        png_set_add_alpha(png, 0xFFFF, PNG_FILLER_AFTER);
        png_set_swap(png);
        png_set_interlace_handling(png);
        png_read_update_info(png, info);
    };
    const auto rowCallback = [](png_structp png, png_bytep row, png_uint_32 y, int /*pass*/) {
        png_progressive_combine_row(
            png, asUint8(getRowPointer(*static_cast<Image*>(png_get_progressive_ptr(png)), y)), row);
    };
    context.invoke([&] {
        png_set_progressive_read_fn(context.png, &image, infoCallback, rowCallback, nullptr);
        png_set_crc_action(context.png, PNG_CRC_QUIET_USE, PNG_CRC_QUIET_USE);
        png_set_benign_errors(context.png, 1);
#ifdef PNG_IGNORE_ADLER32
        png_set_option(context.png, PNG_IGNORE_ADLER32, PNG_OPTION_ON);
#endif
    });
    const ByteSink feedLibpng = [&](Bytes data) {
        context.invoke([&] {
            png_process_data(context.png, context.info, const_cast<png_bytep>(asUint8(data.data())),
                             data.size());
        });
    };
    feedLibpng(asBytes(pngSignature));
    writePngChunk(feedLibpng, "IHDR", chunks.header.first(headerSize));
    if (colorType == PNG_COLOR_TYPE_PALETTE) {
        writePngPalette(feedLibpng, chunks, bitDepth);
    } else if (chunks.transparency.size() <= 6) {
        writePngChunk(feedLibpng, "tRNS", chunks.transparency);
    }

    const Buffer scanlines = inflatePngScanlines(context, chunks.imageData);
    image = Image(extent, bitDepth == 16 ? PixelFormat::srgb16 : PixelFormat::srgb8);
    prefaultPages(image.bytes());
    constexpr std::string_view zlibHeader = "\x78\x01";
    writePngChunk(feedLibpng, "IDAT", asBytes(zlibHeader));
    for (const Bytes block : scanlines.getBytes() | std::views::chunk(0xFFFF)) {
        writePngChunk(feedLibpng, "IDAT",
                      ByteWriter().writeU8(0).writeU16(block.size()).writeU16(~block.size()).getBytes());
        writePngChunk(feedLibpng, "IDAT", block);
    }
    const bool hasAlpha = (colorType & PNG_COLOR_MASK_ALPHA) != 0 || !chunks.transparency.empty();
    return {std::move(image),
            {.alpha = hasAlpha ? AlphaMode::straight : AlphaMode::absent},
            [metadata = chunks.metadata](ColorDescription& color) { metadata.readColor(color); },
            [metadata = chunks.metadata] {
                return ProjectionMetadata{.photoSphere = parsePhotoSphere(metadata.readXmpPackets()),
                                          .skyMark = metadata.readSkyMark()};
            },
            chunks.exif};
}

void encodePng(const EncodeJob& job) {
    // libdeflate cannot stream: it needs two more buffers of the size of the image.
    constexpr std::size_t maxBufferedSize = 128U << 20U;
    const auto [width, height] = job.image.getExtent();
    if (bytesPerPixel(job.format) * width * height > maxBufferedSize) {
        encodePngStreaming(job);
        return;
    }
    ByteWriter header(std::endian::big);
    header.writeU32(width).writeU32(height).writeU8(job.format == PixelFormat::srgb16 ? 16 : 8);
    header.writeU8(job.opaque ? PNG_COLOR_TYPE_RGB : PNG_COLOR_TYPE_RGBA).writeZeros(3);
    job.sink(asBytes(pngSignature));
    writePngChunk(job.sink, "IHDR", header.getBytes());
    if (job.format == PixelFormat::linear8) {
        writePngChunk(job.sink, "gAMA", ByteWriter(std::endian::big).writeU32(PNG_GAMMA_LINEAR).getBytes());
    }
    if (!job.skyMark.empty()) {
        writePngChunk(job.sink, "tEXt", serializePngSkyMark(job).getBytes());
    }
    const Buffer scanlines = filterPngScanlines(job);
    Buffer stream(getZlibCompressBound(scanlines.size()));
    const Bytes compressed = zlibCompress(scanlines.getBytes(), stream.getBytes());
    for (const Bytes block : compressed | std::views::chunk(1 << 20)) {
        writePngChunk(job.sink, "IDAT", block);
    }
    writePngChunk(job.sink, "IEND", {});
}

}  // namespace skylume
