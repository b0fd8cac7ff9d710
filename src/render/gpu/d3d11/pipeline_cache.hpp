#pragma once

#include <map>

#include "render/gpu/commands.hpp"
#include "render/gpu/d3d11/context.hpp"

namespace skylume::gpu::d3d11 {

/// Binds shaders and fixed-function state, creating each object on first use.
class PipelineCache {
public:
    explicit PipelineCache(const Context& context) : context_(context) {}

    void bindPipeline(const DrawCall& draw);
    void bindPipeline(const ComputePass& dispatch);

private:
    struct FixedFunctionState {
        ComPtr<ID3D11RasterizerState> rasterizer;
        ComPtr<ID3D11DepthStencilState> depth;
        ComPtr<ID3D11BlendState> blend;
    };

    [[nodiscard]] const FixedFunctionState& getFixedFunctionState(const RasterState& state);

    const Context& context_;
    std::map<const Shader*, ComPtr<ID3D11VertexShader>> vertexShaders_;
    std::map<const Shader*, ComPtr<ID3D11PixelShader>> pixelShaders_;
    std::map<const Shader*, ComPtr<ID3D11ComputeShader>> computeShaders_;
    std::map<RasterState, FixedFunctionState> fixedFunctionStates_;
};

}  // namespace skylume::gpu::d3d11
