#include "runtime/gpu/d3d11/d3d11_resource.hpp"

#include <algorithm>

#include "runtime/failure.hpp"

namespace skylume::runtime::d3d11 {
namespace {

constexpr UINT readWriteBindFlags = D3D11_BIND_SHADER_RESOURCE | D3D11_BIND_UNORDERED_ACCESS;

constexpr UINT maxBufferTexelCount = 1U << D3D11_REQ_BUFFER_RESOURCE_TEXEL_COUNT_2_TO_EXP;

struct NamedFormat {
    DXGI_FORMAT value;
    std::string_view name;
};

/// Indexed by SkylumeFormat.
constexpr std::array<NamedFormat, 4> formats{{{DXGI_FORMAT_R16G16B16A16_FLOAT, "R16G16B16A16_FLOAT"},
                                              {DXGI_FORMAT_R32G32B32A32_FLOAT, "R32G32B32A32_FLOAT"},
                                              {DXGI_FORMAT_R8G8B8A8_UNORM, "R8G8B8A8_UNORM"},
                                              {DXGI_FORMAT_R32_UINT, "R32_UINT"}}};

bool hasFormatSupport(ID3D11Device& device, DXGI_FORMAT format, D3D11_FORMAT_SUPPORT capability) {
    UINT support = 0;
    return SUCCEEDED(device.CheckFormatSupport(format, &support)) && (support & capability) != 0;
}

void requireFormatSupport(ID3D11Device& device, const NamedFormat& format, const SkylumeResourceDesc& desc) {
    const auto requireCapability = [&](D3D11_FORMAT_SUPPORT capability, std::string_view capabilityName) {
        if (!hasFormatSupport(device, format.value, capability)) {
            throwFailure(SKYLUME_ERROR_UNSUPPORTED_DEVICE,
                         "the device lacks D3D11_FORMAT_SUPPORT_{} for DXGI_FORMAT_{}, which the {} needs",
                         capabilityName, format.name, desc.name);
        }
    };
    if (!isUploadedBuffer(desc)) {
        requireCapability(D3D11_FORMAT_SUPPORT_TYPED_UNORDERED_ACCESS_VIEW, "TYPED_UNORDERED_ACCESS_VIEW");
    }
    if (isBuffer(desc)) {
        requireCapability(D3D11_FORMAT_SUPPORT_BUFFER, "BUFFER");
    } else if (format.value != DXGI_FORMAT_R32_UINT) {
        requireCapability(D3D11_FORMAT_SUPPORT_SHADER_SAMPLE, "SHADER_SAMPLE");
    }
}

ComPtr<ID3D11Buffer> createBuffer(ID3D11Device& device, const SkylumeResourceDesc& desc, UINT bindFlags) {
    if (desc.width > maxBufferTexelCount) {
        throwFailure(SKYLUME_ERROR_UNSUPPORTED_DEVICE,
                     "the {} has {} elements, which exceeds the Direct3D 11 limit of {}", desc.name,
                     desc.width, maxBufferTexelCount);
    }
    D3D11_BUFFER_DESC bufferDesc{};
    bufferDesc.ByteWidth = static_cast<UINT>(getBufferByteCount(desc));
    bufferDesc.BindFlags = bindFlags;
    ComPtr<ID3D11Buffer> buffer;
    checkResult(device.CreateBuffer(&bufferDesc, nullptr, &buffer), "CreateBuffer", desc.name);
    return buffer;
}

ComPtr<ID3D11Resource> createTexture(ID3D11Device& device, const SkylumeResourceDesc& desc,
                                     DXGI_FORMAT format) {
    if (desc.type == SKYLUME_RESOURCE_TEXTURE_3D) {
        const D3D11_TEXTURE3D_DESC textureDesc{.Width = desc.width,
                                               .Height = desc.height,
                                               .Depth = desc.depth,
                                               .MipLevels = desc.levelCount,
                                               .Format = format,
                                               .Usage = D3D11_USAGE_DEFAULT,
                                               .BindFlags = readWriteBindFlags,
                                               .CPUAccessFlags = 0,
                                               .MiscFlags = 0};
        ComPtr<ID3D11Texture3D> texture;
        checkResult(device.CreateTexture3D(&textureDesc, nullptr, &texture), "CreateTexture3D", desc.name);
        return texture;
    }
    const bool isCube = desc.type == SKYLUME_RESOURCE_TEXTURE_CUBE;
    const D3D11_TEXTURE2D_DESC textureDesc{.Width = desc.width,
                                           .Height = desc.height,
                                           .MipLevels = desc.levelCount,
                                           .ArraySize = desc.depth,
                                           .Format = format,
                                           .SampleDesc = {.Count = 1, .Quality = 0},
                                           .Usage = D3D11_USAGE_DEFAULT,
                                           .BindFlags = readWriteBindFlags,
                                           .CPUAccessFlags = 0,
                                           .MiscFlags = isCube ? UINT{D3D11_RESOURCE_MISC_TEXTURECUBE} : 0};
    ComPtr<ID3D11Texture2D> texture;
    checkResult(device.CreateTexture2D(&textureDesc, nullptr, &texture), "CreateTexture2D", desc.name);
    return texture;
}

/// The default view would not do: for an array of one layer it is a plain 2D view.
D3D11_SHADER_RESOURCE_VIEW_DESC makeShaderResourceViewDesc(const SkylumeResourceDesc& desc,
                                                           DXGI_FORMAT format) {
    D3D11_SHADER_RESOURCE_VIEW_DESC viewDesc{};
    viewDesc.Format = format;
    switch (desc.type) {
        case SKYLUME_RESOURCE_TEXTURE_2D_ARRAY:
            viewDesc.ViewDimension = D3D11_SRV_DIMENSION_TEXTURE2DARRAY;
            viewDesc.Texture2DArray = {0, desc.levelCount, 0, desc.depth};
            break;
        case SKYLUME_RESOURCE_TEXTURE_3D:
            viewDesc.ViewDimension = D3D11_SRV_DIMENSION_TEXTURE3D;
            viewDesc.Texture3D = {0, desc.levelCount};
            break;
        case SKYLUME_RESOURCE_TEXTURE_CUBE:
            viewDesc.ViewDimension = D3D11_SRV_DIMENSION_TEXTURECUBE;
            viewDesc.TextureCube = {0, desc.levelCount};
            break;
        case SKYLUME_RESOURCE_TEXTURE_2D:
            viewDesc.ViewDimension = D3D11_SRV_DIMENSION_TEXTURE2D;
            viewDesc.Texture2D = {0, desc.levelCount};
            break;
        default:
            viewDesc.ViewDimension = D3D11_SRV_DIMENSION_BUFFER;
            viewDesc.Buffer.NumElements = desc.width;
    }
    return viewDesc;
}

D3D11_UNORDERED_ACCESS_VIEW_DESC makeUnorderedAccessViewDesc(const SkylumeResourceDesc& desc,
                                                             DXGI_FORMAT format, UINT level) {
    D3D11_UNORDERED_ACCESS_VIEW_DESC viewDesc{};
    viewDesc.Format = format;
    switch (desc.type) {
        case SKYLUME_RESOURCE_TEXTURE_2D:
            viewDesc.ViewDimension = D3D11_UAV_DIMENSION_TEXTURE2D;
            viewDesc.Texture2D = {level};
            break;
        case SKYLUME_RESOURCE_TEXTURE_2D_ARRAY:
        case SKYLUME_RESOURCE_TEXTURE_CUBE:
            viewDesc.ViewDimension = D3D11_UAV_DIMENSION_TEXTURE2DARRAY;
            viewDesc.Texture2DArray = {level, 0, desc.depth};
            break;
        case SKYLUME_RESOURCE_TEXTURE_3D:
            viewDesc.ViewDimension = D3D11_UAV_DIMENSION_TEXTURE3D;
            viewDesc.Texture3D = {level, 0, std::max(desc.depth >> level, 1U)};
            break;
        default:
            viewDesc.ViewDimension = D3D11_UAV_DIMENSION_BUFFER;
            viewDesc.Buffer = {0, desc.width, 0};
    }
    return viewDesc;
}

}  // namespace

Resource createResource(ID3D11Device& device, const SkylumeResourceDesc& desc) {
    const NamedFormat& format = formats[desc.format];
    requireFormatSupport(device, format, desc);

    Resource resource;
    if (desc.type == SKYLUME_RESOURCE_CONSTANT_BUFFER) {
        resource.storage = createBuffer(device, desc, D3D11_BIND_UNORDERED_ACCESS);
        resource.constantBuffer = createBuffer(device, desc, D3D11_BIND_CONSTANT_BUFFER);
        setDebugName(*resource.constantBuffer.Get(), desc.name);
    } else {
        if (isBuffer(desc)) {
            resource.storage = createBuffer(
                device, desc, isUploadedBuffer(desc) ? UINT{D3D11_BIND_SHADER_RESOURCE} : readWriteBindFlags);
        } else {
            resource.storage = createTexture(device, desc, format.value);
        }
        const auto viewDesc = makeShaderResourceViewDesc(desc, format.value);
        checkResult(
            device.CreateShaderResourceView(resource.storage.Get(), &viewDesc, &resource.shaderResourceView),
            "CreateShaderResourceView", desc.name);
    }
    setDebugName(*resource.storage.Get(), desc.name);
    const UINT writtenLevelCount = isUploadedBuffer(desc) ? 0 : desc.levelCount;
    for (UINT level = 0; level < writtenLevelCount; ++level) {
        const auto viewDesc = makeUnorderedAccessViewDesc(desc, format.value, level);
        checkResult(device.CreateUnorderedAccessView(resource.storage.Get(), &viewDesc,
                                                     &resource.unorderedAccessViews[level]),
                    "CreateUnorderedAccessView", desc.name);
    }
    return resource;
}

ImportedCubemap importCubemap(ID3D11Device& device, ID3D11ShaderResourceView* view) {
    requireDeviceChild(device, view, "view");
    D3D11_SHADER_RESOURCE_VIEW_DESC viewDesc{};
    view->GetDesc(&viewDesc);
    if (viewDesc.ViewDimension != D3D11_SRV_DIMENSION_TEXTURECUBE) {
        throwFailure(SKYLUME_ERROR_INVALID_ARGUMENT,
                     "view must have the dimension D3D11_SRV_DIMENSION_TEXTURECUBE, not {}",
                     viewDesc.ViewDimension);
    }
    if (!hasFormatSupport(device, viewDesc.Format, D3D11_FORMAT_SUPPORT_SHADER_SAMPLE)) {
        throwFailure(SKYLUME_ERROR_INVALID_ARGUMENT,
                     "view has DXGI_FORMAT {}, which the device cannot filter", viewDesc.Format);
    }
    ImportedCubemap cubemap;
    cubemap.resource.isImportedTexture = true;
    cubemap.resource.shaderResourceView = view;
    view->GetResource(&cubemap.resource.storage);
    ComPtr<ID3D11Texture2D> texture;
    checkResult(cubemap.resource.storage.As(&texture), "QueryInterface", "imported cubemap");
    D3D11_TEXTURE2D_DESC textureDesc{};
    texture->GetDesc(&textureDesc);
    cubemap.faceSize = std::max(textureDesc.Width >> viewDesc.TextureCube.MostDetailedMip, 1U);
    return cubemap;
}

Resource importBuffer(ID3D11Device& device, ID3D11Buffer* source, const BufferRange& range) {
    requireDeviceChild(device, source, "source");
    D3D11_BUFFER_DESC bufferDesc{};
    source->GetDesc(&bufferDesc);
    if ((bufferDesc.BindFlags & D3D11_BIND_SHADER_RESOURCE) == 0) {
        throwFailure(SKYLUME_ERROR_INVALID_ARGUMENT, "source must have D3D11_BIND_SHADER_RESOURCE");
    }
    if ((bufferDesc.MiscFlags & D3D11_RESOURCE_MISC_BUFFER_STRUCTURED) != 0) {
        throwFailure(
            SKYLUME_ERROR_INVALID_ARGUMENT,
            "source must not have D3D11_RESOURCE_MISC_BUFFER_STRUCTURED, which excludes typed views");
    }
    range.validate(float4ByteCount, maxBufferTexelCount, bufferDesc.ByteWidth);
    D3D11_SHADER_RESOURCE_VIEW_DESC viewDesc{};
    viewDesc.Format = DXGI_FORMAT_R32G32B32A32_FLOAT;
    viewDesc.ViewDimension = D3D11_SRV_DIMENSION_BUFFER;
    viewDesc.Buffer.FirstElement = static_cast<UINT>(range.byteOffset / float4ByteCount);
    viewDesc.Buffer.NumElements = range.getElementCount();
    Resource resource;
    resource.storage = source;
    checkResult(device.CreateShaderResourceView(source, &viewDesc, &resource.shaderResourceView),
                "CreateShaderResourceView", "imported buffer");
    return resource;
}

}  // namespace skylume::runtime::d3d11
