#pragma once

#include <vector>

#include "io/containers/bc/bc6h_encoder.hpp"
#include "io/containers/texel_format.hpp"

namespace skylume::test {

struct Bc6hEncoding {
    std::vector<std::byte> blocks;
    Bc6hErrorStats error;

    explicit Bc6hEncoding(const Image& image)
        : error(encodeBc6h(
              image, [this](Bytes chunk) { blocks.insert(blocks.end(), chunk.begin(), chunk.end()); })) {}
};

/// `dxgi` is 95 for unsigned BC6H.
inline Image decodeBlocks(Bytes blocks, Extent extent, std::uint32_t dxgi = 95) {
    const TexelFormat& format = findTexelFormat(&FormatCodes::dxgi, dxgi);
    return format.decodeSurface(ByteSource(blocks), extent, format.getRowBytes(extent));
}

}  // namespace skylume::test
