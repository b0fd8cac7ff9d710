#pragma once

#include "render/gpu/d3d11/d3d11_resources.hpp"

namespace skylume::gpu::d3d11 {

/// A flip-model swap chain whose buffers are resized to match the presented frame.
class SwapChain {
public:
    SwapChain(const Context& context, HWND window);

    void presentTexture(const D3d11Texture& frame);

private:
    const Context& context_;
    ComPtr<IDXGISwapChain> swapChain_;
    Extent extent_;
};

}  // namespace skylume::gpu::d3d11
