#include "render/gpu/d3d11/d3d11_resources.hpp"

#include <array>
#include <cstring>
#include <limits>
#include <utility>

#include "base/fail.hpp"
#include "base/text.hpp"

namespace skylume::gpu::d3d11 {
namespace {

DXGI_FORMAT toDxgiFormat(Format format) {
    // depth32f is typeless: it is viewed as D32_FLOAT for rendering and R32_FLOAT for sampling.
    constexpr std::array formats{DXGI_FORMAT_R8G8B8A8_UNORM,     DXGI_FORMAT_R8G8B8A8_UNORM_SRGB,
                                 DXGI_FORMAT_R16G16B16A16_UNORM, DXGI_FORMAT_R16G16B16A16_FLOAT,
                                 DXGI_FORMAT_R32G32B32A32_FLOAT, DXGI_FORMAT_R9G9B9E5_SHAREDEXP,
                                 DXGI_FORMAT_R11G11B10_FLOAT,    DXGI_FORMAT_BC6H_UF16,
                                 DXGI_FORMAT_R32_UINT,           DXGI_FORMAT_R32_TYPELESS};
    static_assert(formats.size() == static_cast<std::size_t>(Format::depth32f) + 1);
    return formats.at(std::to_underlying(format));
}

UINT getBindFlags(const TextureDesc& desc) {
    UINT flags = D3D11_BIND_SHADER_RESOURCE;
    if (desc.usage == TextureUsage::storage) {
        flags |= D3D11_BIND_UNORDERED_ACCESS;
    } else if (desc.usage == TextureUsage::renderTarget) {
        flags |= desc.format == Format::depth32f ? D3D11_BIND_DEPTH_STENCIL : D3D11_BIND_RENDER_TARGET;
    }
    return flags;
}

/// Sets the members common to D3D11_TEXTURE2D_DESC and D3D11_TEXTURE3D_DESC.
template <typename NativeDesc>
NativeDesc makeTextureDesc(const TextureDesc& desc, D3D11_USAGE usage) {
    NativeDesc result{};
    result.Width = desc.extent.width;
    result.Height = desc.extent.height;
    result.MipLevels = desc.levelCount;
    result.Format = toDxgiFormat(desc.format);
    result.Usage = usage;
    if (usage == D3D11_USAGE_STAGING) {
        result.CPUAccessFlags = D3D11_CPU_ACCESS_READ;
    } else {
        result.BindFlags = getBindFlags(desc);
    }
    return result;
}

ComPtr<ID3D11Resource> createTextureResource(const Context& context, const TextureDesc& desc,
                                             D3D11_USAGE usage) {
    const std::string action = formatText("create a {}x{} texture", desc.extent.width, desc.extent.height);
    if (desc.dimension == TextureDimension::texture3d) {
        auto desc3d = makeTextureDesc<D3D11_TEXTURE3D_DESC>(desc, usage);
        desc3d.Depth = desc.depth;
        ComPtr<ID3D11Texture3D> texture;
        checkResult(context.device->CreateTexture3D(&desc3d, nullptr, &texture), action);
        return texture;
    }
    auto desc2d = makeTextureDesc<D3D11_TEXTURE2D_DESC>(desc, usage);
    desc2d.ArraySize = desc.getLayerCount();
    desc2d.SampleDesc.Count = desc.sampleCount;
    desc2d.MiscFlags = desc.dimension == TextureDimension::cube ? UINT{D3D11_RESOURCE_MISC_TEXTURECUBE} : 0;
    ComPtr<ID3D11Texture2D> texture;
    checkResult(context.device->CreateTexture2D(&desc2d, nullptr, &texture), action);
    return texture;
}

D3D11_SHADER_RESOURCE_VIEW_DESC makeShaderResourceViewDesc(const TextureDesc& desc) {
    D3D11_SHADER_RESOURCE_VIEW_DESC viewDesc{};
    viewDesc.Format = desc.format == Format::depth32f ? DXGI_FORMAT_R32_FLOAT : toDxgiFormat(desc.format);
    if (desc.dimension == TextureDimension::cube) {
        viewDesc.ViewDimension = D3D11_SRV_DIMENSION_TEXTURECUBE;
        viewDesc.TextureCube.MipLevels = desc.levelCount;
    } else if (desc.dimension == TextureDimension::texture3d) {
        viewDesc.ViewDimension = D3D11_SRV_DIMENSION_TEXTURE3D;
        viewDesc.Texture3D.MipLevels = desc.levelCount;
    } else if (desc.dimension == TextureDimension::texture2dArray) {
        viewDesc.ViewDimension = D3D11_SRV_DIMENSION_TEXTURE2DARRAY;
        viewDesc.Texture2DArray.MipLevels = desc.levelCount;
        viewDesc.Texture2DArray.ArraySize = desc.getLayerCount();
    } else if (desc.sampleCount > 1) {
        viewDesc.ViewDimension = D3D11_SRV_DIMENSION_TEXTURE2DMS;
    } else {
        viewDesc.ViewDimension = D3D11_SRV_DIMENSION_TEXTURE2D;
        viewDesc.Texture2D.MipLevels = desc.levelCount;
    }
    return viewDesc;
}

D3D11_UNORDERED_ACCESS_VIEW_DESC makeUnorderedAccessViewDesc(const TextureDesc& desc, std::uint32_t level) {
    D3D11_UNORDERED_ACCESS_VIEW_DESC viewDesc{};
    viewDesc.Format = toDxgiFormat(desc.format);
    if (desc.dimension == TextureDimension::texture2d) {
        viewDesc.ViewDimension = D3D11_UAV_DIMENSION_TEXTURE2D;
        viewDesc.Texture2D = {.MipSlice = level};
    } else if (desc.dimension == TextureDimension::texture3d) {
        viewDesc.ViewDimension = D3D11_UAV_DIMENSION_TEXTURE3D;
        viewDesc.Texture3D = {.MipSlice = level, .WSize = desc.getSliceCount(level)};
    } else {
        viewDesc.ViewDimension = D3D11_UAV_DIMENSION_TEXTURE2DARRAY;
        viewDesc.Texture2DArray = {.MipSlice = level, .ArraySize = desc.getLayerCount()};
    }
    return viewDesc;
}

UINT getSubresourceIndex(const TextureDesc& desc, Subresource subresource) {
    return subresource.layer * desc.levelCount + subresource.level;
}

/// A staging texture whose last mip level has the size of `level`. The top level of a bc6h texture must
/// consist of whole blocks, so for that format the chain starts at level 0.
TextureDesc makeStagingDesc(const TextureDesc& desc, std::uint32_t level) {
    const std::uint32_t firstLevel = desc.format == Format::bc6h ? 0 : level;
    return {.extent = desc.getLevelExtent(firstLevel),
            .format = desc.format,
            .dimension = desc.dimension == TextureDimension::texture3d ? TextureDimension::texture3d
                                                                       : TextureDimension::texture2d,
            .depth = desc.getSliceCount(firstLevel),
            .levelCount = level - firstLevel + 1};
}

ComPtr<ID3D11Buffer> createBufferResource(const Context& context, const D3D11_BUFFER_DESC& desc) {
    ComPtr<ID3D11Buffer> buffer;
    checkResult(context.device->CreateBuffer(&desc, nullptr, &buffer),
                formatText("create a buffer of {} bytes", desc.ByteWidth));
    return buffer;
}

}  // namespace

D3d11Texture::D3d11Texture(const Context& context, const TextureDesc& description)
    : Texture(description), resource(createTextureResource(context, description, D3D11_USAGE_DEFAULT)) {
    ID3D11Device& device = *context.device.Get();
    const D3D11_SHADER_RESOURCE_VIEW_DESC viewDesc = makeShaderResourceViewDesc(getDesc());
    checkResult(device.CreateShaderResourceView(resource.Get(), &viewDesc, &shaderResourceView),
                "create a texture SRV");
    if (getDesc().usage == TextureUsage::storage) {
        unorderedAccessViews.resize(getDesc().levelCount);
        for (std::uint32_t level = 0; level < getDesc().levelCount; ++level) {
            const D3D11_UNORDERED_ACCESS_VIEW_DESC uavDesc = makeUnorderedAccessViewDesc(getDesc(), level);
            checkResult(
                device.CreateUnorderedAccessView(resource.Get(), &uavDesc, &unorderedAccessViews[level]),
                "create a texture UAV");
        }
    } else if (getDesc().usage == TextureUsage::renderTarget && getDesc().format == Format::depth32f) {
        const auto dimension =
            getDesc().sampleCount > 1 ? D3D11_DSV_DIMENSION_TEXTURE2DMS : D3D11_DSV_DIMENSION_TEXTURE2D;
        const D3D11_DEPTH_STENCIL_VIEW_DESC depth{DXGI_FORMAT_D32_FLOAT, dimension};
        checkResult(device.CreateDepthStencilView(resource.Get(), &depth, &depthStencilView),
                    "create a depth-stencil view");
    } else if (getDesc().usage == TextureUsage::renderTarget) {
        checkResult(device.CreateRenderTargetView(resource.Get(), nullptr, &renderTargetView),
                    "create a render target view");
    }
}

void D3d11Texture::writeSubresource(const Context& context, Subresource subresource,
                                    std::span<const std::byte> bytes) const {
    const HostLayout layout = computeHostLayout(getDesc(), subresource.level);
    context.immediateContext->UpdateSubresource(resource.Get(), getSubresourceIndex(getDesc(), subresource),
                                                nullptr, bytes.data(), static_cast<UINT>(layout.rowPitch),
                                                static_cast<UINT>(layout.rowPitch * layout.rowCount));
}

void D3d11Texture::readSubresource(const Context& context, Subresource subresource,
                                   std::span<std::byte> bytes) const {
    const TextureDesc stagingDesc = makeStagingDesc(getDesc(), subresource.level);
    const ComPtr<ID3D11Resource> staging = createTextureResource(context, stagingDesc, D3D11_USAGE_STAGING);
    context.immediateContext->CopySubresourceRegion(staging.Get(), stagingDesc.levelCount - 1, 0, 0, 0,
                                                    resource.Get(),
                                                    getSubresourceIndex(getDesc(), subresource), nullptr);
    const ScopedMapping mapping(context, staging.Get(), D3D11_MAP_READ, stagingDesc.levelCount - 1);
    const HostLayout layout = computeHostLayout(getDesc(), subresource.level);
    for (std::size_t slice = 0; slice < layout.sliceCount; ++slice) {
        for (std::size_t y = 0; y < layout.rowCount; ++y) {
            std::memcpy(&bytes[(slice * layout.rowCount + y) * layout.rowPitch],
                        mapping.getRowPointer(y, slice), layout.rowPitch);
        }
    }
}

ComPtr<ID3D11Buffer> createDynamicBuffer(const Context& context, UINT byteCount, D3D11_BIND_FLAG binding) {
    return createBufferResource(context, {.ByteWidth = byteCount,
                                          .Usage = D3D11_USAGE_DYNAMIC,
                                          .BindFlags = static_cast<UINT>(binding),
                                          .CPUAccessFlags = D3D11_CPU_ACCESS_WRITE});
}

D3d11Buffer::D3d11Buffer(const Context& context, const BufferDesc& description) : Buffer(description) {
    if (getDesc().byteCount > std::numeric_limits<UINT>::max()) {
        fail("a buffer of {} bytes exceeds the Direct3D 11 limit of 4 GB", getDesc().byteCount);
    }
    // Direct3D rejects a ByteWidth of 0.
    const UINT byteWidth = std::max(static_cast<UINT>(getDesc().byteCount), 16U);
    if (getDesc().usage == BufferUsage::index32) {
        resource = createDynamicBuffer(context, byteWidth, D3D11_BIND_INDEX_BUFFER);
        return;
    }

    const bool isUint = getDesc().usage == BufferUsage::storageR32ui;
    D3D11_SHADER_RESOURCE_VIEW_DESC viewDesc{isUint ? DXGI_FORMAT_R32_UINT : DXGI_FORMAT_R32G32B32A32_FLOAT,
                                             D3D11_SRV_DIMENSION_BUFFER};
    viewDesc.Buffer.NumElements = byteWidth / (isUint ? 4 : 16);
    if (getDesc().usage == BufferUsage::texelRgba32f) {
        resource = createDynamicBuffer(context, byteWidth, D3D11_BIND_SHADER_RESOURCE);
    } else {
        resource = createBufferResource(
            context,
            {.ByteWidth = byteWidth, .BindFlags = D3D11_BIND_SHADER_RESOURCE | D3D11_BIND_UNORDERED_ACCESS});
        D3D11_UNORDERED_ACCESS_VIEW_DESC uavDesc{viewDesc.Format, D3D11_UAV_DIMENSION_BUFFER};
        uavDesc.Buffer.NumElements = viewDesc.Buffer.NumElements;
        checkResult(context.device->CreateUnorderedAccessView(resource.Get(), &uavDesc, &unorderedAccessView),
                    "create a buffer UAV");
    }
    checkResult(context.device->CreateShaderResourceView(resource.Get(), &viewDesc, &shaderResourceView),
                "create a buffer SRV");
    if (getDesc().usage == BufferUsage::uniformRgba32f) {
        constantBuffer =
            createBufferResource(context, {.ByteWidth = byteWidth, .BindFlags = D3D11_BIND_CONSTANT_BUFFER});
    }
}

void D3d11Buffer::readBytes(const Context& context, std::span<std::byte> bytes) const {
    const ComPtr<ID3D11Buffer> staging =
        createBufferResource(context, {.ByteWidth = static_cast<UINT>(getDesc().byteCount),
                                       .Usage = D3D11_USAGE_STAGING,
                                       .CPUAccessFlags = D3D11_CPU_ACCESS_READ});
    context.immediateContext->CopyResource(staging.Get(), resource.Get());
    std::memcpy(bytes.data(), ScopedMapping(context, staging.Get(), D3D11_MAP_READ).getRowPointer(),
                bytes.size());
}

}  // namespace skylume::gpu::d3d11
