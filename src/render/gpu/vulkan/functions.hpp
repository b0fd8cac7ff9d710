#pragma once

#define VK_NO_PROTOTYPES
#include <vulkan/vulkan_core.h>

// clang-format off
#define SKYLUME_VULKAN_FUNCTIONS(X) \
    X(AcquireNextImageKHR) X(AllocateCommandBuffers) X(AllocateDescriptorSets) X(AllocateMemory) \
    X(BeginCommandBuffer) X(BindBufferMemory) X(BindImageMemory) X(CmdBeginRendering) X(CmdBindDescriptorSets) \
    X(CmdBindIndexBuffer) X(CmdBindPipeline) X(CmdBlitImage) X(CmdCopyBuffer) X(CmdCopyBufferToImage) \
    X(CmdCopyImageToBuffer) X(CmdDispatch) X(CmdDraw) X(CmdDrawIndexed) X(CmdEndRendering) \
    X(CmdPipelineBarrier) X(CmdResetQueryPool) X(CmdSetScissor) X(CmdSetViewport) X(CmdWriteTimestamp) \
    X(CreateBuffer) X(CreateBufferView) X(CreateCommandPool) X(CreateComputePipelines) \
    X(CreateDebugUtilsMessengerEXT) X(CreateDescriptorPool) X(CreateDescriptorSetLayout) X(CreateDevice) \
    X(CreateGraphicsPipelines) X(CreateImage) X(CreateImageView) X(CreatePipelineLayout) X(CreateQueryPool) \
    X(CreateSampler) X(CreateSemaphore) X(CreateShaderModule) X(CreateSwapchainKHR) X(DestroyBuffer) \
    X(DestroyBufferView) X(DestroyCommandPool) X(DestroyDebugUtilsMessengerEXT) X(DestroyDescriptorPool) \
    X(DestroyDescriptorSetLayout) X(DestroyDevice) X(DestroyImage) X(DestroyImageView) X(DestroyInstance) \
    X(DestroyPipeline) X(DestroyPipelineLayout) X(DestroyQueryPool) X(DestroySampler) X(DestroySemaphore) \
    X(DestroyShaderModule) X(DestroySurfaceKHR) X(DestroySwapchainKHR) X(EndCommandBuffer) \
    X(EnumeratePhysicalDevices) X(FreeMemory) X(GetBufferMemoryRequirements) X(GetDeviceQueue) \
    X(GetImageMemoryRequirements) X(GetPhysicalDeviceFeatures) X(GetPhysicalDeviceMemoryProperties) \
    X(GetPhysicalDeviceProperties) X(GetPhysicalDeviceProperties2) X(GetPhysicalDeviceQueueFamilyProperties) \
    X(GetPhysicalDeviceSurfaceCapabilitiesKHR) X(GetPhysicalDeviceSurfaceFormatsKHR) \
    X(GetPhysicalDeviceSurfaceSupportKHR) X(GetQueryPoolResults) X(GetSwapchainImagesKHR) X(MapMemory) \
    X(QueuePresentKHR) X(QueueSubmit) X(QueueWaitIdle) X(ResetCommandPool) X(ResetDescriptorPool) \
    X(UnmapMemory) X(UpdateDescriptorSets)
// clang-format on

namespace skylume::gpu::vulkan {

/// The dispatch table of one instance. A meta-loader such as volk defines entry points as global variables,
/// which would collide with the symbols of an engine that links both Skylume and the Vulkan loader.
struct Functions {
#define SKYLUME_DECLARE(name) PFN_vk##name vk##name = nullptr;
    SKYLUME_VULKAN_FUNCTIONS(SKYLUME_DECLARE)
#undef SKYLUME_DECLARE
};

/// Loads the system's Vulkan loader on first use, so that CPU-only commands run without one. Null if it is
/// missing.
[[nodiscard]] PFN_vkGetInstanceProcAddr openLoader();

}  // namespace skylume::gpu::vulkan
