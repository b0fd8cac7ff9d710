// Khronos Texture 2.0 (KTX2) reader and writer, with Zstandard and (for reading) zlib supercompression.
#include <zstd.h>

#include <utility>

#include "base/parallel.hpp"
#include "io/codecs/deflate.hpp"
#include "io/containers/ktx2_descriptor.hpp"
#include "io/containers/ktx_common.hpp"

namespace skylume {

namespace {

enum class Supercompression : std::uint32_t { none, basisLz, zstd, zlib };

constexpr std::size_t ktx2HeaderBytes = 80;
constexpr std::size_t ktx2LevelEntryBytes = 24;

Buffer decompressKtx2Level(Bytes stream, Supercompression scheme, std::uint64_t size) {
    // A 128 KiB zstd block occupies at least 4 bytes, so a higher ratio is rejected before allocating.
    constexpr std::uint64_t maxZstdRatio = 32768;
    if (size / maxZstdRatio <= stream.size()) {
        Buffer level(size);
        if (scheme == Supercompression::zlib
                ? zlibDecompress(stream, level.getBytes())
                : ZSTD_decompress(level.data(), level.size(), stream.data(), stream.size()) == size) {
            return level;
        }
    }
    fail("the KTX2 file is corrupt: a level does not decompress to the expected {} bytes", size);
}

// Writes a single zstd frame, because Bevy reads only the first.
Buffer compressKtx2Level(TextureWriteJob& job, std::uint32_t level) {
    const std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context(ZSTD_createCCtx(), ZSTD_freeCCtx);
    const std::uint64_t size = job.dimensions.faceCount * job.getSurfaceBytes(level);
    if (!context) {
        fail("not enough memory for the zstd context");
    }
    ZSTD_CCtx_setParameter(context.get(), ZSTD_c_checksumFlag, 1);
    ZSTD_CCtx_setParameter(context.get(), ZSTD_c_nbWorkers,
                           getThreadCount() > 1 ? static_cast<int>(getThreadCount()) : 0);
    ZSTD_CCtx_setPledgedSrcSize(context.get(), size);
    Buffer stream(ZSTD_compressBound(size));
    ZSTD_outBuffer out{stream.data(), stream.size(), 0};
    const auto compressChunk = [&](Bytes chunk, ZSTD_EndDirective directive) {
        ZSTD_inBuffer in{chunk.data(), chunk.size(), 0};
        std::size_t pending = 0;
        do {
            pending = ZSTD_compressStream2(context.get(), &out, &in, directive);
            if (ZSTD_isError(pending) != 0) {
                fail("zstd failed: {}", ZSTD_getErrorName(pending));
            }
        } while (directive == ZSTD_e_end ? pending > 0 : in.pos < in.size);
    };
    job.writeLevel(level, [&](Bytes chunk) { compressChunk(chunk, ZSTD_e_continue); });
    compressChunk({}, ZSTD_e_end);
    stream.truncate(out.pos);
    return stream;
}

/// Applies the keys that describe the texels: KTXorientation, KTXswizzle and the meaning of array layers.
void applyKtx2Keys(const KtxKeyValues& keyValues, ParsedTexture& texture) {
    if (const std::optional<std::string_view> text = keyValues.findText("KTXorientation")) {
        texture.pixelOrder = parseKtxOrientation(*text);
    }
    if (const std::optional<std::string_view> text = keyValues.findText("KTXswizzle")) {
        if (text->size() != 4 || text->find_first_not_of("rgba01") != std::string_view::npos) {
            fail("KTXswizzle is corrupt: expected four of the characters r, g, b, a, 0 and 1");
        }
        texture.swizzle = *text;
    }
    texture.layersAreFrames = keyValues.findText("KTXanimData").has_value();
    if (const std::optional<std::string_view> text = keyValues.findText("KTXcubemapIncomplete")) {
        const std::uint32_t faceMask = text->size() == 1 ? static_cast<std::uint8_t>(text->front()) : 0;
        if (faceMask == 0 || faceMask >= 64) {
            fail("KTXcubemapIncomplete is corrupt: expected one byte from 1 to 63");
        }
        requireAllFaces(faceMask);
        TextureDimensions& dimensions = texture.dimensions;
        if (dimensions.faceCount != 1 || dimensions.layerCount % 6 != 0) {
            fail("KTXcubemapIncomplete lists 6 faces, but faceCount is {} and layerCount is {}",
                 dimensions.faceCount, dimensions.layerCount);
        }
        dimensions.faceCount = 6;
        dimensions.layerCount /= 6;
        dimensions.validate();
    }
}

}  // namespace

ParsedTexture parseKtx2(const ByteSource& file) {
    constexpr std::size_t maxLevelCount = 32;
    const Buffer header =
        file.getPrefix(ktx2HeaderBytes + maxLevelCount * ktx2LevelEntryBytes).copyToBuffer();
    ByteReader reader(header.getBytes());
    reader.seek(ktx2Signature.size());
    const std::uint32_t format = reader.readU32();
    reader.readBytes(4);  // typeSize
    ParsedTexture texture{.containerName = "KTX2", .dimensions = readKtxDimensions(reader)};
    const auto scheme = static_cast<Supercompression>(reader.readU32());
    if (format == 0 || scheme == Supercompression::basisLz) {
        failUnsupportedFormat(scheme == Supercompression::basisLz ? "Basis Universal ETC1S"
                                                                  : "Basis Universal UASTC");
    }
    if (scheme > Supercompression::zlib) {
        fail("KTX2 supercompression scheme {} is not supported", std::to_underlying(scheme));
    }
    texture.format = findTexelFormat(&FormatCodes::vulkan, format);
    const auto readIndexEntry = [&] {
        const ByteSource remainder = file.sliceFrom(reader.readU32());
        return remainder.slice(0, reader.readU32());
    };
    texture.color = parseDataFormatDescriptor(readIndexEntry(), format);
    const KtxKeyValues keyValues(readIndexEntry(), std::endian::little);
    texture.skyMetadata = keyValues.parseSkyMetadata();
    applyKtx2Keys(keyValues, texture);

    reader.seek(ktx2HeaderBytes);
    const std::uint32_t surfaceCount = texture.dimensions.layerCount * texture.dimensions.faceCount;
    for (std::uint32_t level = 0; level < texture.dimensions.levelCount; ++level) {
        const ByteSource levelSource = file.sliceFrom(reader.readU64());
        ByteSource texels = levelSource.slice(0, reader.readU64());
        reader.readBytes(8);  // uncompressedByteLength
        const std::uint64_t size = surfaceCount * texture.getUnpaddedSurfaceBytes(level);
        if (scheme != Supercompression::none) {
            texels = texture.adoptBuffer(decompressKtx2Level(texels.copyToBuffer().getBytes(), scheme, size));
        } else if (texels.size() < size) {
            fail("the KTX2 file is corrupt: level {} has {} bytes, expected {}", level, texels.size(), size);
        }
        for (std::uint32_t surface = 0; surface < surfaceCount; ++surface) {
            texture.readSurface(texels, level);
        }
    }
    return texture;
}

void writeKtx2(TextureWriteJob& job, const ByteSink& sink) {
    const TextureDimensions& dimensions = job.dimensions;
    const ByteWriter descriptor = buildDataFormatDescriptor(job);
    const ByteWriter keyValueData = buildKtxKeyValueData(job);
    const std::size_t descriptorOffset = ktx2HeaderBytes + dimensions.levelCount * ktx2LevelEntryBytes;
    const std::size_t keyValueOffset = descriptorOffset + descriptor.size();
    // Each level's size is a multiple of the alignment, so only the first level in the file needs padding.
    const std::size_t alignment = job.options.zstd ? 1 : job.getTexelFormat().getElementBytes();

    std::vector<Buffer> compressed;
    std::vector<std::uint64_t> levelSizes;
    std::uint64_t offset = roundUp(keyValueOffset + keyValueData.size(), alignment);
    for (std::uint32_t level = 0; level < dimensions.levelCount; ++level) {
        levelSizes.push_back(job.options.zstd ? compressed.emplace_back(compressKtx2Level(job, level)).size()
                                              : dimensions.faceCount * job.getSurfaceBytes(level));
        offset += levelSizes.back();
    }

    ByteWriter header;
    header.writeText(ktx2Signature).writeU32(job.getFormatCodes().vulkan).writeU32(getKtxTypeSize(job));
    writeKtxDimensions(header, dimensions);
    header.writeU32(std::to_underlying(job.options.zstd ? Supercompression::zstd : Supercompression::none));
    header.writeU32(descriptorOffset).writeU32(descriptor.size());
    header.writeU32(keyValueOffset).writeU32(keyValueData.size()).writeZeros(16);
    for (std::uint32_t level = 0; level < dimensions.levelCount; ++level) {
        offset -= levelSizes[level];
        header.writeU64(offset).writeU64(levelSizes[level]);
        header.writeU64(dimensions.faceCount * job.getSurfaceBytes(level));
    }
    header.writeBytes(descriptor.getBytes()).writeBytes(keyValueData.getBytes());
    sink(header.padToAlignment(alignment).getBytes());

    // KTX2 stores the smallest level first.
    for (std::uint32_t level = dimensions.levelCount; level-- > 0;) {
        if (job.options.zstd) {
            sink(compressed[level].getBytes());
        } else {
            job.writeLevel(level, sink);
        }
    }
}

}  // namespace skylume
