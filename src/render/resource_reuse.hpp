#pragma once

#include "render/gpu/device.hpp"

namespace skylume {

/// Recreates `texture` unless it exists and matches `desc`.
inline const gpu::Texture& ensureTexture(gpu::Device& device, std::unique_ptr<gpu::Texture>& texture,
                                         const gpu::TextureDesc& desc) {
    if (!texture || texture->getDesc() != desc) {
        texture.reset();
        texture = device.createTexture(desc);
    }
    return *texture;
}

/// Recreates `buffer` unless its size is from one to two times `desc.byteCount`.
inline const gpu::Buffer& ensureBuffer(gpu::Device& device, std::unique_ptr<gpu::Buffer>& buffer,
                                       gpu::BufferDesc desc) {
    desc.byteCount = std::max<std::size_t>(desc.byteCount, 256);
    if (!buffer || buffer->getDesc().byteCount < desc.byteCount ||
        buffer->getDesc().byteCount > 2 * desc.byteCount) {
        buffer.reset();
        buffer = device.createBuffer(desc);
    }
    return *buffer;
}

template <typename Item>
std::span<Item> reinterpretSpan(std::span<std::byte> bytes) {
    return {reinterpret_cast<Item*>(bytes.data()), bytes.size() / sizeof(Item)};
}

}  // namespace skylume
