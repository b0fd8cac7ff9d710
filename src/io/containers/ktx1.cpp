// Khronos Texture 1.1 (KTX1) reader and writer.
#include <bit>

#include "io/containers/ktx_common.hpp"

namespace skylume {

namespace {

constexpr std::size_t ktx1HeaderBytes = 64;
constexpr std::uint32_t ktx1Endianness = 0x04030201;

constexpr std::uint32_t glUnsignedByte = 0x1401;
constexpr std::uint32_t glUnsignedShort = 0x1403;
constexpr std::uint32_t glFloat = 0x1406;
constexpr std::uint32_t glHalfFloat = 0x140B;
constexpr std::uint32_t glUnsignedInt10f11f11fRev = 0x8C3B;
constexpr std::uint32_t glUnsignedInt5999Rev = 0x8C3E;

constexpr std::uint32_t glRed = 0x1903;
constexpr std::uint32_t glRgb = 0x1907;
constexpr std::uint32_t glRgba = 0x1908;
constexpr std::uint32_t glLuminance = 0x1909;
constexpr std::uint32_t glLuminanceAlpha = 0x190A;
constexpr std::uint32_t glBgr = 0x80E0;
constexpr std::uint32_t glBgra = 0x80E1;

struct GlLayout {
    std::uint32_t type, format, vulkan;
};

constexpr auto glLayouts = std::to_array<GlLayout>({
    {glUnsignedByte, glRgba, 37},
    {glUnsignedByte, glRgb, 23},
    {glUnsignedByte, glBgra, 44},
    {glUnsignedByte, glBgr, 30},
    {glUnsignedByte, glRed, 9},
    {glUnsignedByte, glLuminance, 9},
    {glUnsignedByte, glLuminanceAlpha, 16},
    {glUnsignedShort, glRgba, 91},
    {glUnsignedShort, glRgb, 84},
    {glHalfFloat, glRgba, 97},
    {glHalfFloat, glRgb, 90},
    {glFloat, glRgba, 109},
    {glFloat, glRgb, 106},
    {glUnsignedInt10f11f11fRev, glRgb, 122},
    {glUnsignedInt5999Rev, glRgb, 123},
});

// glType and glFormat describe the stored bytes, so they take precedence. glInternalFormat is the fallback
// for compressed formats and for files in which the other two are invalid, such as those of Filament's cmgen.
const TexelFormat& findKtx1Format(std::uint32_t type, std::uint32_t format, std::uint32_t internalFormat) {
    for (const GlLayout& layout : glLayouts) {
        if (layout.type == type && layout.format == format) {
            return findTexelFormat(&FormatCodes::vulkan, layout.vulkan);
        }
    }
    return findTexelFormat(&FormatCodes::gl, internalFormat);
}

Buffer swapByteOrder(Bytes bytes, std::size_t typeSize) {
    Buffer swapped(bytes.size());
    for (std::size_t index = 0; index < bytes.size(); ++index) {
        swapped.data()[index] = bytes[std::min(index ^ (typeSize - 1), bytes.size() - 1)];
    }
    return swapped;
}

}  // namespace

ParsedTexture parseKtx1(const ByteSource& file) {
    ByteSource data = file;
    const Buffer header = data.takePrefix(ktx1HeaderBytes).copyToBuffer();
    ByteReader reader(header.getBytes());
    reader.seek(ktx1Signature.size());
    const std::uint32_t endianness = reader.readU32();
    if (endianness != ktx1Endianness && endianness != std::byteswap(ktx1Endianness)) {
        fail("the KTX header is corrupt: invalid endianness field {:#x}", endianness);
    }
    const std::endian order = endianness == ktx1Endianness ? std::endian::little : std::endian::big;
    reader = ByteReader(reader.getRemainingBytes(), order);
    const std::uint32_t type = reader.readU32();
    const std::uint32_t typeSize = reader.readU32();
    const std::uint32_t format = reader.readU32();
    ParsedTexture texture{.containerName = "KTX1", .format = findKtx1Format(type, format, reader.readU32())};
    reader.readBytes(4);  // glBaseInternalFormat
    const TextureDimensions& dimensions = texture.dimensions = readKtxDimensions(reader);
    const KtxKeyValues keyValues(data.takePrefix(reader.readU32()), order);
    texture.skyMetadata = keyValues.parseSkyMetadata();
    texture.pixelOrder = parseKtxOrientation(keyValues.findText("KTXorientation").value_or("rd"));
    if (format == glLuminanceAlpha) {
        texture.swizzle = "rrrg";
    }

    const std::uint32_t surfaceCount = dimensions.layerCount * dimensions.faceCount;
    for (std::uint32_t level = 0; level < dimensions.levelCount; ++level) {
        // The specification pads rows to 4 bytes; imageSize reveals writers that omit the padding.
        const std::uint64_t imageSize =
            ByteReader(data.takePrefix(4).copyToBuffer().getBytes(), order).readU32();
        const bool isUnpadded = imageSize == texture.getUnpaddedSurfaceBytes(level) ||
                                imageSize == surfaceCount * texture.getUnpaddedSurfaceBytes(level);
        for (std::uint32_t surface = 0; surface < surfaceCount; ++surface) {
            texture.readSurface(data, level, isUnpadded ? 1 : 4);
            if (order == std::endian::big && (typeSize == 2 || typeSize == 4)) {
                ByteSource& texels = texture.levels[level].back().bytes;
                texels = texture.adoptBuffer(swapByteOrder(texels.copyToBuffer().getBytes(), typeSize));
            }
        }
    }
    return texture;
}

void writeKtx1(TextureWriteJob& job, const ByteSink& sink) {
    const auto row = std::ranges::find(glLayouts, job.getTexelFormat().codes.vulkan, &GlLayout::vulkan);
    const GlLayout layout = job.options.bc6h ? GlLayout{} : *row;
    if (job.getSurfaceBytes(0) > UINT32_MAX) {
        fail("image size of {} bytes exceeds the KTX1 limit of 4 GB; use .ktx2", job.getSurfaceBytes(0));
    }
    const ByteWriter keyValueData = buildKtxKeyValueData(job);
    ByteWriter header;
    header.writeText(ktx1Signature).writeU32(ktx1Endianness);
    header.writeU32(layout.type).writeU32(getKtxTypeSize(job)).writeU32(layout.format);
    header.writeU32(job.getFormatCodes().gl).writeU32(job.options.bc6h ? glRgb : layout.format);
    writeKtxDimensions(header, job.dimensions);
    sink(header.writeU32(keyValueData.size()).writeBytes(keyValueData.getBytes()).getBytes());
    for (std::uint32_t level = 0; level < job.dimensions.levelCount; ++level) {
        sink(ByteWriter().writeU32(job.getSurfaceBytes(level)).getBytes());
        job.writeLevel(level, sink);
    }
}

}  // namespace skylume
