#pragma once

#include <span>
#include <vector>

#include "render/gpu/d3d11/context.hpp"
#include "render/gpu/resources.hpp"

namespace skylume::gpu::d3d11 {

/// Only the views that the texture's usage requires are non-null.
struct D3d11Texture final : Texture {
    D3d11Texture(const Context& context, const TextureDesc& description);

    void writeSubresource(const Context& context, Subresource subresource,
                          std::span<const std::byte> bytes) const;
    void readSubresource(const Context& context, Subresource subresource, std::span<std::byte> bytes) const;

    ComPtr<ID3D11Resource> resource;
    ComPtr<ID3D11ShaderResourceView> shaderResourceView;
    std::vector<ComPtr<ID3D11UnorderedAccessView>> unorderedAccessViews;  ///< One for each level.
    ComPtr<ID3D11RenderTargetView> renderTargetView;
    ComPtr<ID3D11DepthStencilView> depthStencilView;
};

struct D3d11Buffer final : Buffer {
    D3d11Buffer(const Context& context, const BufferDesc& description);

    void readBytes(const Context& context, std::span<std::byte> bytes) const;

    ComPtr<ID3D11Buffer> resource;
    /// The copy of a `uniformRgba32f` buffer that shaders read: a constant buffer can have no other binding.
    ComPtr<ID3D11Buffer> constantBuffer;
    ComPtr<ID3D11ShaderResourceView> shaderResourceView;
    ComPtr<ID3D11UnorderedAccessView> unorderedAccessView;
};

/// A D3D11_USAGE_DYNAMIC buffer, which the host rewrites with WRITE_DISCARD.
[[nodiscard]] ComPtr<ID3D11Buffer> createDynamicBuffer(const Context& context, UINT byteCount,
                                                       D3D11_BIND_FLAG binding);

inline const D3d11Texture& asD3d11Resource(const Texture& texture) {
    return static_cast<const D3d11Texture&>(texture);
}
inline const D3d11Buffer& asD3d11Resource(const Buffer& buffer) {
    return static_cast<const D3d11Buffer&>(buffer);
}

}  // namespace skylume::gpu::d3d11
