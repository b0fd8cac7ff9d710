#pragma once

#include <map>

#include "render/gpu/commands.hpp"
#include "render/gpu/d3d11/context.hpp"

namespace skylume::gpu::d3d11 {

enum class ShaderStages : std::uint8_t { graphics, compute };

/// Binds each resource of a command to the register numbered by its slot.
class ResourceBinder {
public:
    explicit ResourceBinder(const Context& context) : context_(context) {}

    void bindResources(ShaderStages stages, std::span<const Binding> bindings, std::uint64_t variant);

private:
    struct ConstantBuffer {
        ComPtr<ID3D11Buffer> buffer;
        std::vector<std::byte> contents;
    };

    void bindResource(ShaderStages stages, UINT slot, const UniformData& constants);
    void bindResource(ShaderStages stages, UINT slot, const SampledTexture& sampled);
    void bindResource(ShaderStages stages, UINT slot, const SampledBuffer& sampled) const;
    void bindResource(ShaderStages stages, UINT slot, const StorageTexture& storage) const;
    void bindResource(ShaderStages stages, UINT slot, const StorageBuffer& storage) const;
    void bindResource(ShaderStages stages, UINT slot, const UniformBuffer& uniform) const;
    void bindConstantBuffer(ShaderStages stages, UINT slot, ID3D11Buffer* buffer) const;
    void bindShaderResourceView(ShaderStages stages, UINT slot, ID3D11ShaderResourceView* view) const;

    const Context& context_;
    /// Keyed by slot and size: WRITE_DISCARD renames the whole buffer, so each has exactly the size needed.
    std::map<std::pair<UINT, std::size_t>, ConstantBuffer> constantBuffers_;
    std::map<SamplerDesc, ComPtr<ID3D11SamplerState>> samplers_;
};

}  // namespace skylume::gpu::d3d11
