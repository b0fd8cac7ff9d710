#pragma once

#include <span>

#include "render/gpu/device.hpp"
#include "skylume/cubemap.hpp"

namespace skylume::gpu {

/// Uploads all mip levels in the cubemap's own format, or as rgba32f if the device has no equivalent.
[[nodiscard]] std::unique_ptr<Texture> uploadCubemap(Device& device, const Cubemap& cubemap);
/// `mips` are the mip levels below `image`, largest first.
[[nodiscard]] std::unique_ptr<Texture> uploadImage(Device& device, const Image& image,
                                                   std::span<const Image> mips = {});
/// One texel in each layer.
[[nodiscard]] std::unique_ptr<Texture> createWhiteTexture(Device& device, TextureDimension dimension);

[[nodiscard]] Cubemap readCubemap(Device& device, const Texture& cube);
/// `pixelFormat` says how to interpret the bytes: an rgba8 target may hold sRGB or linear values.
[[nodiscard]] Image readImage(Device& device, const Texture& texture, PixelFormat pixelFormat);

}  // namespace skylume::gpu
