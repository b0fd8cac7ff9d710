#include <ImfChannelList.h>
#include <ImfHeader.h>
#include <ImfStdIO.h>
#include <ImfStringAttribute.h>
#include <tbb/enumerable_thread_specific.h>

#include <algorithm>
#include <vector>

#include "base/parallel.hpp"
#include "core/color/alpha.hpp"
#include "io/codecs/codecs.hpp"
#include "io/codecs/deflate.hpp"
#include "io/codecs/planar.hpp"

// Writes scanline files with ZIP compression. OpenEXR's writer needs its global thread pool, and zlib is
// slower.
namespace skylume {

namespace {

constexpr std::size_t exrChunkRowCount = 16;

ByteWriter serializeExrHeader(const EncodeJob& job) {
    Imf::Header header(static_cast<int>(job.image.getWidth()), static_cast<int>(job.image.getHeight()));
    header.compression() = Imf::ZIP_COMPRESSION;
    for (const char name : std::string_view(job.opaque ? "RGB" : "RGBA")) {
        header.channels().insert(std::string{name},
                                 Imf::Channel(job.format == PixelFormat::rgba16f ? Imf::HALF : Imf::FLOAT));
    }
    if (!job.skyMark.empty()) {
        header.insert(std::string(skyMarkKey), Imf::StringAttribute(std::string(job.skyMark)));
    }
    Imf::StdOSStream attributes;
    header.writeTo(attributes);
    constexpr std::uint32_t version = 2;
    return ByteWriter().writeText(exrSignature).writeU32(version).writeText(attributes.str());
}

/// Per-thread buffers, reused between chunks to avoid page faults.
struct ExrScratch {
    Buffer planes, deltas, stream;
};

/// The uncompressed chunk: for each row, one plane per channel in alphabetical order (A, B, G, R).
Bytes deinterleaveExrRows(const EncodeJob& job, std::size_t begin, std::size_t end, Buffer& scratch) {
    const std::size_t sampleSize = bytesPerPixel(job.format) / 4;
    const std::size_t planeSize = job.image.getWidth() * sampleSize;
    const std::size_t rowSize = (job.opaque ? 3 : 4) * planeSize;
    RowConverter rows(job);
    const std::span planes = reserveScratch(scratch, (end - begin) * rowSize);
    Buffer discardedAlpha(planeSize);
    std::vector<Rgba> pixels(job.opaque ? 0 : job.image.getWidth());
    Buffer premultiplied(pixels.size() * 4 * sampleSize);
    for (std::size_t y = begin; y < end; ++y) {
        const std::byte* source = rows[y];
        if (!job.opaque) {
            decodePixels(job.format, source, pixels);
            premultiplyAlpha(pixels);
            encodePixels(job.format, pixels, premultiplied.data());
            source = premultiplied.data();
        }
        std::byte* row = planes.data() + (y - begin) * rowSize;
        std::byte* blue = job.opaque ? row : row + planeSize;
        deinterleavePlanes(
            source, sampleSize, job.image.getWidth(),
            {blue + 2 * planeSize, blue + planeSize, blue, job.opaque ? discardedAlpha.data() : row});
    }
    return planes;
}

Buffer encodeExrChunk(const EncodeJob& job, std::size_t begin, std::size_t end, ExrScratch& scratch) {
    const Bytes planes = deinterleaveExrRows(job, begin, end, scratch.planes);
    const std::span deltas = reserveScratch(scratch.deltas, planes.size());
    applyExrPredictor(planes, deltas.data());

    // A chunk that does not shrink is stored uncompressed.
    const Bytes stream = zlibCompress(deltas, reserveScratch(scratch.stream, planes.size() - 1));
    return ByteSource(stream.empty() ? planes : stream).copyToBuffer();
}

/// Whether alpha is 0 in every cell of `image` but the background cells of a cross.
bool hasOnlyZeroAlpha(const ImageGridView& image) {
    const auto cells = image.getCells();
    const std::uint32_t cellHeight = std::ranges::max(cells, {}, &Image::height)->height();
    return std::ranges::all_of(
        cells, [&](const Image* cell) { return cell->height() < cellHeight || isTransparent(*cell); });
}

}  // namespace

void encodeExr(const EncodeJob& requestedJob) {
    // An alpha of 0 everywhere is an unused channel. Premultiplying by it would erase the image.
    EncodeJob job = requestedJob;
    job.opaque = job.opaque || hasOnlyZeroAlpha(job.image);
    ByteWriter header = serializeExrHeader(job);
    const std::size_t offsetTableSize =
        8 * roundUp(job.image.getHeight(), exrChunkRowCount) / exrChunkRowCount;
    job.sink(ByteWriter(header).writeZeros(offsetTableSize).getBytes());
    std::uint64_t offset = header.size() + offsetTableSize;
    std::size_t chunkY = 0;
    const auto writeChunk = [&](Bytes chunk) {
        job.sink(ByteWriter().writeU32(chunkY).writeU32(chunk.size()).getBytes());
        job.sink(chunk);
        header.writeU64(offset);
        offset += 8 + chunk.size();
        chunkY += exrChunkRowCount;
    };
    tbb::enumerable_thread_specific<ExrScratch> threadScratch;
    const auto encodeChunk = [&](std::size_t begin, std::size_t end) {
        return encodeExrChunk(job, begin, end, threadScratch.local());
    };
    parallelInOrder(job.image.getHeight(), exrChunkRowCount, encodeChunk, writeChunk);
    job.rewind();
    job.sink(header.getBytes());
}

}  // namespace skylume
