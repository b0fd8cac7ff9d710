#include "render/gpu/vulkan/swap_chain.hpp"

#include <limits>

#include "base/fail.hpp"

namespace skylume::gpu::vulkan {
namespace {

SharedHandle<VkSemaphore> createSemaphore(const Context& context) {
    return context.createHandle(context.vkCreateSemaphore, context.vkDestroySemaphore,
                                {VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO});
}

/// The frame is already sRGB-encoded, so an SRGB surface format would encode it twice.
VkSurfaceFormatKHR selectUnormSurfaceFormat(const Context& context) {
    for (const auto& candidate : enumerateItems<VkSurfaceFormatKHR>(
             context.vkGetPhysicalDeviceSurfaceFormatsKHR, context.physicalDevice, context.surface.get())) {
        if (candidate.format == VK_FORMAT_B8G8R8A8_UNORM || candidate.format == VK_FORMAT_R8G8B8A8_UNORM) {
            return candidate;
        }
    }
    fail("the window surface supports neither B8G8R8A8_UNORM nor R8G8B8A8_UNORM");
}

VkOffset3D toEndOffset(Extent extent) {
    return {static_cast<std::int32_t>(extent.width), static_cast<std::int32_t>(extent.height), 1};
}

}  // namespace

SwapChain::SwapChain(const Context& context)
    : context_(context), imageAcquired_(createSemaphore(context)), blitFinished_(createSemaphore(context)) {}

bool SwapChain::resizeToSurface(Extent frameExtent) {
    VkSurfaceCapabilitiesKHR capabilities{};
    checkResult(context_.vkGetPhysicalDeviceSurfaceCapabilitiesKHR(context_.physicalDevice,
                                                                   context_.surface.get(), &capabilities),
                "query the surface capabilities");
    const auto [width, height] = capabilities.currentExtent;
    const bool isExtentUndefined = width == std::numeric_limits<std::uint32_t>::max();
    const Extent extent = isExtentUndefined ? frameExtent : Extent{width, height};
    if (extent.width == 0 || extent.height == 0) {
        return false;
    }
    if (extent != extent_) {
        checkResult(context_.vkQueueWaitIdle(context_.queue), "resize the swap chain");
        const VkSurfaceFormatKHR format = selectUnormSurfaceFormat(context_);
        swapChain_ = context_.createHandle(context_.vkCreateSwapchainKHR, context_.vkDestroySwapchainKHR,
                                           {.sType = VK_STRUCTURE_TYPE_SWAPCHAIN_CREATE_INFO_KHR,
                                            .surface = context_.surface.get(),
                                            .minImageCount = capabilities.minImageCount,
                                            .imageFormat = format.format,
                                            .imageColorSpace = format.colorSpace,
                                            .imageExtent = {extent.width, extent.height},
                                            .imageArrayLayers = 1,
                                            .imageUsage = VK_IMAGE_USAGE_TRANSFER_DST_BIT,
                                            .preTransform = capabilities.currentTransform,
                                            .compositeAlpha = VK_COMPOSITE_ALPHA_OPAQUE_BIT_KHR,
                                            .presentMode = VK_PRESENT_MODE_FIFO_KHR,
                                            .clipped = VK_TRUE,
                                            .oldSwapchain = swapChain_.get()});
        images_ = enumerateItems<VkImage>(context_.vkGetSwapchainImagesKHR, context_.device.get(),
                                          swapChain_.get());
        checkResult(images_.empty() ? VK_ERROR_OUT_OF_HOST_MEMORY : VK_SUCCESS, "resize the swap chain");
        extent_ = extent;
    }
    return true;
}

std::optional<std::uint32_t> SwapChain::acquireImage(Extent frameExtent) {
    while (resizeToSurface(frameExtent)) {
        std::uint32_t index = 0;
        const VkResult result = context_.vkAcquireNextImageKHR(context_.device.get(), swapChain_.get(),
                                                               std::numeric_limits<std::uint64_t>::max(),
                                                               imageAcquired_.get(), VK_NULL_HANDLE, &index);
        if (result != VK_ERROR_OUT_OF_DATE_KHR) {
            checkResult(result == VK_SUBOPTIMAL_KHR ? VK_SUCCESS : result, "acquire a swap chain image");
            return index;
        }
        extent_ = {};
    }
    return std::nullopt;
}

void SwapChain::presentTexture(CommandBatch& batch, const Texture& frame) {
    const std::optional<std::uint32_t> index = acquireImage(frame.getDesc().extent);
    if (!index) {
        batch.submitCommands();
        return;
    }
    VkImage image = images_[*index];
    const VkImageSubresourceRange range = getFullSubresourceRange(frame.getDesc());
    const VkImageSubresourceLayers layer{VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1};
    const VkImageBlit region{
        layer, {{}, toEndOffset(frame.getDesc().extent)}, layer, {{}, toEndOffset(extent_)}};
    VkCommandBuffer commandBuffer = batch.beginCommand();
    VkImage source = batch.retainResource(frame).image.get();
    batch.transitionLayout(source, range, defaultLayout, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL);
    batch.transitionLayout(image, range, VK_IMAGE_LAYOUT_UNDEFINED, VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL);
    context_.vkCmdBlitImage(commandBuffer, source, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL, image,
                            VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL, 1, &region, VK_FILTER_NEAREST);
    batch.transitionLayout(source, range, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL, defaultLayout);
    batch.transitionLayout(image, range, VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL,
                           VK_IMAGE_LAYOUT_PRESENT_SRC_KHR);
    batch.submitCommands(imageAcquired_.get(), blitFinished_.get());

    VkSemaphore blitFinished = blitFinished_.get();
    VkSwapchainKHR swapChain = swapChain_.get();
    const VkPresentInfoKHR presentInfo{.sType = VK_STRUCTURE_TYPE_PRESENT_INFO_KHR,
                                       .waitSemaphoreCount = 1,
                                       .pWaitSemaphores = &blitFinished,
                                       .swapchainCount = 1,
                                       .pSwapchains = &swapChain,
                                       .pImageIndices = &*index};
    const VkResult result = context_.vkQueuePresentKHR(context_.queue, &presentInfo);
    if (result == VK_ERROR_OUT_OF_DATE_KHR || result == VK_SUBOPTIMAL_KHR) {
        extent_ = {};
    } else {
        checkResult(result, "present a frame");
    }
    // All images share one semaphore, so its wait must complete before it is signaled again.
    checkResult(context_.vkQueueWaitIdle(context_.queue), "present a frame");
}

}  // namespace skylume::gpu::vulkan
