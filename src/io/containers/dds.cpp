// DirectDraw Surface (DDS) reader and writer, with the legacy and DX10 headers.
#include <algorithm>
#include <utility>

#include "base/name_table.hpp"
#include "base/text.hpp"
#include "io/containers/container_codec.hpp"

namespace skylume {

namespace {

constexpr std::uint32_t ddsHeaderBytes = 124;

/// DDS_HEADER::dwReserved1, which loaders skip and writers use for their own tags.
constexpr std::size_t ddsReservedBytes = 44;

// DDS_PIXELFORMAT::dwFlags.
constexpr std::uint32_t ddsHasAlpha = 0x1;
constexpr std::uint32_t ddsHasFourCc = 0x4;
constexpr std::uint32_t ddsIsRgb = 0x40;
constexpr std::uint32_t ddsIsPremultiplied = 0x8000;
constexpr std::uint32_t ddsIsLuminance = 0x20000;

// DDS_HEADER::dwCaps2.
constexpr std::uint32_t ddsCube = 0x200;
constexpr std::uint32_t ddsFirstFace = 0x400;
constexpr std::uint32_t ddsAllFaces = 0xFC00;
constexpr std::uint32_t ddsVolume = 0x200000;

// DDS_HEADER_DXT10.
constexpr std::uint32_t ddsDx10HeaderBytes = 20;
constexpr std::uint32_t ddsTexture2d = 3;
constexpr std::uint32_t ddsTexture3d = 4;
constexpr std::uint32_t ddsCubeFlag = 0x4;

// DXGI_FORMAT_BC1_UNORM and its _SRGB variant. Encoders use the transparent index of BC1's three-color mode
// for opaque black, so alpha is opacity only if the header declares it.
constexpr std::array<std::uint32_t, 2> dxgiBc1Formats{71, 72};

std::uint32_t convertFourCcToDxgi(std::string_view fourCc) {
    using namespace std::string_view_literals;
    // The FourCC field may also hold a numeric D3DFORMAT value.
    constexpr auto codes = std::to_array<NamedValue<std::uint32_t>>({
        {"DXT1", 71},
        {"DXT2", 74},
        {"DXT3", 74},
        {"DXT4", 77},
        {"DXT5", 77},
        {"ATI1", 80},
        {"BC4U", 80},
        {"ATI2", 83},
        {"BC5U", 83},
        {"\x24\0\0\0"sv, 11},
        {"\x6F\0\0\0"sv, 54},
        {"\x70\0\0\0"sv, 34},
        {"\x71\0\0\0"sv, 10},
        {"\x72\0\0\0"sv, 41},
        {"\x73\0\0\0"sv, 16},
        {"\x74\0\0\0"sv, 2},
    });
    if (const std::optional<std::uint32_t> code = findValueByName(codes, fourCc)) {
        return *code;
    }
    const bool isPrintable = std::ranges::all_of(fourCc, [](char c) { return c >= ' ' && c <= '~'; });
    failUnsupportedFormat(
        isPrintable ? std::string(fourCc)
                    : formatText("Direct3D 9 format {}", loadUnaligned<std::uint32_t>(fourCc.data())));
}

/// Each TYPELESS value of DXGI_FORMAT directly precedes its default typed format.
std::uint32_t resolveTypelessDxgi(std::uint32_t code) {
    constexpr std::array<std::uint32_t, 10> typeless{1, 9, 27, 70, 73, 76, 90, 92, 94, 97};
    return std::ranges::contains(typeless, code) ? code + 1 : code;
}

TexelFormat makeDdsMaskedFormat(std::uint32_t flags, std::uint32_t bitsPerPixel,
                                std::array<std::uint32_t, 4> masks) {
    if ((flags & (ddsIsRgb | ddsIsLuminance)) == 0 || bitsPerPixel % 8 != 0 || bitsPerPixel == 0 ||
        bitsPerPixel > 32) {
        failUnsupportedFormat(formatText("{}-bit with pixel format flags {:#x}", bitsPerPixel, flags));
    }
    if ((flags & ddsIsLuminance) != 0 || (masks[1] == 0 && masks[2] == 0)) {
        masks[1] = masks[2] = masks[0];
    }
    if ((flags & ddsHasAlpha) == 0) {
        masks[3] = 0;
    }
    // Some writers give A8L8 the bit count of its luminance alone.
    if (bitsPerPixel == 8 && masks == bitmask_layouts::grayAlpha8.masks) {
        bitsPerPixel = 16;
    }
    if (const std::uint64_t usedBits = masks[0] | masks[1] | masks[2] | masks[3];
        usedBits == masks[3] || usedBits >> bitsPerPixel != 0) {
        fail("the DDS header is corrupt: the masks {:#x}, {:#x}, {:#x} and {:#x} are no {}-bit color",
             masks[0], masks[1], masks[2], masks[3], bitsPerPixel);
    }
    constexpr std::array<std::string_view, 4> names{"8-bit", "16-bit", "24-bit", "32-bit"};
    return {names.at(bitsPerPixel / 8 - 1), BitmaskLayout{bitsPerPixel / 8, masks}};
}

/// D3DX exchanged the red and blue masks of the 10:10:10:2 formats, and later writers follow it, except NVTT.
void correctD3dxMasks(std::array<std::uint32_t, 4>& masks, std::string_view reserved) {
    if (masks[1] == 0xFFC00 && (masks[0] ^ masks[2]) == 0x3FF003FF && reserved.substr(36, 4) != "NVTT") {
        std::swap(masks[0], masks[2]);
    }
}

/// GIMP names its DXT5 color encodings in dwReserved1.
void rejectGimpEncodings(std::string_view reserved) {
    constexpr auto encodings = std::to_array<NamedValue<std::string_view>>(
        {{"YCG1", "YCoCg"}, {"YCG2", "scaled YCoCg"}, {"AEXP", "alpha exponent"}});
    if (const auto name = findValueByName(encodings, reserved.substr(12, 4));
        name && reserved.starts_with("GIMP-DDS")) {
        failUnsupportedFormat(formatText("GIMP's {} encoding", *name));
    }
}

/// Interprets DDS_HEADER_DXT10::miscFlags2. Tools premultiply the stored codes unless the format is sRGB.
AlphaMode getDx10AlphaMode(std::uint32_t flags, std::uint32_t dxgiFormat, bool isSrgbFormat) {
    switch (const std::uint32_t mode = flags & 7U) {
        case 0:  // DDS_ALPHA_MODE_UNKNOWN
            return std::ranges::contains(dxgiBc1Formats, dxgiFormat) ? AlphaMode::unused
                                                                     : AlphaMode::straight;
        case 1:  // DDS_ALPHA_MODE_STRAIGHT
            return AlphaMode::straight;
        case 2:  // DDS_ALPHA_MODE_PREMULTIPLIED
            return isSrgbFormat ? AlphaMode::premultiplied : AlphaMode::premultipliedEncoded;
        case 3:  // DDS_ALPHA_MODE_OPAQUE
        case 4:  // DDS_ALPHA_MODE_CUSTOM
            return AlphaMode::unused;
        default:
            fail("the DDS alpha mode {} is unknown", mode);
    }
}

/// Some writers store the face count rather than the cubemap count in arraySize; `dataBytes` disambiguates.
std::uint32_t inferDdsLayerCount(const ParsedTexture& texture, std::uint64_t dataBytes) {
    std::uint64_t layerBytes = 0;
    for (std::uint32_t level = 0; level < texture.dimensions.levelCount; ++level) {
        layerBytes += texture.dimensions.faceCount * texture.getUnpaddedSurfaceBytes(level);
    }
    const std::uint32_t arraySize = texture.dimensions.layerCount;
    const bool mayCountFaces = texture.dimensions.faceCount == 6 && arraySize % 6 == 0;
    return mayCountFaces && dataBytes / layerBytes == arraySize / 6 ? arraySize / 6 : arraySize;
}

}  // namespace

ParsedTexture parseDds(const ByteSource& file) {
    const Buffer header =
        file.getPrefix(ddsSignature.size() + ddsHeaderBytes + ddsDx10HeaderBytes).copyToBuffer();
    ByteReader reader(header.getBytes());
    reader.seek(ddsSignature.size());
    if (reader.readU32() != ddsHeaderBytes) {
        fail("the DDS header is corrupt: its size field is not {}", ddsHeaderBytes);
    }
    ParsedTexture texture{.containerName = "DDS"};
    TextureDimensions& dimensions = texture.dimensions;
    reader.readBytes(4);  // dwFlags
    dimensions.extent.height = reader.readU32();
    dimensions.extent.width = reader.readU32();
    reader.readBytes(4);  // dwPitchOrLinearSize
    const std::uint32_t depth = reader.readU32();
    dimensions.levelCount = std::max(reader.readU32(), 1U);
    const std::string_view reserved = asText(reader.readBytes(ddsReservedBytes));
    rejectGimpEncodings(reserved);
    texture.skyMetadata.mark = parseSkyMark(reserved);
    reader.readBytes(4);  // ddspf.dwSize
    const std::uint32_t pixelFormatFlags = reader.readU32();
    const std::string_view fourCc = asText(reader.readBytes(4));
    const std::uint32_t bitsPerPixel = reader.readU32();
    std::array masks{reader.readU32(), reader.readU32(), reader.readU32(), reader.readU32()};
    reader.readBytes(4);  // dwCaps
    const std::uint32_t caps2 = reader.readU32();
    reader.readBytes(12);  // dwCaps3, dwCaps4, dwReserved2

    bool isCube = (caps2 & ddsCube) != 0;
    bool isVolume = (caps2 & ddsVolume) != 0;
    const bool hasFourCc = (pixelFormatFlags & ddsHasFourCc) != 0;
    if ((pixelFormatFlags & ddsIsPremultiplied) != 0 ||
        (hasFourCc && (fourCc == "DXT2" || fourCc == "DXT4"))) {
        texture.color.alpha = AlphaMode::premultipliedEncoded;
    } else if (hasFourCc && fourCc == "DXT1" && (pixelFormatFlags & ddsHasAlpha) == 0) {
        texture.color.alpha = AlphaMode::unused;
    }
    if (!hasFourCc) {
        correctD3dxMasks(masks, reserved);
        texture.format = makeDdsMaskedFormat(pixelFormatFlags, bitsPerPixel, masks);
    } else if (fourCc != "DX10") {
        texture.format = findTexelFormat(&FormatCodes::dxgi, convertFourCcToDxgi(fourCc));
    } else {
        const std::uint32_t dxgiFormat = resolveTypelessDxgi(reader.readU32());
        texture.format = findTexelFormat(&FormatCodes::dxgi, dxgiFormat);
        isVolume = reader.readU32() == ddsTexture3d;
        isCube |= (reader.readU32() & ddsCubeFlag) != 0;
        dimensions.layerCount = std::max(reader.readU32(), 1U);
        texture.color.alpha =
            getDx10AlphaMode(reader.readU32(), dxgiFormat, dxgiFormat == texture.format.srgbCodes.dxgi);
    }
    if (isVolume && depth > 1) {
        fail("volume textures are not supported");
    }
    if (isCube) {
        // A cubemap with no face flags is treated as complete.
        requireAllFaces(((caps2 & ddsAllFaces) != 0 ? caps2 : ddsAllFaces) / ddsFirstFace);
        dimensions.faceCount = 6;
    }
    dimensions.validate();
    ByteSource data = file.sliceFrom(reader.getPosition());
    dimensions.layerCount = inferDdsLayerCount(texture, data.size());
    for (std::uint32_t surface = 0; surface < dimensions.layerCount * dimensions.faceCount; ++surface) {
        for (std::uint32_t level = 0; level < dimensions.levelCount; ++level) {
            texture.readSurface(data, level);
        }
    }
    return texture;
}

void writeDds(TextureWriteJob& job, const ByteSink& sink) {
    const TextureDimensions& dimensions = job.dimensions;
    const bool isCube = dimensions.faceCount == 6;
    const bool isBlockCompressed = job.getTexelFormat().isBlockCompressed();
    // DDSD_CAPS | HEIGHT | WIDTH | PIXELFORMAT | MIPMAPCOUNT, and DDSD_LINEARSIZE or DDSD_PITCH.
    const std::uint32_t headerFlags = 0x21007 | (isBlockCompressed ? 0x80000 : 0x8);
    // DDSCAPS_TEXTURE, DDSCAPS_COMPLEX and DDSCAPS_MIPMAP.
    const std::uint32_t caps =
        0x1000 | (isCube || dimensions.levelCount > 1 ? 0x8 : 0) | (dimensions.levelCount > 1 ? 0x400000 : 0);

    ByteWriter header;
    header.writeText(ddsSignature).writeU32(ddsHeaderBytes).writeU32(headerFlags);
    header.writeU32(dimensions.extent.height).writeU32(dimensions.extent.width);
    header.writeU32(isBlockCompressed ? job.getSurfaceBytes(0)
                                      : job.getTexelFormat().getRowBytes(dimensions.extent));
    header.writeU32(1).writeU32(dimensions.levelCount);
    std::string reserved = job.formatMark();
    reserved.resize(ddsReservedBytes);
    header.writeText(reserved);
    header.writeU32(32).writeU32(ddsHasFourCc).writeText("DX10").writeZeros(20);
    header.writeU32(caps).writeU32(isCube ? ddsCube | ddsAllFaces : 0).writeZeros(12);
    header.writeU32(job.getFormatCodes().dxgi).writeU32(ddsTexture2d);
    header.writeU32(isCube ? ddsCubeFlag : 0).writeU32(1).writeU32(0);
    sink(header.getBytes());
    for (std::uint32_t face = 0; face < dimensions.faceCount; ++face) {
        for (std::uint32_t level = 0; level < dimensions.levelCount; ++level) {
            job.writeSurface(level, face, sink);
        }
    }
}

}  // namespace skylume
