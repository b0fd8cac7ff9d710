#pragma once

#include <array>
#include <cstdint>

#include "runtime/gpu/buffer_desc.hpp"
#include "runtime/gpu/d3d11/d3d11_device.hpp"
#include "skylume/runtime.h"

namespace skylume::runtime::d3d11 {

/// What SkylumeResource::backendData points to.
struct Resource {
    /// The texture or texel buffer. Passes write it instead of `constantBuffer`, which cannot have a UAV.
    ComPtr<ID3D11Resource> storage;
    ComPtr<ID3D11Buffer> constantBuffer;
    ComPtr<ID3D11ShaderResourceView> shaderResourceView;
    /// One for each level; none unless passes write the resource.
    std::array<ComPtr<ID3D11UnorderedAccessView>, D3D11_REQ_MIP_LEVELS> unorderedAccessViews;
    bool isImportedTexture = false;
};

[[nodiscard]] inline const Resource& getResource(const SkylumeResource& resource) {
    return *static_cast<const Resource*>(resource.backendData);
}

[[nodiscard]] Resource createResource(ID3D11Device& device, const SkylumeResourceDesc& desc);

struct ImportedCubemap {
    Resource resource;
    std::uint32_t faceSize = 0;
};

/// Throws SKYLUME_ERROR_INVALID_ARGUMENT unless `view` is a filterable cube view of `device`.
[[nodiscard]] ImportedCubemap importCubemap(ID3D11Device& device, ID3D11ShaderResourceView* view);

/// Throws SKYLUME_ERROR_INVALID_ARGUMENT unless `source` is a buffer of `device` that allows a typed view of
/// `range`.
[[nodiscard]] Resource importBuffer(ID3D11Device& device, ID3D11Buffer* source, const BufferRange& range);

}  // namespace skylume::runtime::d3d11
