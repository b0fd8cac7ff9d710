#include "io/containers/ktx2_descriptor.hpp"

#include <array>
#include <bit>
#include <optional>
#include <string>
#include <variant>

namespace skylume {

namespace {

constexpr std::uint8_t dfdRgbModel = 1;
constexpr std::uint32_t dfdAlphaChannel = 15;

// The qualifiers of a sample.
constexpr std::uint32_t dfdIsLinear = 0x10;
constexpr std::uint32_t dfdIsExponent = 0x20;
constexpr std::uint32_t dfdIsSigned = 0x40;
constexpr std::uint32_t dfdIsFloat = 0x80;

struct DfdTransfer {
    std::string_view name;
    /// Empty if the color stage does not support it.
    std::optional<TransferFunction> function;
    double gamma = 1;
};

/// Indexed by khr_df_transfer_e minus 1.
constexpr auto dfdTransfers = [] {
    using enum TransferFunction;
    return std::to_array<DfdTransfer>({
        {"LINEAR", linear},
        {"SRGB", srgb},
        {"ITU", bt709},
        {"NTSC", gamma, 2.2},
        {"SLOG"},
        {"SLOG2"},
        {"BT1886", gamma, 2.4},
        {"HLG_OETF"},
        {"HLG_EOTF", hlg},
        {"PQ_EOTF", pq},
        {"PQ_OETF"},
        {"DCIP3", st428},
        {"PAL_OETF"},
        {"PAL625_EOTF", gamma, 2.8},
        {"ST240", st240},
        {"ACESCC", acesCc},
        {"ACESCCT", acesCct},
        {"ADOBERGB", gamma, 563.0 / 256},
        {"HLG_UNNORMALIZED_OETF"},
    });
}();

void applyDfdTransfer(std::uint8_t code, bool isSrgbFormat, ColorDescription& color) {
    if (code > dfdTransfers.size()) {
        fail("the KTX2 transfer function {} is unknown", code);
    }
    if (code == 0) {
        return;
    }
    const DfdTransfer& transfer = dfdTransfers.at(code - 1);
    if (isSrgbFormat && transfer.function != TransferFunction::srgb) {
        fail("the KTX2 transfer function {} contradicts the sRGB vkFormat", transfer.name);
    }
    if (!transfer.function) {
        fail("the KTX2 transfer function {} is not supported", transfer.name);
    }
    color.transfer = transfer.function;
    color.gamma = transfer.gamma;
}

Primaries getDfdPrimaries(std::uint8_t code) {
    using namespace standard_primaries;
    // Indexed by khr_df_primaries_e, in which 0 is unspecified.
    constexpr std::array primaries{rec709,  rec709,  bt601Ebu, bt601Smpte, bt2020,    cieXyz,
                                   acesAp0, acesAp1, ntsc1953, pal525,     displayP3, adobeRgb};
    if (code >= primaries.size()) {
        fail("the KTX2 color primaries {} are unknown", code);
    }
    return primaries.at(code);
}

void checkDfdColorModel(std::uint8_t model, const TexelFormat& format) {
    // Indexed by khr_df_model_e; 128 to 134 are BC1 to BC7.
    constexpr std::array<std::string_view, 16> names{
        "unspecified", "RGBSDA",   "YUVSDA",   "YIQSDA", "LABSDA",   "CMYKA", "XYZW",   "HSVA_ANG",
        "HSLA_ANG",    "HSVA_HEX", "HSLA_HEX", "YCGCOA", "YCCBCCRC", "ICTCP", "CIEXYZ", "CIEXYY"};
    if (model > dfdRgbModel && !(format.isBlockCompressed() && model >= 128 && model <= 134)) {
        fail("the KTX2 color model {} is not supported for {}",
             model < names.size() ? std::string(names.at(model)) : std::to_string(model), format.name);
    }
}

/// The channel id that an uncompressed `format` stores at `bitOffset`.
std::uint32_t getChannelAtBit(const TexelFormat& format, std::uint32_t bitOffset) {
    const PixelFormat decodedFormat = format.getDecodedFormat();
    std::size_t channel = 0;
    if (const auto* layout = std::get_if<BitmaskLayout>(&format.storage)) {
        while (channel < 3 && (layout->masks.at(channel) >> bitOffset % 32 & 1U) == 0) {
            ++channel;
        }
    } else if (decodedFormat == PixelFormat::rgb9e5 || decodedFormat == PixelFormat::r11g11b10f) {
        channel = bitOffset / (decodedFormat == PixelFormat::rgb9e5 ? 9 : 11);
    } else {
        channel = bitOffset / (2 * bytesPerPixel(decodedFormat));
    }
    return channel < 3 ? static_cast<std::uint32_t>(channel) : dfdAlphaChannel;
}

/// The samples must restate the vkFormat. If they differ, a GPU and a reader of the descriptor disagree.
void checkDfdSamples(ByteReader samples, const TexelFormat& format) {
    while (samples.getRemainingSize() > 0) {
        const std::uint32_t bitOffset = samples.readU16();
        samples.readBytes(1);  // bitLength
        const std::uint32_t channelType = samples.readU8();
        samples.readBytes(4);  // samplePosition
        const std::uint32_t lowerValue = samples.readU32();
        samples.readBytes(4);  // sampleUpper
        if ((channelType & dfdIsExponent) != 0) {
            continue;
        }
        if (const std::uint32_t channel = channelType & 0xFU; channel != getChannelAtBit(format, bitOffset)) {
            fail("the KTX2 descriptor has channel id {} at bit {}, which contradicts the vkFormat {}",
                 channel, bitOffset, format.name);
        }
        if (lowerValue != 0 && !isHighDynamicRange(format.getDecodedFormat())) {
            fail(
                "the KTX2 descriptor has sampleLower {}, which contradicts the full range of the vkFormat {}",
                lowerValue, format.name);
        }
    }
}

/// Builds the sample entries of the descriptor: each channel's bit range, and the values
/// that represent 0 and 1.
ByteWriter buildDfdSamples(const TextureWriteJob& job) {
    constexpr auto one = std::bit_cast<std::uint32_t>(1.0F);
    constexpr auto minusOne = std::bit_cast<std::uint32_t>(-1.0F);

    ByteWriter samples;
    const auto addSample = [&](std::uint32_t offset, std::uint32_t bits, std::uint32_t channel,
                               std::array<std::uint32_t, 2> range) {
        samples.writeU16(offset).writeU8(bits - 1).writeU8(channel).writeU32(0);
        samples.writeU32(range[0]).writeU32(range[1]);
    };
    if (job.options.bc6h) {
        addSample(0, 128, dfdIsFloat, {0, one});
        return samples;
    }
    const auto bits = static_cast<std::uint32_t>(2 * bytesPerPixel(job.format));
    for (std::uint32_t channel = 0; channel < 3; ++channel) {
        if (job.format == PixelFormat::rgb9e5) {
            addSample(9 * channel, 9, channel, {0, 8448});
            addSample(27, 5, channel | dfdIsExponent, {15, 31});
        } else if (job.format == PixelFormat::r11g11b10f) {
            addSample(11 * channel, channel == 2 ? 10 : 11, channel | dfdIsFloat, {0, one});
        } else if (bits == 8) {
            addSample(8 * channel, 8, channel, {0, 255});
        } else {
            addSample(bits * channel, bits, channel | dfdIsFloat | dfdIsSigned, {minusOne, one});
        }
    }
    if (!isHighDynamicRange(job.format)) {
        addSample(24, 8, dfdAlphaChannel | (job.format == PixelFormat::srgb8 ? dfdIsLinear : 0), {0, 255});
    } else if (bits > 8) {
        addSample(3 * bits, bits, dfdAlphaChannel | dfdIsFloat | dfdIsSigned, {minusOne, one});
    }
    return samples;
}

}  // namespace

ColorDescription parseDataFormatDescriptor(const ByteSource& descriptor, std::uint32_t vulkanFormat) {
    constexpr std::size_t blockHeaderBytes = 24;
    constexpr std::size_t sampleBytes = 16;
    ColorDescription color;
    if (descriptor.size() == 0) {
        return color;
    }
    if (descriptor.size() < 4 + blockHeaderBytes) {
        fail("the KTX2 descriptor is corrupt: it has only {} bytes", descriptor.size());
    }
    // Only the first block is read, and its size field has 16 bits.
    const Buffer bytes = descriptor.sliceFrom(4).getPrefix(UINT16_MAX).copyToBuffer();
    ByteReader reader(bytes.getBytes());
    if (reader.readU32() != 0) {
        fail("the KTX2 descriptor is corrupt: it does not start with the basic block");
    }
    reader.readBytes(2);  // versionNumber
    const std::size_t blockBytes = reader.readU16();
    if (blockBytes < blockHeaderBytes || blockBytes > bytes.size() ||
        (blockBytes - blockHeaderBytes) % sampleBytes != 0) {
        fail("the KTX2 descriptor is corrupt: invalid block size {}", blockBytes);
    }
    const TexelFormat& format = findTexelFormat(&FormatCodes::vulkan, vulkanFormat);
    checkDfdColorModel(reader.readU8(), format);
    color.primaries = getDfdPrimaries(reader.readU8());
    applyDfdTransfer(reader.readU8(), format.srgbCodes.vulkan == vulkanFormat, color);
    color.alpha = (reader.readU8() & 1U) != 0 ? AlphaMode::premultiplied : AlphaMode::straight;
    if (!format.isBlockCompressed()) {
        checkDfdSamples(ByteReader(bytes.getBytes().first(blockBytes).subspan(blockHeaderBytes)), format);
    }
    return color;
}

ByteWriter buildDataFormatDescriptor(const TextureWriteJob& job) {
    constexpr std::uint8_t bc6hModel = 133;
    constexpr std::uint8_t rec709 = 1;
    const std::uint8_t transfer = job.format == PixelFormat::srgb8 ? 2 : 1;
    const std::uint8_t blockDimension = job.options.bc6h ? 3 : 0;
    const ByteWriter samples = buildDfdSamples(job);
    ByteWriter descriptor;
    descriptor.writeU32(28 + samples.size()).writeU32(0).writeU16(2).writeU16(24 + samples.size());
    descriptor.writeU8(job.options.bc6h ? bc6hModel : dfdRgbModel)
        .writeU8(rec709)
        .writeU8(transfer)
        .writeU8(0);
    descriptor.writeU8(blockDimension).writeU8(blockDimension).writeZeros(2);
    return descriptor.writeU64(job.getTexelFormat().getElementBytes()).writeBytes(samples.getBytes());
}

}  // namespace skylume
