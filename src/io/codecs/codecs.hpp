#pragma once

#include "core/color/color_description.hpp"
#include "core/image/image_grid_view.hpp"
#include "core/image/pixel_format.hpp"
#include "core/image/streamed_image.hpp"
#include "io/files/byte_source.hpp"
#include "io/files/byte_stream.hpp"
#include "skylume/image_io.hpp"

// Errors and notes from a codec omit the file name, which image_io.cpp prepends.
namespace skylume {

/// A decoder's result: the pixel values as stored, and what the file states about them. It may point into the
/// decoder's input.
struct StoredImage {
    Image pixels;
    ColorDescription color;
    /// Completes `color`. Metadata is parsed on demand, so that a fault in it fails only a caller that needs
    /// it.
    std::function<void(ColorDescription& color)> readColor = [](ColorDescription&) {};
    std::function<ProjectionMetadata()> readProjection = [] { return ProjectionMetadata(); };
    Bytes exif;
};

struct EncodeJob {
    const ImageGridView& image;
    /// The pixel format to write. The codec must support it, and must tag linear8 as linear.
    PixelFormat format;
    bool opaque;
    const ImageWriteOptions& options;
    const ByteSink& sink;
    /// Seeks `sink` back to offset 0.
    const std::function<void()>& rewind;
    /// Unless it is empty, stored where other readers skip it. BMP has no such field.
    std::string_view skyMark;
};

/// Returns the rows of `job.image`, converted to `job.format`.
class RowConverter {
public:
    explicit RowConverter(const EncodeJob& job)
        : job_(job), scratch_(job.image.getWidth() * bytesPerPixel(job.format)) {}

    /// The pointer is valid until the next call.
    const std::byte* operator[](std::size_t y) { return job_.image.getRow(y, job_.format, scratch_.data()); }

private:
    const EncodeJob& job_;
    Buffer scratch_;
};

[[nodiscard]] StoredImage decodeBmp(Bytes bytes, const Observer& observer);
[[nodiscard]] StoredImage decodeExr(const ByteSource& file, const Observer& observer);
[[nodiscard]] StoredImage decodeJpeg(Bytes bytes, const Observer& observer);
[[nodiscard]] StoredImage decodePng(Bytes bytes, const Observer& observer);
[[nodiscard]] StoredImage decodeRadiance(const ByteSource& file, const Observer& observer);
[[nodiscard]] StoredImage decodeTga(Bytes bytes, const Observer& observer);
[[nodiscard]] StoredImage decodeWebp(Bytes bytes, const Observer& observer);

[[nodiscard]] std::optional<StreamedImage> openStreamedExr(const ByteSource& file, const Observer& observer);

void encodeBmp(const EncodeJob& job);
void encodeExr(const EncodeJob& job);
void encodeJpeg(const EncodeJob& job);
void encodePng(const EncodeJob& job);
void encodeRadiance(const EncodeJob& job);
void encodeTga(const EncodeJob& job);
void encodeWebp(const EncodeJob& job);

/// Guards formats that can omit pixels against decompression bombs: throws if `declaredExtent` exceeds both
/// limits::sparseImagePixels and limits::sparseImageRatio times `maxStoredPixels`.
void checkSparseImageSize(Extent declaredExtent, std::uint64_t maxStoredPixels);

/// TGA has no signature, so this checks that the header fields are consistent.
[[nodiscard]] bool hasTgaHeader(Bytes bytes);

inline constexpr std::string_view pngSignature = "\x89PNG\r\n\x1A\n";
inline constexpr std::string_view exrSignature = "\x76\x2F\x31\x01";

}  // namespace skylume
