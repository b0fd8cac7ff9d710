#include "render/gpu/d3d11/swap_chain.hpp"

namespace skylume::gpu::d3d11 {

SwapChain::SwapChain(const Context& context, HWND window) : context_(context) {
    ComPtr<IDXGIFactory> factory;
    checkResult(context.getAdapter()->GetParent(IID_PPV_ARGS(&factory)), "get the DXGI factory");
    DXGI_SWAP_CHAIN_DESC desc{.BufferDesc = {.Format = DXGI_FORMAT_R8G8B8A8_UNORM},
                              .SampleDesc = {.Count = 1},
                              .BufferUsage = DXGI_USAGE_RENDER_TARGET_OUTPUT,
                              .BufferCount = 2,
                              .OutputWindow = window,
                              .Windowed = TRUE,
                              .SwapEffect = DXGI_SWAP_EFFECT_FLIP_DISCARD};
    checkResult(factory->CreateSwapChain(context.device.Get(), &desc, &swapChain_), "create the swap chain");
    // The application, not DXGI, controls the window's size and fullscreen mode.
    checkResult(factory->MakeWindowAssociation(window, DXGI_MWA_NO_ALT_ENTER), "disable Alt+Enter");
}

void SwapChain::presentTexture(const D3d11Texture& frame) {
    if (const Extent extent = frame.getDesc().extent; extent != extent_) {
        checkResult(swapChain_->ResizeBuffers(0, extent.width, extent.height, DXGI_FORMAT_UNKNOWN, 0),
                    "resize the swap chain");
        extent_ = extent;
    }
    ComPtr<ID3D11Texture2D> backBuffer;
    checkResult(swapChain_->GetBuffer(0, IID_PPV_ARGS(&backBuffer)), "get the back buffer");
    context_.immediateContext->CopyResource(backBuffer.Get(), frame.resource.Get());
    checkResult(swapChain_->Present(1, 0), "present a frame");
}

}  // namespace skylume::gpu::d3d11
