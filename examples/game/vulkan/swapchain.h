// Presents an offscreen image in the window.
#ifndef GAME_VULKAN_SWAPCHAIN_H
#define GAME_VULKAN_SWAPCHAIN_H

#include "device.h"

enum { maxSwapchainImageCount = 16 };

/// A zeroed struct is valid; acquireSwapchainImage creates the objects.
typedef struct Swapchain {
    VkSwapchainKHR handle;
    VkExtent2D requestedExtent, extent;
    bool isOutOfDate;
    uint32_t imageCount, imageIndex;
    VkImage images[maxSwapchainImageCount];
    VkSemaphore acquired;
    VkSemaphore rendered[maxSwapchainImageCount];
} Swapchain;

/// Recreates the swapchain after a resize. Returns false if the frame must be skipped.
bool acquireSwapchainImage(const Device* device, Swapchain* swapchain, VkExtent2D extent);
/// `source` has the extent of the last acquireSwapchainImage, and VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL.
void recordBlitToSwapchain(const Device* device, const Swapchain* swapchain, VkImage source);
void presentSwapchainImage(const Device* device, Swapchain* swapchain);
void destroySwapchain(const Device* device, Swapchain* swapchain);

#endif
