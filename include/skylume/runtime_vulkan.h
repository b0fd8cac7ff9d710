// The runtime on the application's Vulkan device: version 1.1 or later, with no feature or extension enabled.
// The library calls Vulkan only through `getInstanceProcAddr`, and does not link the loader.
#ifndef SKYLUME_RUNTIME_VULKAN_H
#define SKYLUME_RUNTIME_VULKAN_H

// NOLINTBEGIN(modernize-use-using, readability-identifier-naming): this header is C.
#include <vulkan/vulkan_core.h>

#include "runtime.h"

#ifdef __cplusplus
extern "C" {
#endif

/// The first four members are required. All handles must outlive the context.
typedef struct SkylumeVulkanDesc {
    VkInstance instance;  ///< Created with an `apiVersion` of at least 1.1.
    VkPhysicalDevice physicalDevice;
    VkDevice device;
    PFN_vkGetInstanceProcAddr getInstanceProcAddr;
    /// When skylumeEndFrame is called, the device must have finished the context's frame that is this many
    /// frames older. At most 16; 0 means 4.
    uint32_t framesInFlight;
    /// The stages in which the application reads the results and writes imported resources. 0 means
    /// VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, which is valid on any queue; fewer stages let other work overlap.
    VkPipelineStageFlags applicationStages;
    VkPipelineCache pipelineCache;
    const VkAllocationCallbacks* allocationCallbacks;  ///< Passed to Vulkan; the struct is copied.
    bool useDebugUtils;  ///< Names objects and labels passes. `instance` must enable VK_EXT_debug_utils.
    SkylumeHostCallbacks host;
} SkylumeVulkanDesc;

SKYLUME_API SkylumeResult skylumeCreateContextVulkan(const SkylumeVulkanDesc* desc, SkylumeContext** context);

/// Starts a frame that skylumeEndFrame records into `commandBuffer`, which must then be in the recording
/// state and outside a render pass. Submit each frame once, in order, to one queue that supports compute.
///
/// skylumeEndFrame records the barriers before and after its passes, and leaves every image in
/// VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL. It replaces the bound compute pipeline and descriptor sets.
SKYLUME_API SkylumeResult skylumeBeginFrameVulkan(SkylumeContext* context, VkCommandBuffer commandBuffer);

// These take a resource of a Vulkan context. They return VK_NULL_HANDLE for null or another resource type.

/// All levels and layers, with the view type of the resource's type.
SKYLUME_API VkImageView skylumeGetImageViewVulkan(const SkylumeResource* texture);
/// It allows transfer reads; restore its layout before the next frame. VK_NULL_HANDLE if it was imported.
SKYLUME_API VkImage skylumeGetImageVulkan(const SkylumeResource* texture);
/// Bind a constant buffer whole, as a uniform buffer. All allow transfer reads. VK_NULL_HANDLE if it was
/// imported.
SKYLUME_API VkBuffer skylumeGetBufferVulkan(const SkylumeResource* buffer);
/// A texel buffer's view, for VK_DESCRIPTOR_TYPE_UNIFORM_TEXEL_BUFFER.
SKYLUME_API VkBufferView skylumeGetBufferViewVulkan(const SkylumeResource* buffer);

/// The sampler for all textures of sky.hlsli: trilinear, repeating U and clamping V and W. The context owns
/// it. VK_NULL_HANDLE unless `context` is a Vulkan context.
SKYLUME_API VkSampler skylumeGetSamplerVulkan(SkylumeContext* context);

/// Wraps the application's cube view, whose format must support linear filtering, for
/// skylumePrefilterCubemap. In each frame that reads it, the image must already be in `layout`:
/// VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL or VK_IMAGE_LAYOUT_GENERAL.
SKYLUME_API SkylumeResult skylumeImportCubemapVulkan(SkylumeContext* context, VkImageView view,
                                                     VkImageLayout layout, uint32_t faceSize,
                                                     const SkylumeResource** cubemap);

/// Wraps a range of the application's buffer, which needs VK_BUFFER_USAGE_UNIFORM_TEXEL_BUFFER_BIT and bound
/// memory, for SkylumeLightGridDesc::lightBuffer. `byteOffset` is a multiple of minTexelBufferOffsetAlignment
/// and `byteCount` of 16. Transfers and shaders that write it before skylumeEndFrame need no barrier after
/// them.
SKYLUME_API SkylumeResult skylumeImportBufferVulkan(SkylumeContext* context, VkBuffer source,
                                                    VkDeviceSize byteOffset, VkDeviceSize byteCount,
                                                    const SkylumeResource** buffer);

#ifdef __cplusplus
}
#endif
// NOLINTEND(modernize-use-using, readability-identifier-naming)

#endif
