#include "render/gpu/d3d11/pipeline_cache.hpp"

#include "base/text.hpp"

namespace skylume::gpu::d3d11 {
namespace {

/// `create` is the device's method for the shader's stage.
template <typename Native, typename Create>
Native* getOrCreateShader(const Context& context, std::map<const Shader*, ComPtr<Native>>& cache,
                          const Shader* shader, Create create) {
    if (shader == nullptr) {
        return nullptr;
    }
    ComPtr<Native>& result = cache[shader];
    if (!result) {
        checkResult(
            (context.device.Get()->*create)(shader->dxbc.data(), shader->dxbc.size(), nullptr, &result),
            formatText("create the shader {}", shader->name));
    }
    return result.Get();
}

D3D11_RASTERIZER_DESC makeRasterizerDesc(CullMode cull) {
    const D3D11_CULL_MODE culledFace = cull == CullMode::back ? D3D11_CULL_BACK : D3D11_CULL_FRONT;
    return {.FillMode = D3D11_FILL_SOLID,
            .CullMode = cull == CullMode::none ? D3D11_CULL_NONE : culledFace,
            .DepthClipEnable = TRUE,
            .ScissorEnable = TRUE,
            .MultisampleEnable = TRUE};
}

D3D11_DEPTH_STENCIL_DESC makeDepthStencilDesc(const RasterState& state) {
    return {.DepthEnable = static_cast<BOOL>(state.depthTest != DepthTest::off),
            .DepthWriteMask = state.depthWrite ? D3D11_DEPTH_WRITE_MASK_ALL : D3D11_DEPTH_WRITE_MASK_ZERO,
            .DepthFunc = state.depthTest == DepthTest::greater ? D3D11_COMPARISON_GREATER
                                                               : D3D11_COMPARISON_GREATER_EQUAL};
}

D3D11_BLEND_DESC makeBlendDesc(bool alphaBlend) {
    D3D11_BLEND_DESC desc{};
    desc.RenderTarget[0] = {.BlendEnable = static_cast<BOOL>(alphaBlend),
                            .SrcBlend = D3D11_BLEND_SRC_ALPHA,
                            .DestBlend = D3D11_BLEND_INV_SRC_ALPHA,
                            .BlendOp = D3D11_BLEND_OP_ADD,
                            .SrcBlendAlpha = D3D11_BLEND_ONE,
                            .DestBlendAlpha = D3D11_BLEND_INV_SRC_ALPHA,
                            .BlendOpAlpha = D3D11_BLEND_OP_ADD,
                            .RenderTargetWriteMask = D3D11_COLOR_WRITE_ENABLE_ALL};
    return desc;
}

}  // namespace

void PipelineCache::bindPipeline(const DrawCall& draw) {
    ID3D11DeviceContext& immediateContext = *context_.immediateContext.Get();
    immediateContext.VSSetShader(
        getOrCreateShader(context_, vertexShaders_, draw.vertexShader, &ID3D11Device::CreateVertexShader),
        nullptr, 0);
    immediateContext.PSSetShader(
        getOrCreateShader(context_, pixelShaders_, draw.fragmentShader, &ID3D11Device::CreatePixelShader),
        nullptr, 0);
    const FixedFunctionState& state = getFixedFunctionState(draw.state);
    immediateContext.RSSetState(state.rasterizer.Get());
    immediateContext.OMSetDepthStencilState(state.depth.Get(), 0);
    immediateContext.OMSetBlendState(state.blend.Get(), nullptr, D3D11_DEFAULT_SAMPLE_MASK);
}

void PipelineCache::bindPipeline(const ComputePass& dispatch) {
    context_.immediateContext->CSSetShader(
        getOrCreateShader(context_, computeShaders_, dispatch.shader, &ID3D11Device::CreateComputeShader),
        nullptr, 0);
}

const PipelineCache::FixedFunctionState& PipelineCache::getFixedFunctionState(const RasterState& state) {
    FixedFunctionState& result = fixedFunctionStates_[state];
    if (!result.blend) {
        const D3D11_RASTERIZER_DESC rasterizer = makeRasterizerDesc(state.cullMode);
        const D3D11_DEPTH_STENCIL_DESC depth = makeDepthStencilDesc(state);
        const D3D11_BLEND_DESC blend = makeBlendDesc(state.alphaBlend);
        checkResult(context_.device->CreateRasterizerState(&rasterizer, &result.rasterizer),
                    "create a rasterizer state");
        checkResult(context_.device->CreateDepthStencilState(&depth, &result.depth),
                    "create a depth-stencil state");
        checkResult(context_.device->CreateBlendState(&blend, &result.blend), "create a blend state");
    }
    return result;
}

}  // namespace skylume::gpu::d3d11
