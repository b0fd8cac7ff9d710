// The color, alpha and orientation metadata of DDS and KTX, in files assembled field by field.
#include <array>
#include <string>
#include <utility>

#include "base/math.hpp"
#include "io/containers/texture_container.hpp"
#include "io/files/byte_stream.hpp"
#include "support/files.hpp"

namespace skylume {
namespace {

using namespace std::string_literals;

constexpr std::uint32_t vkR8Unorm = 9;
constexpr std::uint32_t vkRg8Unorm = 16;
constexpr std::uint32_t vkRgba8Unorm = 37;
constexpr std::uint32_t vkRgba8Srgb = 43;
constexpr std::uint32_t vkRgba32Float = 109;

struct Ktx2Fields {
    std::uint32_t vulkanFormat = vkRgba8Unorm;
    std::uint32_t size = 1, layerCount = 0, faceCount = 1;
    std::uint8_t model = 1, primaries = 1, transfer = 1, flags = 0;
    /// The only sample of the descriptor, at bit 0.
    std::uint8_t channelId = 0;
    std::uint32_t sampleLower = 0;
    std::string keyAndValue = "KTXwriter\0test\0"s;
    std::string texels = "\x2E\x80\xFF\xFF";
};

std::string assembleKtx2(const Ktx2Fields& fields) {
    ByteWriter descriptor;
    descriptor.writeU32(44).writeU32(0).writeU16(2).writeU16(40);
    descriptor.writeU8(fields.model).writeU8(fields.primaries).writeU8(fields.transfer).writeU8(fields.flags);
    descriptor.writeZeros(12).writeU16(0).writeU8(7).writeU8(fields.channelId).writeU32(0);
    descriptor.writeU32(fields.sampleLower).writeU32(255);
    ByteWriter keyValues;
    keyValues.writeU32(fields.keyAndValue.size()).writeText(fields.keyAndValue).padToAlignment(4);
    ByteWriter file;
    file.writeText("\xABKTX 20\xBB\r\n\x1A\n").writeU32(fields.vulkanFormat).writeU32(1);
    file.writeU32(fields.size).writeU32(fields.size).writeU32(0).writeU32(fields.layerCount);
    file.writeU32(fields.faceCount).writeU32(1).writeU32(0);
    file.writeU32(104).writeU32(44).writeU32(148).writeU32(keyValues.size()).writeZeros(16);
    file.writeU64(148 + keyValues.size()).writeU64(fields.texels.size()).writeU64(fields.texels.size());
    file.writeBytes(descriptor.getBytes()).writeBytes(keyValues.getBytes()).writeText(fields.texels);
    return std::string(asText(file.getBytes()));
}

struct DdsFields {
    std::string reserved;
    std::uint32_t flags = 4;
    std::string fourCc = "DX10";
    std::uint32_t bitsPerPixel = 0;
    std::array<std::uint32_t, 4> masks{};
    std::uint32_t dxgiFormat = 28, alphaMode = 0;
    std::string texels = "\x40\x40\x40\x80";
};

std::string assembleDds(const DdsFields& fields) {
    ByteWriter file;
    file.writeText("DDS ").writeU32(124).writeU32(0).writeU32(1).writeU32(1).writeZeros(12);
    file.writeText(fields.reserved).writeZeros(44 - fields.reserved.size());
    file.writeU32(32).writeU32(fields.flags).writeText(fields.fourCc).writeU32(fields.bitsPerPixel);
    for (const std::uint32_t mask : fields.masks) {
        file.writeU32(mask);
    }
    file.writeZeros(20);
    if (fields.flags == 4 && fields.fourCc == "DX10") {
        file.writeU32(fields.dxgiFormat).writeU32(3).writeU32(0).writeU32(1).writeU32(fields.alphaMode);
    }
    return std::string(asText(file.writeText(fields.texels).getBytes()));
}

template <typename Value>
std::string getValueBytes(Value value) {
    return std::string(asText(std::as_bytes(std::span(&value, 1))));
}

testing::AssertionResult hasFirstPixel(const std::string& file, Rgba expected) {
    const Rgba actual = decodeTexture(asBytes(file), "a").image.pixel(0, 0);
    return (glm::distance(toGlm(actual), toGlm(expected)) < 0.006F ? testing::AssertionSuccess()
                                                                   : testing::AssertionFailure())
           << actual.r << ' ' << actual.g << ' ' << actual.b << ' ' << actual.a;
}

std::string getMetadataError(const std::string& file) {
    return test::captureErrorMessage([&] { return decodeTexture(asBytes(file), "a"); });
}

TEST(Ktx2Descriptor, SelectsTheTransferFunction) {
    EXPECT_TRUE(hasFirstPixel(assembleKtx2({}), {0.180F, 0.502F, 1}));
    EXPECT_TRUE(hasFirstPixel(assembleKtx2({.transfer = 0}), {0.027F, 0.216F, 1}));
    EXPECT_TRUE(hasFirstPixel(assembleKtx2({.transfer = 2}), {0.027F, 0.216F, 1}));
    EXPECT_TRUE(hasFirstPixel(assembleKtx2({.transfer = 3}), {0.048F, 0.261F, 1}));
    EXPECT_TRUE(hasFirstPixel(assembleKtx2({.transfer = 7}), {0.016F, 0.191F, 1}));
    // The PQ signals of 203 and 1000 cd/m².
    EXPECT_TRUE(hasFirstPixel(assembleKtx2({.vulkanFormat = vkRgba32Float,
                                            .transfer = 10,
                                            .texels = getValueBytes(Rgba{0.580689F, 0.751827F, 0})}),
                              {1, 4.926F, 0}));
}

TEST(Ktx2Descriptor, ConvertsPrimariesAndPremultipliedAlpha) {
    // The first column of the matrix in BT.2087 is the Rec. 709 red.
    EXPECT_TRUE(hasFirstPixel(assembleKtx2({.vulkanFormat = vkRgba32Float,
                                            .primaries = 4,
                                            .texels = getValueBytes(Rgba{0.7274F, 0.1691F, 0.1164F})}),
                              {1.1F, 0.1F, 0.1F}));
    EXPECT_TRUE(hasFirstPixel(
        assembleKtx2(
            {.vulkanFormat = vkRgba32Float, .flags = 1, .texels = getValueBytes(Rgba{1, 2, 0, 0.5F})}),
        {2, 4, 0, 0.5F}));
}

TEST(Ktx2Descriptor, RejectsUnsupportedAndContradictoryValuesByName) {
    EXPECT_CONTAINS(getMetadataError(assembleKtx2({.transfer = 6})), "SLOG2 is not supported");
    EXPECT_CONTAINS(getMetadataError(assembleKtx2({.transfer = 20})), "transfer function 20");
    EXPECT_CONTAINS(getMetadataError(assembleKtx2({.primaries = 12})), "primaries 12");
    EXPECT_CONTAINS(getMetadataError(assembleKtx2({.model = 2})), "YUVSDA");
    EXPECT_CONTAINS(getMetadataError(assembleKtx2({.vulkanFormat = vkRgba8Srgb})), "LINEAR contradicts");
    EXPECT_CONTAINS(getMetadataError(assembleKtx2({.channelId = 2})), "channel id 2 at bit 0");
    EXPECT_CONTAINS(getMetadataError(assembleKtx2({.sampleLower = 16})), "sampleLower 16");
    EXPECT_CONTAINS(getMetadataError(assembleKtx2({}).replace(114, 1, "\x38")), "invalid block size 56");
}

TEST(Ktx2Keys, SwizzleRearrangesChannels) {
    const auto assembleSwizzled = [](std::uint32_t vulkanFormat, const char* swizzle) {
        return assembleKtx2({.vulkanFormat = vulkanFormat, .keyAndValue = "KTXswizzle\0"s + swizzle + '\0'});
    };
    EXPECT_TRUE(hasFirstPixel(assembleSwizzled(vkRgba8Unorm, "b0r1"), {1, 0, 0.18F}));
    EXPECT_TRUE(hasFirstPixel(assembleSwizzled(vkRg8Unorm, "rrrg"), {0.18F, 0.18F, 0.18F, 0.502F}));
    EXPECT_TRUE(hasFirstPixel(assembleSwizzled(vkR8Unorm, "rgba"), {0.18F, 0, 0}));
    EXPECT_CONTAINS(getMetadataError(assembleSwizzled(vkRgba8Unorm, "rgbx")), "KTXswizzle");
}

TEST(Ktx2Keys, OrientationAppliesToImagesAndFaces) {
    for (const auto& [orientation, expectedCode] :
         {std::pair{"rd", 10}, {"ld", 20}, {"ru", 30}, {"lu", 40}}) {
        Ktx2Fields fields{.vulkanFormat = vkR8Unorm, .size = 2, .texels = ""};
        fields.keyAndValue = "KTXorientation\0"s + orientation + '\0';
        for (int face = 0; face < 6; ++face) {
            fields.texels += "\x0A\x14\x1E\x28";
        }
        const float expected = static_cast<float>(expectedCode) / 255;
        EXPECT_TRUE(hasFirstPixel(assembleKtx2(fields), {expected, expected, expected}));
        fields.faceCount = 6;
        EXPECT_NEAR(
            decodeTexture(asBytes(assembleKtx2(fields)), "a").cube.value().face(Face::nz).pixel(0, 0).r,
            expected, 1e-6);
    }
    EXPECT_CONTAINS(getMetadataError(assembleKtx2({.keyAndValue = "KTXorientation\0up\0"s})),
                    "KTXorientation");
}

TEST(Ktx2Keys, DetermineWhetherLayersAreFaces) {
    const auto assembleArray = [](std::uint32_t layerCount, const std::string& keyAndValue) {
        return assembleKtx2({.vulkanFormat = vkR8Unorm,
                             .layerCount = layerCount,
                             .keyAndValue = keyAndValue,
                             .texels = "0123456789ab"});
    };
    EXPECT_TRUE(decodeTexture(asBytes(assembleArray(12, "KTXcubemapIncomplete\0\x3F"s)), "a").cube);
    EXPECT_FALSE(
        decodeTexture(asBytes(assembleArray(6, "KTXanimData\0"s + std::string(12, '\1'))), "a").cube);
    EXPECT_CONTAINS(getMetadataError(assembleArray(6, "KTXcubemapIncomplete\0\x15"s)), "no -X, -Y, -Z face");
    EXPECT_CONTAINS(getMetadataError(assembleArray(6, "KTXcubemapIncomplete\0\x40"s)), "from 1 to 63");
}

TEST(Ktx2Keys, CorruptEntriesAreRejectedWithTheCause) {
    const auto getKeyError = [](const std::string& entry) {
        return getMetadataError(assembleKtx2({.keyAndValue = entry}));
    };
    EXPECT_CONTAINS(getMetadataError(assembleKtx2({}).replace(148, 1, "\x7F")), "an entry has 127 bytes");
    EXPECT_CONTAINS(getKeyError("sh\0 1 2 3\0"s), "27 finite numbers");
    EXPECT_CONTAINS(getKeyError("SkylumeMark\0SkylumeMark yaw=nan\0"s), "yaw must be a number");
    EXPECT_CONTAINS(getKeyError("SkylumeMark\0SkylumeMark mirror-w\0"s), "mirror-w");
    EXPECT_CONTAINS(getKeyError("SkylumeMark\0SkylumeMark"s + std::string(300, ' ')), "limit of 256");
    EXPECT_CONTAINS(getKeyError(std::string(1U << 24U, 'a')), "exceeds the limit");
}

TEST(DdsMetadata, AlphaModeIsApplied) {
    EXPECT_TRUE(hasFirstPixel(assembleDds({}), {0.051F, 0.051F, 0.051F, 0.502F}));
    EXPECT_TRUE(hasFirstPixel(assembleDds({.alphaMode = 2}), {0.214F, 0.214F, 0.214F, 0.502F}));
    EXPECT_TRUE(
        hasFirstPixel(assembleDds({.dxgiFormat = 29, .alphaMode = 2}), {0.102F, 0.102F, 0.102F, 0.502F}));
    EXPECT_TRUE(hasFirstPixel(assembleDds({.alphaMode = 3}), {0.051F, 0.051F, 0.051F}));
    EXPECT_CONTAINS(getMetadataError(assembleDds({.alphaMode = 5})), "alpha mode 5");
    // A BC3 block with alpha 132 / 255 and the same red code.
    const std::string block = "\x84\x84\0\0\0\0\0\0\0\x80\0\x80\0\0\0\0"s;
    EXPECT_TRUE(hasFirstPixel(assembleDds({.fourCc = "DXT5", .texels = block}), {0.231F, 0, 0, 0.518F}));
    EXPECT_TRUE(hasFirstPixel(assembleDds({.fourCc = "DXT4", .texels = block}), {1, 0, 0, 0.518F}));
    EXPECT_CONTAINS(getMetadataError(assembleDds({.reserved = "GIMP-DDS....YCG1", .fourCc = "DXT5"})),
                    "YCoCg");
}

TEST(DdsMetadata, MasksFollowTheirWriters) {
    DdsFields d3dx{.flags = 0x41,
                   .bitsPerPixel = 32,
                   .masks = {0x3FF00000, 0xFFC00, 0x3FF, 0xC0000000},
                   .texels = getValueBytes(0xC00003FFU)};
    EXPECT_TRUE(hasFirstPixel(assembleDds(d3dx), {1, 0, 0}));
    d3dx.reserved = std::string(36, '\0') + "NVTT";
    EXPECT_TRUE(hasFirstPixel(assembleDds(d3dx), {0, 0, 1}));
    for (const std::uint32_t bitsPerPixel : {8U, 16U}) {
        EXPECT_TRUE(hasFirstPixel(assembleDds({.flags = 0x20001,
                                               .bitsPerPixel = bitsPerPixel,
                                               .masks = {0xFF, 0, 0, 0xFF00},
                                               .texels = "\xFF\x80"}),
                                  {1, 1, 1, 0.502F}));
    }
    EXPECT_CONTAINS(
        getMetadataError(assembleDds({.flags = 0x40, .bitsPerPixel = 16, .masks = {0xFF0000, 0xFF00, 0xFF}})),
        "no 16-bit color");
}

TEST(DdsMetadata, Bc1IsOpaqueUnlessTheHeaderDeclaresAlpha) {
    const auto decodeAlpha = [](DdsFields fields) {
        fields.texels = "\0\0\xFF\xFF\xFF\xFF\xFF\xFF"s;  // Index 3 of the three-color mode.
        return decodeTexture(asBytes(assembleDds(fields)), "a").image.pixel(0, 0).a;
    };
    EXPECT_EQ(decodeAlpha({.fourCc = "DXT1"}), 1);
    EXPECT_EQ(decodeAlpha({.flags = 5, .fourCc = "DXT1"}), 0);
    for (const std::uint32_t dxgiFormat : {70U, 71U, 72U}) {
        EXPECT_EQ(decodeAlpha({.dxgiFormat = dxgiFormat}), 1);
        EXPECT_EQ(decodeAlpha({.dxgiFormat = dxgiFormat, .alphaMode = 1}), 0);
    }
}

}  // namespace
}  // namespace skylume
