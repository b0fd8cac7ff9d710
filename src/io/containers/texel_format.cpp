#include "io/containers/texel_format.hpp"

#include <algorithm>

#include "base/fail.hpp"
#include "base/parallel.hpp"
#include "base/text.hpp"
#include "core/image/pixel_format.hpp"
#include "io/containers/bc/block_decoders.hpp"

namespace skylume {

namespace {

constexpr auto texelFormats = [] {
    using enum PixelFormat;
    return std::to_array<TexelFormat>({
        {"RGBA8", srgb8, {28, 37, 0x8058}, {29, 43, 0x8C43}},
        {"BGRA8", bitmask_layouts::bgra8, {87, 44}, {91, 50}},
        {"BGRX8", bitmask_layouts::bgrx8, {88}, {93}},
        {"RGB8", bitmask_layouts::rgb8, {0, 23, 0x8051}, {0, 29, 0x8C41}},
        {"BGR8", bitmask_layouts::bgr8, {0, 30}, {0, 36}},
        {"RG8", BitmaskLayout{2, {0xFF, 0xFF00}}, {49, 16, 0x822B}, {0, 22}},
        {"R8", bitmask_layouts::gray8, {61, 9, 0x8229}, {0, 15}},
        {"RGB565", BitmaskLayout{2, {0xF800, 0x7E0, 0x1F}}, {85, 4, 0x8D62}},
        {"BGR5A1", BitmaskLayout{2, {0x7C00, 0x3E0, 0x1F, 0x8000}}, {86, 8}},
        {"BGRA4", BitmaskLayout{2, {0xF00, 0xF0, 0xF, 0xF000}}, {115}},
        {"RGB10A2", BitmaskLayout{4, {0x3FF, 0xFFC00, 0x3FF00000, 0xC0000000}}, {24, 64, 0x8059}},
        {"RGBA16", srgb16, {11, 91, 0x805B}},
        {"RGB16", ChannelLayout{srgb16, 3}, {0, 84, 0x8054}},
        {"R16", ChannelLayout{srgb16, 1}, {56, 70, 0x822A}},
        {"RGB9E5", rgb9e5, {67, 123, 0x8C3D}},
        {"R11G11B10F", r11g11b10f, {26, 122, 0x8C3A}},
        {"RGBA16F", rgba16f, {10, 97, 0x881A}},
        {"RGB16F", ChannelLayout{rgba16f, 3}, {0, 90, 0x881B}},
        {"RG16F", ChannelLayout{rgba16f, 2}, {34, 83, 0x822F}},
        {"R16F", ChannelLayout{rgba16f, 1}, {54, 76, 0x822D}},
        {"RGBA32F", rgba32f, {2, 109, 0x8814}},
        {"RGB32F", ChannelLayout{rgba32f, 3}, {6, 106, 0x8815}},
        {"RG32F", ChannelLayout{rgba32f, 2}, {16, 103, 0x8230}},
        {"R32F", ChannelLayout{rgba32f, 1}, {41, 100, 0x822E}},
        {"BC1", BlockCompression{srgb8, 8, decodeBc1}, {71, 133, 0x83F1}, {72, 134, 0x8C4D}},
        {"BC1", BlockCompression{srgb8, 8, decodeBc1Opaque}, {0, 131, 0x83F0}, {0, 132, 0x8C4C}},
        {"BC2", BlockCompression{srgb8, 16, decodeBc2}, {74, 135, 0x83F2}, {75, 136, 0x8C4E}},
        {"BC3", BlockCompression{srgb8, 16, decodeBc3}, {77, 137, 0x83F3}, {78, 138, 0x8C4F}},
        {"BC6H", BlockCompression{rgba16f, 16, decodeBc6hUnsigned}, {95, 143, 0x8E8F}},
        {"BC6H signed", BlockCompression{rgba16f, 16, decodeBc6hSigned}, {96, 144, 0x8E8E}},
        {"BC7", BlockCompression{srgb8, 16, decodeBc7}, {98, 145, 0x8E8C}, {99, 146, 0x8E8D}},
    });
}();

struct UnsupportedFormatRange {
    std::string_view name;
    FormatCodes first, last;
};

constexpr auto unsupportedFormatRanges = std::to_array<UnsupportedFormatRange>({
    {"BC4", {79, 139, 0x8DBB}, {81, 140, 0x8DBC}},
    {"BC5", {82, 141, 0x8DBD}, {84, 142, 0x8DBE}},
    {"ETC1", {0, 0, 0x8D64}, {0, 0, 0x8D64}},
    {"ETC2", {0, 147, 0x9270}, {0, 156, 0x9279}},
    {"ASTC", {133, 157, 0x93B0}, {187, 184, 0x93E9}},
    {"ASTC HDR", {0, 1000066000}, {0, 1000066013}},
    {"PVRTC", {0, 1000054000, 0x8C00}, {0, 1000054007, 0x8C03}},
});

template <typename Sample>
void expandToRgba(const std::byte* source, std::uint32_t channelCount, Sample one, std::span<std::byte> row) {
    for (std::size_t offset = 0; offset < row.size();
         offset += 4 * sizeof(Sample), source += channelCount * sizeof(Sample)) {
        const auto loadSample = [&](std::size_t index) {
            return index < channelCount ? loadUnaligned<Sample>(source + index * sizeof(Sample)) : Sample{};
        };
        storeUnaligned(&row[offset], std::array{loadSample(0), loadSample(channelCount == 1 ? 0 : 1),
                                                loadSample(channelCount == 1 ? 0 : 2), one});
    }
}

void decodeTexelRow(PixelFormat /*format*/, const std::byte* source, Image& image, std::uint32_t y) {
    std::memcpy(image.row(y).data(), source, image.row(y).size());
}

void decodeTexelRow(const BitmaskLayout& layout, const std::byte* source, Image& image, std::uint32_t y) {
    layout.unpackPixels(source, image.width(), image.row(y).data());
}

void decodeTexelRow(const ChannelLayout& channels, const std::byte* source, Image& image, std::uint32_t y) {
    if (channels.format == PixelFormat::rgba32f) {
        expandToRgba(source, channels.channelCount, 1.0F, image.row(y));
    } else {
        const std::uint16_t one = channels.format == PixelFormat::rgba16f ? 0x3C00 : 0xFFFF;
        expandToRgba(source, channels.channelCount, one, image.row(y));
    }
}

void decodeTexelRow(const BlockCompression& compression, const std::byte* source, Image& image,
                    std::uint32_t blockRow) {
    const std::size_t pixelBytes = bytesPerPixel(compression.format);
    const std::uint32_t rowCount = std::min(4U, image.height() - 4 * blockRow);
    std::array<std::byte, std::size_t{16} * 8> texels{};
    for (std::uint32_t x = 0; x < image.width(); x += 4, source += compression.blockBytes) {
        compression.decodeBlock(source, texels.data());
        for (std::uint32_t y = 0; y < rowCount; ++y) {
            std::memcpy(&image.row(4 * blockRow + y)[x * pixelBytes], &texels[4 * pixelBytes * y],
                        std::min(4U, image.width() - x) * pixelBytes);
        }
    }
}

/// `sources` indexes red, green, blue, alpha, 0 and 1.
template <typename Sample>
void swizzleSamples(Image& image, std::array<std::size_t, 4> sources, Sample one) {
    for (std::size_t offset = 0; offset < image.bytes().size(); offset += 4 * sizeof(Sample)) {
        std::byte* pixel = &image.bytes()[offset];
        const auto [r, g, b, a] = loadUnaligned<std::array<Sample, 4>>(pixel);
        const std::array<Sample, 6> values{r, g, b, a, 0, one};
        storeUnaligned(pixel, std::array{values[sources[0]], values[sources[1]], values[sources[2]],
                                         values[sources[3]]});
    }
}

struct TexelElementInfo {
    PixelFormat format;
    std::size_t bytes;
};

TexelElementInfo getElementInfo(PixelFormat format) {
    return {format, bytesPerPixel(format)};
}
TexelElementInfo getElementInfo(const BitmaskLayout& layout) {
    return {layout.getUnpackedFormat(), layout.pixelSize};
}
TexelElementInfo getElementInfo(const ChannelLayout& channels) {
    return {channels.format, bytesPerPixel(channels.format) / 4 * channels.channelCount};
}
TexelElementInfo getElementInfo(const BlockCompression& compression) {
    return {compression.format, compression.blockBytes};
}

}  // namespace

PixelFormat TexelFormat::getDecodedFormat() const {
    return std::visit([](const auto& layout) { return getElementInfo(layout).format; }, storage);
}

std::size_t TexelFormat::getElementBytes() const {
    return std::visit([](const auto& layout) { return getElementInfo(layout).bytes; }, storage);
}

Image TexelFormat::decodeSurface(const ByteSource& surface, Extent extent, std::size_t stride) const {
    Image image(extent, getDecodedFormat());
    if (std::holds_alternative<PixelFormat>(storage) && stride == getRowBytes(extent)) {
        surface.slice(0, image.bytes().size()).copyTo(image.bytes().data());
        return image;
    }
    const std::size_t rowsPerTask = getRowsPerTask(extent.width * (isBlockCompressed() ? 4 : 1));
    parallelFor(getRowCount(extent), rowsPerTask, [&](std::size_t begin, std::size_t end) {
        Buffer scratch;
        const Bytes band = surface.slice(begin * stride, (end - begin) * stride).readBytes(scratch);
        for (auto row = static_cast<std::uint32_t>(begin); row < end; ++row) {
            const std::byte* source = &band[(row - begin) * stride];
            std::visit([&](const auto& layout) { decodeTexelRow(layout, source, image, row); }, storage);
        }
    });
    return image;
}

void TexelFormat::applySwizzle(Image& image, std::string_view swizzle) const {
    constexpr std::string_view sourceNames = "rgba01";
    // Decoding has replicated a single channel, but a swizzle reads absent color channels as 0.
    const auto* channels = std::get_if<ChannelLayout>(&storage);
    const bool isSingleChannel = channels != nullptr ? channels->channelCount == 1 : getElementBytes() == 1;
    std::array<std::size_t, 4> sources{};
    std::ranges::transform(swizzle, sources.begin(), [&](char source) {
        return sourceNames.find(isSingleChannel && (source == 'g' || source == 'b') ? '0' : source);
    });
    if (image.format() == PixelFormat::rgb9e5 || image.format() == PixelFormat::r11g11b10f) {
        image = image.converted(PixelFormat::rgba16f);
    }
    if (image.format() == PixelFormat::srgb8) {
        swizzleSamples<std::uint8_t>(image, sources, 0xFF);
    } else if (image.format() == PixelFormat::rgba32f) {
        swizzleSamples(image, sources, 1.0F);
    } else {
        swizzleSamples<std::uint16_t>(image, sources,
                                      image.format() == PixelFormat::rgba16f ? 0x3C00 : 0xFFFF);
    }
}

void failUnsupportedFormat(std::string_view format) {
    fail("unsupported texel format: {}; use the source image instead", format);
}

const TexelFormat& findTexelFormat(std::uint32_t FormatCodes::* api, std::uint32_t code) {
    for (const TexelFormat& format : texelFormats) {
        if (code != 0 && (format.codes.*api == code || format.srgbCodes.*api == code)) {
            return format;
        }
    }
    for (const UnsupportedFormatRange& range : unsupportedFormatRanges) {
        if (code != 0 && code >= range.first.*api && code <= range.last.*api) {
            failUnsupportedFormat(range.name);
        }
    }
    if (api == &FormatCodes::gl) {
        failUnsupportedFormat(formatText("OpenGL format {:#x}", code));
    }
    failUnsupportedFormat(formatText("{} format {}", api == &FormatCodes::dxgi ? "DXGI" : "Vulkan", code));
}

}  // namespace skylume
