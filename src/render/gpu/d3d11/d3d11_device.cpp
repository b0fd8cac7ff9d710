#include "render/gpu/backends.hpp"

#include "base/fail.hpp"
#include "render/gpu/d3d11/gpu_timer.hpp"
#include "render/gpu/d3d11/pipeline_cache.hpp"
#include "render/gpu/d3d11/resource_binder.hpp"
#include "render/gpu/d3d11/swap_chain.hpp"

namespace skylume::gpu {
namespace d3d11 {
namespace {

D3D11_RECT toD3d11Rect(const Rect& rect) {
    return {static_cast<LONG>(rect.x), static_cast<LONG>(rect.y),
            static_cast<LONG>(rect.x + rect.extent.width), static_cast<LONG>(rect.y + rect.extent.height)};
}

/// Calls ClearState when a command ends or throws, so that no resource is still bound as an input when the
/// next command writes it.
class ScopedStateReset {
public:
    explicit ScopedStateReset(const Context& context) : context_(context) {}
    ScopedStateReset(const ScopedStateReset&) = delete;
    ScopedStateReset& operator=(const ScopedStateReset&) = delete;
    ~ScopedStateReset() { context_.immediateContext->ClearState(); }

private:
    const Context& context_;
};

class D3d11Device final : public Device {
public:
    explicit D3d11Device(const DeviceOptions& options) {
        if (options.window) {
            swapChain_.emplace(context_, static_cast<HWND>(options.window->nativeHandle));
        }
    }

    [[nodiscard]] const DeviceInfo& getInfo() const override { return info_; }

    std::unique_ptr<Texture> createTexture(const TextureDesc& desc) override {
        return std::make_unique<D3d11Texture>(context_, desc);
    }

    std::unique_ptr<Buffer> createBuffer(const BufferDesc& desc) override {
        return std::make_unique<D3d11Buffer>(context_, desc);
    }

    void writeResource(const Buffer& buffer, std::size_t byteCount, const FillCallback& fill) override {
        timer_.startTiming();
        const ScopedMapping mapping(context_, asD3d11Resource(buffer).resource.Get(),
                                    D3D11_MAP_WRITE_DISCARD);
        fill({mapping.getRowPointer(), byteCount});
    }

    void writeResource(const Texture& texture, Subresource subresource,
                       std::span<const std::byte> bytes) override {
        timer_.startTiming();
        asD3d11Resource(texture).writeSubresource(context_, subresource, bytes);
    }

    void executePass(const RenderPass& pass) override {
        timer_.startTiming();
        const ScopedStateReset stateReset(context_);
        const Extent extent =
            (pass.colorTarget != nullptr ? pass.colorTarget : pass.depthTarget)->getDesc().extent;
        beginPass(pass, extent);
        for (const DrawCall& draw : pass.draws) {
            executeDrawCall(draw, extent);
        }
    }

    void executePass(const ComputePass& dispatch) override {
        timer_.startTiming();
        const ScopedStateReset stateReset(context_);
        pipelines_.bindPipeline(dispatch);
        binder_.bindResources(ShaderStages::compute, dispatch.bindings, dispatch.variant);
        immediateContext_.Dispatch(dispatch.groupCounts[0], dispatch.groupCounts[1], dispatch.groupCounts[2]);
        for (const Binding& binding : dispatch.bindings) {
            if (const auto* storage = std::get_if<StorageBuffer>(&binding.resource)) {
                if (const D3d11Buffer& buffer = asD3d11Resource(*storage->buffer); buffer.constantBuffer) {
                    immediateContext_.CopyResource(buffer.constantBuffer.Get(), buffer.resource.Get());
                }
            }
        }
    }

    void submitCommands() override { immediateContext_.Flush(); }

    void readTexture(const Texture& texture, Subresource subresource, std::span<std::byte> bytes) override {
        asD3d11Resource(texture).readSubresource(context_, subresource, bytes);
        waitIdle();
    }

    void readBuffer(const Buffer& buffer, std::span<std::byte> bytes) override {
        asD3d11Resource(buffer).readBytes(context_, bytes);
        context_.checkDeviceStatus();
    }

    double waitIdle() override {
        const double milliseconds = timer_.stopTiming();
        context_.checkDeviceStatus();
        return milliseconds;
    }

    void presentTexture(const Texture& frame) override {
        if (!swapChain_) {
            fail("cannot present: the device was created without DeviceOptions::window");
        }
        swapChain_->presentTexture(asD3d11Resource(frame));
    }

private:
    void beginPass(const RenderPass& pass, Extent extent) const {
        auto* color =
            pass.colorTarget != nullptr ? asD3d11Resource(*pass.colorTarget).renderTargetView.Get() : nullptr;
        auto* depth =
            pass.depthTarget != nullptr ? asD3d11Resource(*pass.depthTarget).depthStencilView.Get() : nullptr;
        if (color != nullptr && pass.clearColor) {
            const auto [r, g, b, a] = *pass.clearColor;
            immediateContext_.ClearRenderTargetView(color, std::array{r, g, b, a}.data());
        }
        if (depth != nullptr) {
            immediateContext_.ClearDepthStencilView(depth, D3D11_CLEAR_DEPTH, 0, 0);
        }
        immediateContext_.OMSetRenderTargets(1, &color, depth);
        const D3D11_VIEWPORT viewport{.Width = static_cast<float>(extent.width),
                                      .Height = static_cast<float>(extent.height),
                                      .MaxDepth = 1};
        immediateContext_.RSSetViewports(1, &viewport);
        immediateContext_.IASetPrimitiveTopology(D3D11_PRIMITIVE_TOPOLOGY_TRIANGLELIST);
    }

    void executeDrawCall(const DrawCall& draw, Extent targetExtent) {
        pipelines_.bindPipeline(draw);
        binder_.bindResources(ShaderStages::graphics, draw.bindings, draw.variant);
        const D3D11_RECT scissor = toD3d11Rect(draw.scissor.value_or(Rect{.extent = targetExtent}));
        immediateContext_.RSSetScissorRects(1, &scissor);
        if (draw.indexBuffer != nullptr) {
            immediateContext_.IASetIndexBuffer(asD3d11Resource(*draw.indexBuffer).resource.Get(),
                                               DXGI_FORMAT_R32_UINT, 0);
            immediateContext_.DrawIndexedInstanced(draw.vertexCount, draw.instanceCount, draw.firstIndex, 0,
                                                   0);
        } else {
            immediateContext_.DrawInstanced(draw.vertexCount, draw.instanceCount, 0, 0);
        }
    }

    Context context_;
    ID3D11DeviceContext& immediateContext_ = *context_.immediateContext.Get();
    DeviceInfo info_ = context_.queryDeviceInfo();
    PipelineCache pipelines_{context_};
    ResourceBinder binder_{context_};
    GpuTimer timer_{context_};
    std::optional<SwapChain> swapChain_;
};

}  // namespace
}  // namespace d3d11

std::unique_ptr<Device> createD3d11Device(const DeviceOptions& options) {
    return std::make_unique<d3d11::D3d11Device>(options);
}

}  // namespace skylume::gpu
