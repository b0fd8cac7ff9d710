#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "core/color/color_description.hpp"
#include "core/image/pixel_order.hpp"
#include "io/containers/bc/bc6h_encoder.hpp"
#include "io/containers/texel_format.hpp"
#include "io/containers/texture_container.hpp"
#include "io/files/byte_stream.hpp"

// The interface between the DDS, KTX1 and KTX2 codecs and the code that converts their texels. Error messages
// omit the file name; the caller adds it.
namespace skylume {

inline constexpr std::string_view ddsSignature = "DDS ";
inline constexpr std::string_view ktx1Signature = "\xABKTX 11\xBB\r\n\x1A\n";
inline constexpr std::string_view ktx2Signature = "\xABKTX 20\xBB\r\n\x1A\n";

struct TextureDimensions {
    Extent extent;
    std::uint32_t levelCount = 1;
    /// 6 or 1.
    std::uint32_t faceCount = 1;
    std::uint32_t layerCount = 1;

    [[nodiscard]] Extent getLevelExtent(std::uint32_t level) const {
        return {std::max(extent.width >> level, 1U), std::max(extent.height >> level, 1U)};
    }
    /// Throws Error if the dimensions are inconsistent or exceed the limits, so that derived sizes cannot
    /// overflow.
    void validate() const;
};

struct EncodedSurface {
    ByteSource bytes;
    std::size_t stride = 0;
};

/// A parsed file whose texels are not decoded yet.
struct ParsedTexture {
    std::string_view containerName;
    TexelFormat format;
    TextureDimensions dimensions;
    /// Indexed by [level][layer * faceCount + face].
    std::vector<std::vector<EncodedSurface>> levels;
    PixelOrder pixelOrder;
    /// The source of red, green, blue and alpha, each one of "rgba01". Empty if the file states none.
    std::string swizzle;
    /// The layers are an animation, so six of them are not a cubemap.
    bool layersAreFrames = false;
    ColorDescription color;
    SkyMetadata skyMetadata;
    /// Decompressed or byte-swapped data that surfaces reference instead of the file.
    std::vector<Buffer> ownedBuffers;

    [[nodiscard]] std::uint64_t getUnpaddedSurfaceBytes(std::uint32_t level) const {
        return format.getRowBytes(dimensions.getLevelExtent(level)) *
               format.getRowCount(dimensions.getLevelExtent(level));
    }
    /// Moves `buffer` to `ownedBuffers` and returns a view of it.
    ByteSource adoptBuffer(Buffer buffer) {
        return ByteSource(ownedBuffers.emplace_back(std::move(buffer)).getBytes());
    }
    /// Consumes the next surface of `level` from `data`. Rows are padded to `rowAlignment` bytes.
    void readSurface(ByteSource& data, std::uint32_t level, std::size_t rowAlignment = 1);
};

/// Throws Error, naming the missing faces, unless bits 0 to 5 of `faceMask` are all set.
void requireAllFaces(std::uint32_t faceMask);

[[nodiscard]] ParsedTexture parseDds(const ByteSource& file);
[[nodiscard]] ParsedTexture parseKtx1(const ByteSource& file);
[[nodiscard]] ParsedTexture parseKtx2(const ByteSource& file);

/// The source images and settings for writing one container file.
struct TextureWriteJob {
    TextureDimensions dimensions;
    /// Indexed by level * faceCount + face.
    std::vector<const Image*> images;
    /// The stored format; rgba16f for BC6H.
    PixelFormat format = PixelFormat::rgba16f;
    const TextureWriteOptions& options;
    /// Parallel to `images`: what the BC6H error is measured against. Null for the image itself.
    std::vector<const Image*> referenceImages;
    Bc6hErrorStats bc6hError;

    /// The text of the mark in `options`, and of whether the texels are linear8.
    [[nodiscard]] std::string formatMark() const;
    [[nodiscard]] FormatCodes getFormatCodes() const;
    [[nodiscard]] const TexelFormat& getTexelFormat() const {
        return findTexelFormat(&FormatCodes::dxgi, getFormatCodes().dxgi);
    }
    [[nodiscard]] std::uint64_t getSurfaceBytes(std::uint32_t level) const {
        return getTexelFormat().getRowBytes(dimensions.getLevelExtent(level)) *
               getTexelFormat().getRowCount(dimensions.getLevelExtent(level));
    }
    void writeSurface(std::uint32_t level, std::uint32_t face, const ByteSink& sink);
    void writeLevel(std::uint32_t level, const ByteSink& sink);
};

void writeDds(TextureWriteJob& job, const ByteSink& sink);
void writeKtx1(TextureWriteJob& job, const ByteSink& sink);
void writeKtx2(TextureWriteJob& job, const ByteSink& sink);

}  // namespace skylume
