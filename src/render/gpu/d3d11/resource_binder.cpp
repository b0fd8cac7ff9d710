#include "render/gpu/d3d11/resource_binder.hpp"

#include <cstring>
#include <utility>

#include "render/gpu/d3d11/d3d11_resources.hpp"

namespace skylume::gpu::d3d11 {
namespace {

/// The constant buffer register in which cmake/CompileDxbc.cmake declares the shaders' `variant`.
constexpr UINT variantRegister = 13;

D3D11_SAMPLER_DESC makeSamplerDesc(const SamplerDesc& sampler) {
    constexpr std::array filters{D3D11_FILTER_MIN_MAG_MIP_POINT, D3D11_FILTER_MIN_MAG_MIP_LINEAR,
                                 D3D11_FILTER_COMPARISON_MIN_MAG_LINEAR_MIP_POINT};
    constexpr std::array modes{D3D11_TEXTURE_ADDRESS_CLAMP, D3D11_TEXTURE_ADDRESS_WRAP,
                               D3D11_TEXTURE_ADDRESS_MIRROR};
    return {.Filter = filters.at(std::to_underlying(sampler.filter)),
            .AddressU = modes.at(std::to_underlying(sampler.addressU)),
            .AddressV = modes.at(std::to_underlying(sampler.addressV)),
            .AddressW = modes.at(std::to_underlying(sampler.addressV)),
            .MaxAnisotropy = 1,
            .ComparisonFunc = D3D11_COMPARISON_GREATER_EQUAL,
            .MaxLOD = D3D11_FLOAT32_MAX};
}

}  // namespace

void ResourceBinder::bindResources(ShaderStages stages, std::span<const Binding> bindings,
                                   std::uint64_t variant) {
    for (const Binding& binding : bindings) {
        std::visit([&](const auto& resource) { bindResource(stages, binding.slot, resource); },
                   binding.resource);
    }
    const std::array<std::uint64_t, 2> variantBlock{variant};
    bindResource(stages, variantRegister, makeUniformData(variantBlock));
}

void ResourceBinder::bindResource(ShaderStages stages, UINT slot, const UniformData& constants) {
    const std::size_t byteCount = constants.bytes.size();
    auto& [buffer, contents] = constantBuffers_[{slot, byteCount}];
    if (!buffer) {
        buffer = createDynamicBuffer(context_, static_cast<UINT>(byteCount), D3D11_BIND_CONSTANT_BUFFER);
    }
    // Most draws of a pass share their uniform data, so skip redundant uploads.
    if (!std::ranges::equal(contents, constants.bytes)) {
        std::memcpy(ScopedMapping(context_, buffer.Get(), D3D11_MAP_WRITE_DISCARD).getRowPointer(),
                    constants.bytes.data(), byteCount);
        contents.assign(constants.bytes.begin(), constants.bytes.end());
    }
    bindConstantBuffer(stages, slot, buffer.Get());
}

void ResourceBinder::bindResource(ShaderStages stages, UINT slot, const UniformBuffer& uniform) const {
    bindConstantBuffer(stages, slot, asD3d11Resource(*uniform.buffer).constantBuffer.Get());
}

void ResourceBinder::bindConstantBuffer(ShaderStages stages, UINT slot, ID3D11Buffer* buffer) const {
    if (stages == ShaderStages::compute) {
        context_.immediateContext->CSSetConstantBuffers(slot, 1, &buffer);
    } else {
        context_.immediateContext->VSSetConstantBuffers(slot, 1, &buffer);
        context_.immediateContext->PSSetConstantBuffers(slot, 1, &buffer);
    }
}

void ResourceBinder::bindResource(ShaderStages stages, UINT slot, const SampledTexture& sampled) {
    ComPtr<ID3D11SamplerState>& sampler = samplers_[sampled.sampler];
    if (!sampler) {
        const D3D11_SAMPLER_DESC desc = makeSamplerDesc(sampled.sampler);
        checkResult(context_.device->CreateSamplerState(&desc, &sampler), "create a sampler state");
    }
    if (stages == ShaderStages::compute) {
        context_.immediateContext->CSSetSamplers(slot, 1, sampler.GetAddressOf());
    } else {
        context_.immediateContext->VSSetSamplers(slot, 1, sampler.GetAddressOf());
        context_.immediateContext->PSSetSamplers(slot, 1, sampler.GetAddressOf());
    }
    bindShaderResourceView(stages, slot, asD3d11Resource(*sampled.texture).shaderResourceView.Get());
}

void ResourceBinder::bindResource(ShaderStages stages, UINT slot, const SampledBuffer& sampled) const {
    bindShaderResourceView(stages, slot, asD3d11Resource(*sampled.buffer).shaderResourceView.Get());
}

void ResourceBinder::bindResource(ShaderStages /*stages*/, UINT slot, const StorageTexture& storage) const {
    context_.immediateContext->CSSetUnorderedAccessViews(
        slot, 1, asD3d11Resource(*storage.texture).unorderedAccessViews.at(storage.level).GetAddressOf(),
        nullptr);
}

void ResourceBinder::bindResource(ShaderStages /*stages*/, UINT slot, const StorageBuffer& storage) const {
    context_.immediateContext->CSSetUnorderedAccessViews(
        slot, 1, asD3d11Resource(*storage.buffer).unorderedAccessView.GetAddressOf(), nullptr);
}

void ResourceBinder::bindShaderResourceView(ShaderStages stages, UINT slot,
                                            ID3D11ShaderResourceView* view) const {
    if (stages == ShaderStages::compute) {
        context_.immediateContext->CSSetShaderResources(slot, 1, &view);
    } else {
        context_.immediateContext->VSSetShaderResources(slot, 1, &view);
        context_.immediateContext->PSSetShaderResources(slot, 1, &view);
    }
}

}  // namespace skylume::gpu::d3d11
