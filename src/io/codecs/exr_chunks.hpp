#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "io/files/byte_source.hpp"
#include "skylume/image.hpp"

// Decodes uncompressed, ZIP and ZIPS chunks with libdeflate, at least twice as fast as OpenEXR 3.1.
namespace skylume {

struct ExrChunkTable {
    ByteSource file;
    bool zipCompressed = false;
    Extent extent;
    /// The size in pixels of a tile or scanline block.
    Extent chunkExtent;
    bool tiled = false;
    /// The minimum y of the data window.
    std::int64_t minY = 0;
    /// The sample size of each channel, in file order.
    std::vector<std::size_t> sampleSizes;
    /// The channel indices of R, G, B and optionally A. All have the same sample size.
    std::array<std::optional<std::size_t>, 4> rgbaChannels;
    std::vector<std::uint64_t> offsets;

    [[nodiscard]] std::size_t getColumnCount() const {
        return (extent.width + std::size_t{chunkExtent.width} - 1) / chunkExtent.width;
    }
    [[nodiscard]] std::size_t getRowCount() const {
        return (extent.height + std::size_t{chunkExtent.height} - 1) / chunkExtent.height;
    }

    /// Fills `band` with the rows starting at `firstRow`.
    void readRows(std::uint32_t firstRow, Image& band) const;
};

}  // namespace skylume
