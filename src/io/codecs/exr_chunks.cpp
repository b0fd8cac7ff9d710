#include "io/codecs/exr_chunks.hpp"

#include <algorithm>
#include <atomic>
#include <numeric>

#include "base/parallel.hpp"
#include "io/codecs/codecs.hpp"
#include "io/codecs/deflate.hpp"
#include "io/codecs/planar.hpp"

namespace skylume {

namespace {

/// Per-thread decoder state.
class ExrChunkReader {
public:
    ExrChunkReader(const ExrChunkTable& chunks, std::uint32_t firstRow, Image& band)
        : chunks_(chunks), firstRow_(firstRow), band_(band), sampleSize_(bytesPerPixel(band.format()) / 4) {
        std::partial_sum(chunks.sampleSizes.begin(), chunks.sampleSizes.end(),
                         std::back_inserter(channelOffsets_));
        // The alpha plane of an opaque image: 1.0 as two halves or one float.
        opaqueAlpha_.assign(std::min(chunks.chunkExtent.width, band.width()),
                            sampleSize_ == 2 ? 0x3C003C00 : 0x3F800000);
    }

    void readChunk(std::size_t index) {
        const std::size_t left = index % chunks_.getColumnCount() * chunks_.chunkExtent.width;
        const std::size_t top = index / chunks_.getColumnCount() * chunks_.chunkExtent.height;
        const Extent extent{
            std::min(chunks_.chunkExtent.width, static_cast<std::uint32_t>(chunks_.extent.width - left)),
            std::min(chunks_.chunkExtent.height, static_cast<std::uint32_t>(chunks_.extent.height - top))};
        const std::size_t size = channelOffsets_.back() * extent.width * extent.height;
        const ByteSource stored = locateChunkData(index);
        if (stored.size() > size || (stored.size() < size && !chunks_.zipCompressed) ||
            size / maxDeflateRatio > stored.size()) {
            fail("corrupt EXR: chunk {} has {} bytes for {} bytes of pixels", index, stored.size(), size);
        }
        // A chunk that does not shrink is stored uncompressed.
        const Bytes data = stored.readBytes(compressed_);
        const std::byte* samples = data.size() == size ? data.data() : decompressChunk(data, size);
        const std::size_t end = std::min(top + extent.height, std::size_t{firstRow_} + band_.height());
        for (std::size_t y = std::max<std::size_t>(top, firstRow_); y < end; ++y) {
            const auto getPlane = [&](std::optional<std::size_t> channel) {
                const std::byte* row = samples + (y - top) * extent.width * channelOffsets_.back();
                return channel ? row + extent.width * channelOffsets_[*channel]
                               : reinterpret_cast<const std::byte*>(opaqueAlpha_.data());
            };
            std::array<const std::byte*, 4> planes{};
            std::ranges::transform(chunks_.rgbaChannels, planes.begin(), getPlane);
            interleavePlanes(planes, sampleSize_, extent.width,
                             getRowPointer(band_, y - firstRow_) + 4 * sampleSize_ * left);
        }
    }

private:
    /// Validates the chunk header (coordinates, then data size) and returns the data.
    ByteSource locateChunkData(std::size_t index) {
        ByteWriter expected;
        if (chunks_.tiled) {
            const std::size_t columnCount = chunks_.getColumnCount();
            expected.writeU32(index % columnCount).writeU32(index / columnCount).writeZeros(8);
        } else {
            expected.writeU32(chunks_.minY + index * chunks_.chunkExtent.height);
        }
        ByteSource remaining = chunks_.file.sliceFrom(chunks_.offsets[index]);
        ByteReader chunkHeader(remaining.takePrefix(expected.size() + 4).readBytes(compressed_));
        if (asText(chunkHeader.readBytes(expected.size())) != asText(expected.getBytes())) {
            fail("corrupt EXR: the coordinates of chunk {} do not match the offset table", index);
        }
        return remaining.takePrefix(chunkHeader.readU32());
    }

    const std::byte* decompressChunk(Bytes compressed, std::size_t uncompressedSize) {
        const std::span uncompressed = reserveScratch(uncompressed_, uncompressedSize);
        const std::span deltas = reserveScratch(deltas_, uncompressedSize);
        if (!zlibDecompress(compressed, deltas)) {
            fail("corrupt EXR: a ZIP chunk does not inflate to {} bytes", deltas.size());
        }
        undoExrPredictor(deltas, uncompressed.data());
        return uncompressed.data();
    }

    const ExrChunkTable& chunks_;
    std::uint32_t firstRow_;
    Image& band_;
    std::size_t sampleSize_;
    /// Prefix sums of the sample sizes. The last element is the size of a pixel.
    std::vector<std::size_t> channelOffsets_{0};
    std::vector<std::uint32_t> opaqueAlpha_;
    Buffer compressed_, deltas_, uncompressed_;
};

}  // namespace

void ExrChunkTable::readRows(std::uint32_t firstRow, Image& band) const {
    const std::size_t first = firstRow / chunkExtent.height * getColumnCount();
    const std::size_t count =
        ((firstRow + band.height() - 1) / chunkExtent.height + 1) * getColumnCount() - first;
    // Batches of several megabytes, so that threads rarely contend for the same page fault.
    const std::size_t batchPixelCount =
        std::min<std::size_t>(1U << 19U, std::size_t{band.width()} * band.height() / 8);
    const std::size_t batchSize =
        std::max<std::size_t>(1, batchPixelCount / chunkExtent.width / chunkExtent.height);
    std::atomic<std::size_t> nextIndex = 0;
    parallelFor(std::min(count, getThreadCount()), 1, [&](std::size_t, std::size_t) {
        ExrChunkReader reader(*this, firstRow, band);
        for (std::size_t start = 0; (start = nextIndex.fetch_add(batchSize)) < count;) {
            // Reverse order, so that a truncated file fails immediately.
            for (std::size_t index = start; index < std::min(start + batchSize, count); ++index) {
                try {
                    reader.readChunk(first + count - 1 - index);
                } catch (...) {
                    nextIndex = count;
                    throw;
                }
            }
        }
    });
}

}  // namespace skylume
