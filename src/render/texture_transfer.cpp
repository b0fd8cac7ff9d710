#include "render/texture_transfer.hpp"

#include <algorithm>

#include "base/fail.hpp"

namespace skylume::gpu {
namespace {

struct FormatPair {
    PixelFormat host;
    Format device;
};

constexpr std::array<FormatPair, 6> formatPairs{{
    {PixelFormat::srgb8, Format::rgba8Srgb},
    {PixelFormat::linear8, Format::rgba8},
    {PixelFormat::rgb9e5, Format::rgb9e5},
    {PixelFormat::r11g11b10f, Format::r11g11b10f},
    {PixelFormat::rgba16f, Format::rgba16f},
    {PixelFormat::rgba32f, Format::rgba32f},
}};

FormatPair selectUploadFormat(PixelFormat format) {
    const auto pair = std::ranges::find(formatPairs, format, &FormatPair::host);
    return pair != formatPairs.end() ? *pair : FormatPair{PixelFormat::rgba32f, Format::rgba32f};
}

void uploadSubresource(Device& device, const Texture& texture, Subresource subresource, const Image& image) {
    const PixelFormat format = selectUploadFormat(image.format()).host;
    if (format == image.format()) {
        device.writeResource(texture, subresource, image.bytes());
    } else {
        device.writeResource(texture, subresource, image.converted(format).bytes());
    }
}

}  // namespace

std::unique_ptr<Texture> uploadCubemap(Device& device, const Cubemap& cubemap) {
    auto texture = device.createTexture({.extent = {cubemap.size(), cubemap.size()},
                                         .format = selectUploadFormat(cubemap.format()).device,
                                         .dimension = TextureDimension::cube,
                                         .levelCount = cubemap.levels()});
    for (std::uint32_t level = 0; level < cubemap.levels(); ++level) {
        for (const Face face : allFaces) {
            uploadSubresource(device, *texture, {level, static_cast<std::uint32_t>(face)},
                              cubemap.face(face, level));
        }
    }
    return texture;
}

std::unique_ptr<Texture> uploadImage(Device& device, const Image& image, std::span<const Image> mips) {
    auto texture = device.createTexture({.extent = image.extent(),
                                         .format = selectUploadFormat(image.format()).device,
                                         .levelCount = static_cast<std::uint32_t>(mips.size() + 1)});
    for (std::uint32_t level = 0; level <= mips.size(); ++level) {
        uploadSubresource(device, *texture, {level}, level == 0 ? image : mips[level - 1]);
    }
    return texture;
}

std::unique_ptr<Texture> createWhiteTexture(Device& device, TextureDimension dimension) {
    auto texture = device.createTexture({.extent = {1, 1}, .dimension = dimension});
    const std::array<std::uint8_t, 4> white{255, 255, 255, 255};
    for (std::uint32_t layer = 0; layer < texture->getDesc().getLayerCount(); ++layer) {
        device.writeResource(*texture, {0, layer}, std::as_bytes(std::span(white)));
    }
    return texture;
}

Cubemap readCubemap(Device& device, const Texture& cube) {
    const TextureDesc& desc = cube.getDesc();
    const auto pair = std::ranges::find(formatPairs, desc.format, &FormatPair::device);
    if (pair == formatPairs.end()) {
        fail("cannot read back the cubemap: texture format {} has no PixelFormat equivalent",
             static_cast<int>(desc.format));
    }
    Cubemap cubemap(desc.extent.width, pair->host, desc.levelCount);
    for (std::uint32_t level = 0; level < desc.levelCount; ++level) {
        for (const Face face : allFaces) {
            device.readTexture(cube, {level, static_cast<std::uint32_t>(face)},
                               cubemap.face(face, level).bytes());
        }
    }
    return cubemap;
}

Image readImage(Device& device, const Texture& texture, PixelFormat pixelFormat) {
    Image image(texture.getDesc().extent, pixelFormat);
    device.readTexture(texture, {}, image.bytes());
    return image;
}

}  // namespace skylume::gpu
