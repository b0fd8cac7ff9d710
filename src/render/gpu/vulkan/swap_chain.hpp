#pragma once

#include "render/gpu/vulkan/command_batch.hpp"

namespace skylume::gpu::vulkan {

/// Recreates itself when the surface's size changes, and skips presentation while the window is minimized.
class SwapChain {
public:
    explicit SwapChain(const Context& context);
    SwapChain(const SwapChain&) = delete;
    SwapChain& operator=(const SwapChain&) = delete;
    ~SwapChain() { context_.vkQueueWaitIdle(context_.queue); }

    /// Blits `frame` to the next swap chain image, submits `batch` and presents.
    void presentTexture(CommandBatch& batch, const Texture& frame);

private:
    [[nodiscard]] bool resizeToSurface(Extent frameExtent);
    [[nodiscard]] std::optional<std::uint32_t> acquireImage(Extent frameExtent);

    const Context& context_;
    SharedHandle<VkSemaphore> imageAcquired_;
    SharedHandle<VkSemaphore> blitFinished_;
    SharedHandle<VkSwapchainKHR> swapChain_;
    std::vector<VkImage> images_;
    Extent extent_;
};

}  // namespace skylume::gpu::vulkan
