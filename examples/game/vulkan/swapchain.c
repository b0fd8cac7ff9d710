#include "swapchain.h"

#include "../common/error.h"

/// The shader encodes sRGB itself, so the format must not.
static VkSurfaceFormatKHR selectSurfaceFormat(const Device* device) {
    VkSurfaceFormatKHR formats[64];
    uint32_t formatCount = sizeof formats / sizeof *formats;
    CHECK(
        vkGetPhysicalDeviceSurfaceFormatsKHR(device->physicalDevice, device->surface, &formatCount, formats));
    for (uint32_t i = 0; i < formatCount; ++i) {
        if (formats[i].format == VK_FORMAT_B8G8R8A8_UNORM || formats[i].format == VK_FORMAT_R8G8B8A8_UNORM) {
            return formats[i];
        }
    }
    exitWithError("the surface has no 8-bit UNORM format");
}

static Swapchain createSwapchain(const Device* device, VkExtent2D extent) {
    VkSurfaceCapabilitiesKHR capabilities;
    CHECK(vkGetPhysicalDeviceSurfaceCapabilitiesKHR(device->physicalDevice, device->surface, &capabilities));
    Swapchain swapchain = {
        .requestedExtent = extent,
        .extent = capabilities.currentExtent.width == UINT32_MAX ? extent : capabilities.currentExtent,
        .imageCount = maxSwapchainImageCount};
    const VkSurfaceFormatKHR format = selectSurfaceFormat(device);
    const VkSwapchainCreateInfoKHR info = {.sType = VK_STRUCTURE_TYPE_SWAPCHAIN_CREATE_INFO_KHR,
                                           .surface = device->surface,
                                           .minImageCount = capabilities.minImageCount,
                                           .imageFormat = format.format,
                                           .imageColorSpace = format.colorSpace,
                                           .imageExtent = swapchain.extent,
                                           .imageArrayLayers = 1,
                                           .imageUsage = VK_IMAGE_USAGE_TRANSFER_DST_BIT,
                                           .preTransform = capabilities.currentTransform,
                                           .compositeAlpha = VK_COMPOSITE_ALPHA_OPAQUE_BIT_KHR,
                                           .presentMode = VK_PRESENT_MODE_FIFO_KHR,
                                           .clipped = VK_TRUE};
    CHECK(vkCreateSwapchainKHR(device->handle, &info, NULL, &swapchain.handle));
    CHECK(vkGetSwapchainImagesKHR(device->handle, swapchain.handle, &swapchain.imageCount, swapchain.images));

    const VkSemaphoreCreateInfo semaphoreInfo = {.sType = VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO};
    CHECK(vkCreateSemaphore(device->handle, &semaphoreInfo, NULL, &swapchain.acquired));
    for (uint32_t i = 0; i < swapchain.imageCount; ++i) {
        CHECK(vkCreateSemaphore(device->handle, &semaphoreInfo, NULL, &swapchain.rendered[i]));
    }
    return swapchain;
}

void destroySwapchain(const Device* device, Swapchain* swapchain) {
    if (!swapchain->handle) {
        return;
    }
    CHECK(vkDeviceWaitIdle(device->handle));
    vkDestroySwapchainKHR(device->handle, swapchain->handle, NULL);
    vkDestroySemaphore(device->handle, swapchain->acquired, NULL);
    for (uint32_t i = 0; i < swapchain->imageCount; ++i) {
        vkDestroySemaphore(device->handle, swapchain->rendered[i], NULL);
    }
    *swapchain = (Swapchain){0};
}

bool acquireSwapchainImage(const Device* device, Swapchain* swapchain, VkExtent2D extent) {
    if (swapchain->isOutOfDate || extent.width != swapchain->requestedExtent.width ||
        extent.height != swapchain->requestedExtent.height) {
        destroySwapchain(device, swapchain);
        *swapchain = createSwapchain(device, extent);
    }
    const VkResult result =
        vkAcquireNextImageKHR(device->handle, swapchain->handle, UINT64_MAX, swapchain->acquired,
                              VK_NULL_HANDLE, &swapchain->imageIndex);
    swapchain->isOutOfDate = result == VK_ERROR_OUT_OF_DATE_KHR;
    checkVulkan(swapchain->isOutOfDate ? VK_SUCCESS : result, "vkAcquireNextImageKHR");
    return !swapchain->isOutOfDate;
}

void recordBlitToSwapchain(const Device* device, const Swapchain* swapchain, VkImage source) {
    VkImageMemoryBarrier barrier = {.sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
                                    .dstAccessMask = VK_ACCESS_TRANSFER_WRITE_BIT,
                                    .newLayout = VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL,
                                    .image = swapchain->images[swapchain->imageIndex],
                                    .subresourceRange = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1}};
    vkCmdPipelineBarrier(device->commandBuffer, VK_PIPELINE_STAGE_TRANSFER_BIT,
                         VK_PIPELINE_STAGE_TRANSFER_BIT, 0, 0, NULL, 0, NULL, 1, &barrier);

    const VkImageBlit region = {
        .srcSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1},
        .srcOffsets[1] = {(int32_t)swapchain->requestedExtent.width,
                          (int32_t)swapchain->requestedExtent.height, 1},
        .dstSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1},
        .dstOffsets[1] = {(int32_t)swapchain->extent.width, (int32_t)swapchain->extent.height, 1}};
    vkCmdBlitImage(device->commandBuffer, source, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL, barrier.image,
                   barrier.newLayout, 1, &region, VK_FILTER_NEAREST);

    barrier.srcAccessMask = VK_ACCESS_TRANSFER_WRITE_BIT;
    barrier.dstAccessMask = 0;
    barrier.oldLayout = VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL;
    barrier.newLayout = VK_IMAGE_LAYOUT_PRESENT_SRC_KHR;
    vkCmdPipelineBarrier(device->commandBuffer, VK_PIPELINE_STAGE_TRANSFER_BIT,
                         VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, 0, 0, NULL, 0, NULL, 1, &barrier);
}

void presentSwapchainImage(const Device* device, Swapchain* swapchain) {
    const VkPresentInfoKHR info = {.sType = VK_STRUCTURE_TYPE_PRESENT_INFO_KHR,
                                   .waitSemaphoreCount = 1,
                                   .pWaitSemaphores = &swapchain->rendered[swapchain->imageIndex],
                                   .swapchainCount = 1,
                                   .pSwapchains = &swapchain->handle,
                                   .pImageIndices = &swapchain->imageIndex};
    const VkResult result = vkQueuePresentKHR(device->queue, &info);
    swapchain->isOutOfDate = result == VK_ERROR_OUT_OF_DATE_KHR;
    checkVulkan(swapchain->isOutOfDate ? VK_SUCCESS : result, "vkQueuePresentKHR");
}
