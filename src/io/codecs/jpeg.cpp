#include <algorithm>
#include <array>
#include <bit>
#include <csetjmp>
#include <cstdio>
#include <vector>

// clang-format off
#include <jpeglib.h>
#include <jerror.h>
// clang-format on

#include "base/memory.hpp"
#include "base/parallel.hpp"
#include "core/color/icc_profile.hpp"
#include "io/codecs/codecs.hpp"
#include "io/codecs/integer_pixels.hpp"
#include "io/codecs/jpeg_metadata.hpp"
#include "io/codecs/xmp.hpp"

namespace skylume {

namespace {

/// Owns a libjpeg object and converts its errors to exceptions.
template <typename Info>
class JpegContext {
public:
    JpegContext() {
        info.err = jpeg_std_error(&errors_);
        info.client_data = this;
        errors_.error_exit = handleError;
        errors_.emit_message = [](j_common_ptr common, int level) {
            if (level < 0 && !isBenignWarning(common)) {
                handleError(common);
            }
        };
    }
    JpegContext(const JpegContext&) = delete;
    JpegContext& operator=(const JpegContext&) = delete;
    ~JpegContext() { jpeg_destroy(reinterpret_cast<j_common_ptr>(&info)); }

    /// libjpeg reports errors by longjmp, so `calls` must not hold an object that has a destructor.
    template <typename Calls>
    void invoke(Calls calls) {
        if (setjmp(jumpBuffer_) != 0) {
            throwError();
        }
        calls();
    }

    Info info{};

private:
    static void handleError(j_common_ptr common) {
        std::longjmp(static_cast<JpegContext*>(common->client_data)->jumpBuffer_, 1);
    }

    // libjpeg only warns about missing data, and fills it with gray. Accept the warnings that imply no data
    // loss.
    static bool isBenignWarning(j_common_ptr common) {
        const int code = common->err->msg_code;
        if (code != JWRN_EXTRANEOUS_DATA) {
            return code == JWRN_JFIF_MAJOR || code == JWRN_ADOBE_XFORM || code == JWRN_NOT_SEQUENTIAL;
        }
        // Cameras pad a scan with up to 8 bytes or with zeros. Anything else means the decoder
        // desynchronized.
        const auto* decoder = reinterpret_cast<j_decompress_ptr>(common);

        return decoder->input_scan_number == 0 || common->err->msg_parm.i[0] <= 8 ||
               loadUnaligned<std::uint32_t>(decoder->src->next_input_byte - 4) == 0;
    }

    [[noreturn]] void throwError() {
        if (errors_.msg_code == JWRN_JPEG_EOF) {
            fail("truncated file: the JPEG ends before its EOI marker");
        }
        if (errors_.msg_code == JERR_OUT_OF_MEMORY) {
            failOutOfMemory("for libjpeg");
        }
        std::array<char, JMSG_LENGTH_MAX> message{};
        errors_.format_message(reinterpret_cast<j_common_ptr>(&info), message.data());
        fail("corrupt or unsupported JPEG: {}", message.data());
    }

    jpeg_error_mgr errors_{};
    std::jmp_buf jumpBuffer_{};
};

class JpegReader {
public:
    explicit JpegReader(Bytes bytes) {
        context_.invoke([&] {
            jpeg_create_decompress(&info_);
            jpeg_mem_src(&info_, asUint8(bytes.data()), static_cast<unsigned long>(bytes.size()));
            jpeg_read_header(&info_, TRUE);
        });
    }

    [[nodiscard]] Extent getExtent() const { return {info_.image_width, info_.image_height}; }
    [[nodiscard]] bool isCmyk() const { return info_.num_components == 4; }

    [[nodiscard]] bool hasSingleScan() const { return jpeg_has_multiple_scans(&info_) == FALSE; }

    void readRows(Image& image, std::uint32_t begin, std::uint32_t end) {
        info_.out_color_space = isCmyk() ? JCS_CMYK : JCS_EXT_RGBA;
        context_.invoke([&] {
            jpeg_start_decompress(&info_);
            jpeg_skip_scanlines(&info_, begin);
            while (info_.output_scanline < end) {
                JSAMPROW row = asUint8(getRowPointer(image, info_.output_scanline));
                jpeg_read_scanlines(&info_, &row, 1);
            }
            if (end == image.height()) {
                jpeg_finish_decompress(&info_);
            }
        });
    }

private:
    JpegContext<jpeg_decompress_struct> context_;
    jpeg_decompress_struct& info_ = context_.info;
};

/// The first row of each thread's band, followed by the height. A thread must entropy-decode all preceding
/// rows, at about half their full cost, so the load is balanced if each band is half as tall as the previous
/// one.
std::vector<std::uint32_t> computeJpegBandStarts(Extent extent, bool singleScan) {
    const bool useMultipleThreads =
        singleScan && std::uint64_t{extent.width} * extent.height > 1U << 22U && extent.height >= 512;
    const std::uint32_t weightLimit =
        1U << (useMultipleThreads ? std::min<std::size_t>(getThreadCount(), 3) : 1);
    std::vector<std::uint32_t> starts;
    for (std::uint32_t weight = weightLimit; weight > 1; weight /= 2) {
        starts.push_back(extent.height * (weightLimit - weight) / (weightLimit - 1) / 32 * 32);
    }
    starts.push_back(extent.height);
    return starts;
}

/// Restart markers are numbered modulo 8, so bands of 8 MCU rows can be encoded separately and concatenated.
constexpr std::size_t jpegBandRows = 8 * DCTSIZE;

/// Sets the height in the SOF0 segment. Returns the offset of the end of the SOS segment.
std::size_t patchJpegHeader(std::span<std::byte> file, std::uint32_t height) {
    ByteReader reader(file, std::endian::big);
    reader.seek(2);
    for (std::uint16_t marker = 0; marker != 0xFFDA;) {
        marker = reader.readU16();
        const std::uint16_t length = reader.readU16();
        if (marker == 0xFFC0) {
            storeUnaligned(&file[reader.getPosition() + 1],
                           std::byteswap(static_cast<std::uint16_t>(height)));
        }
        reader.readBytes(length - 2);
    }
    return reader.getPosition();
}

Buffer encodeJpegBand(const EncodeJob& job, std::size_t begin, std::size_t end) {
    RowConverter rows(job);
    const std::string profile =
        begin == 0 && job.format == PixelFormat::linear8 ? makeLinearIccProfile() : "";
    // TurboJPEG's worst-case size (tjBufSize), so libjpeg never reallocates the buffer.
    Buffer band(roundUp(job.image.getWidth(), 8) * roundUp(end - begin, 8) * 6 + 2048 + profile.size() +
                job.skyMark.size());
    std::uint8_t* start = asUint8(band.data());
    auto size = static_cast<unsigned long>(band.size());
    JpegContext<jpeg_compress_struct> context;
    jpeg_compress_struct& info = context.info;
    context.invoke([&] {
        jpeg_create_compress(&info);
        jpeg_mem_dest(&info, &start, &size);
        info.image_width = job.image.getWidth();
        info.image_height = static_cast<JDIMENSION>(end - begin);
        info.input_components = 4;
        info.in_color_space = JCS_EXT_RGBX;
        jpeg_set_defaults(&info);
        jpeg_set_quality(&info, job.options.jpegQuality, TRUE);
        // 4:4:4, because subsampled chroma would bleed across the face borders of a cross layout.
        info.comp_info[0].h_samp_factor = info.comp_info[0].v_samp_factor = 1;
        info.restart_in_rows = 1;
        jpeg_start_compress(&info, TRUE);
        if (!job.skyMark.empty()) {
            jpeg_write_marker(&info, JPEG_COM, asUint8(asBytes(job.skyMark).data()),
                              static_cast<unsigned>(job.skyMark.size()));
        }
        if (!profile.empty()) {
            jpeg_write_icc_profile(&info, asUint8(asBytes(profile).data()),
                                   static_cast<unsigned>(profile.size()));
        }
        for (std::size_t y = begin; y < end; ++y) {
            auto* row = const_cast<JSAMPROW>(asUint8(rows[y]));
            jpeg_write_scanlines(&info, &row, 1);
        }
        jpeg_finish_compress(&info);
    });
    if (end < job.image.getHeight()) {
        start[size - 1] = JPEG_RST0 + 7;
    }
    const std::size_t headerSize = patchJpegHeader(band.getBytes(), job.image.getHeight());
    if (begin > 0) {
        size -= static_cast<unsigned long>(headerSize);
        std::memmove(start, start + headerSize, size);
    }
    band.truncate(size);
    return band;
}

}  // namespace

StoredImage decodeJpeg(Bytes bytes, const Observer& /*observer*/) {
    const JpegReader reader(bytes);
    checkImageSize(reader.getExtent().width, reader.getExtent().height);
    // An 8x8 block takes at least one bit.
    checkSparseImageSize(reader.getExtent(), std::uint64_t{bytes.size()} * 8 * DCTSIZE2);
    Image image(reader.getExtent(), PixelFormat::srgb8);
    const std::vector<std::uint32_t> starts = computeJpegBandStarts(image.extent(), reader.hasSingleScan());
    parallelFor(starts.size() - 1, 1, [&](std::size_t band, std::size_t) {
        JpegReader(bytes).readRows(image, starts[band], starts[band + 1]);
    });
    const JpegSegments segments = parseJpegSegments(bytes);
    return {std::move(image),
            {.isCmyk = reader.isCmyk(), .alpha = AlphaMode::absent},
            [segments](ColorDescription& color) { readJpegColor(segments, color); },
            [packets = segments.xmpPackets, mark = segments.skyMark] {
                return ProjectionMetadata{.photoSphere = parsePhotoSphere(packets),
                                          .skyMark = std::string(mark)};
            },
            segments.exif};
}

void encodeJpeg(const EncodeJob& job) {
    if (job.options.jpegQuality < 1 || job.options.jpegQuality > 100) {
        fail("JPEG quality {} is outside the range 1 to 100", job.options.jpegQuality);
    }
    parallelInOrder(
        job.image.getHeight(), jpegBandRows,
        [&](std::size_t begin, std::size_t end) { return encodeJpegBand(job, begin, end); }, job.sink);
}

}  // namespace skylume
