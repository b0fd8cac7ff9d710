#include <webp/decode.h>
#include <webp/encode.h>

#include "base/memory.hpp"
#include "base/parallel.hpp"
#include "core/color/icc_profile.hpp"
#include "io/codecs/codecs.hpp"
#include "io/codecs/exif.hpp"
#include "io/codecs/integer_pixels.hpp"
#include "io/codecs/xmp.hpp"

namespace skylume {

namespace {

constexpr std::size_t riffHeaderSize = 12;
constexpr std::string_view webpSkyMarkChunk = "SKYL";

/// The data of the first chunk of `type` in `file`, or empty. Throws if that chunk is truncated.
Bytes findWebpChunk(Bytes file, std::string_view type) {
    ByteReader reader(file);
    for (std::uint64_t offset = riffHeaderSize; offset + 8 <= file.size();) {
        reader.seek(offset);
        const bool matches = asText(reader.readBytes(4)) == type;
        const std::uint32_t size = reader.readU32();
        if (matches) {
            return reader.readBytes(size);
        }
        offset += 8 + roundUp(size, 2);
    }
    return {};
}

/// Rewrites a simple lossless `file` in the extended format, which has room for an ICC profile and the mark.
void writeExtendedWebp(const EncodeJob& job, Bytes file) {
    constexpr std::uint32_t iccFlag = 0x20;
    constexpr std::uint32_t alphaFlag = 0x10;
    const std::string profile = job.format == PixelFormat::linear8 ? makeLinearIccProfile() : "";
    const std::uint64_t packedSize = (job.image.getWidth() - 1) | std::uint64_t{job.image.getHeight() - 1}
                                                                      << 24U;
    ByteWriter chunks;
    chunks.writeText("VP8X").writeU32(10).writeU32((profile.empty() ? 0 : iccFlag) |
                                                   (job.opaque ? 0 : alphaFlag));
    chunks.writeU32(packedSize).writeU16(packedSize >> 32U);
    const auto writeChunk = [](ByteWriter& writer, std::string_view type, std::string_view data) {
        if (!data.empty()) {
            writer.writeText(type).writeU32(data.size()).writeText(data).padToAlignment(2);
        }
    };
    writeChunk(chunks, "ICCP", profile);
    ByteWriter trailer;
    writeChunk(trailer, webpSkyMarkChunk, job.skyMark);
    job.sink(ByteWriter()
                 .writeText("RIFF")
                 .writeU32(file.size() - 8 + chunks.size() + trailer.size())
                 .writeText("WEBP")
                 .getBytes());
    job.sink(chunks.getBytes());
    job.sink(file.subspan(riffHeaderSize));
    job.sink(trailer.getBytes());
}

}  // namespace

StoredImage decodeWebp(Bytes bytes, const Observer& /*observer*/) {
    ByteReader reader(bytes);
    reader.seek(4);
    const std::uint32_t size = reader.readU32();
    if (!asText(reader.getRemainingBytes()).starts_with("WEBP") && reader.getRemainingSize() >= 4) {
        fail("this is a RIFF file, but its form type is not WEBP");
    }
    reader.readBytes(size);
    const Bytes file = bytes.first(reader.getPosition());

    WebPBitstreamFeatures features{};
    if (WebPGetFeatures(asUint8(bytes.data()), bytes.size(), &features) != VP8_STATUS_OK) {
        fail("corrupt WebP header");
    }
    if (features.has_animation != 0) {
        fail("animated WebP is not supported");
    }
    Image image({static_cast<std::uint32_t>(features.width), static_cast<std::uint32_t>(features.height)},
                PixelFormat::srgb8);
    WebPDecoderConfig config{};
    config.options.use_threads = getThreadCount() > 1 ? 1 : 0;
    config.output.colorspace = MODE_RGBA;
    config.output.is_external_memory = 1;
    config.output.u.RGBA = {asUint8(image.bytes().data()), 4 * features.width, image.bytes().size()};
    const VP8StatusCode status = WebPDecode(asUint8(bytes.data()), bytes.size(), &config);
    if (status == VP8_STATUS_OUT_OF_MEMORY) {
        failOutOfMemory("to decode the WebP");
    }
    if (status != VP8_STATUS_OK) {
        fail("corrupt WebP data (libwebp status {})", static_cast<int>(status));
    }
    Bytes exif = findWebpChunk(file, "EXIF");
    exif = exif.subspan(asText(exif).starts_with(exifIdentifier) ? exifIdentifier.size() : 0);
    const auto readColor = [file, exif](ColorDescription& color) {
        color.iccProfile = asText(findWebpChunk(file, "ICCP"));
        if (color.iccProfile.empty()) {
            readExifColorSpace(exif, color);
        }
    };
    const auto readProjection = [file] {
        return ProjectionMetadata{
            .photoSphere = parsePhotoSphere(std::array{std::string(asText(findWebpChunk(file, "XMP ")))}),
            .skyMark = std::string(asText(findWebpChunk(file, webpSkyMarkChunk)))};
    };
    const AlphaMode alpha = features.has_alpha != 0 ? AlphaMode::straight : AlphaMode::absent;
    return {std::move(image), {.alpha = alpha}, readColor, readProjection, exif};
}

void encodeWebp(const EncodeJob& job) {
    const std::uint32_t width = job.image.getWidth();
    WebPConfig config{};
    WebPPicture input{};
    if (WebPConfigInit(&config) == 0 || WebPConfigLosslessPreset(&config, 0) == 0 ||
        WebPPictureInit(&input) == 0) {
        fail("libwebp does not match the version of its headers");
    }
    config.exact = 1;  // Preserves the color of transparent pixels.
    WebPMemoryWriter output{};
    WebPMemoryWriterInit(&output);
    const std::unique_ptr<WebPMemoryWriter, decltype(&WebPMemoryWriterClear)> outputGuard(
        &output, WebPMemoryWriterClear);
    const std::unique_ptr<WebPPicture, decltype(&WebPPictureFree)> inputGuard(&input, WebPPictureFree);
    input.use_argb = 1;
    input.width = static_cast<int>(width);
    input.height = static_cast<int>(job.image.getHeight());
    input.writer = WebPMemoryWrite;
    input.custom_ptr = &output;
    if (WebPPictureAlloc(&input) == 0) {
        failOutOfMemory("to encode the WebP");
    }
    parallelFor(job.image.getHeight(), getRowsPerTask(width), [&](std::size_t begin, std::size_t end) {
        RowConverter rows(job);
        for (std::size_t y = begin; y < end; ++y) {
            packPixels(rows[y], width, bitmask_layouts::bgra8,
                       reinterpret_cast<std::byte*>(input.argb + y * input.argb_stride));
        }
    });
    // The size and the configuration are valid, so only an allocation can fail.
    if (WebPEncode(&config, &input) == 0) {
        failOutOfMemory("to encode the WebP");
    }
    const Bytes file = std::as_bytes(std::span(output.mem, output.size));
    if (job.format == PixelFormat::linear8 || !job.skyMark.empty()) {
        writeExtendedWebp(job, file);
    } else {
        job.sink(file);
    }
}

}  // namespace skylume
