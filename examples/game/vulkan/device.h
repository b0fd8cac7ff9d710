// The game's Vulkan device and its resources. Nothing here is specific to Skylume.
#ifndef GAME_VULKAN_DEVICE_H
#define GAME_VULKAN_DEVICE_H

#include <stdbool.h>
#include <vulkan/vulkan.h>

#include "../common/window.h"

/// Exits if a Vulkan call returns an error.
#define CHECK(call) checkVulkan(call, #call)
void checkVulkan(VkResult result, const char* call);

typedef struct Device {
    VkInstance instance;
    VkDebugUtilsMessengerEXT messenger;
    VkSurfaceKHR surface;
    VkPhysicalDevice physicalDevice;
    VkDevice handle;
    VkQueue queue;
    VkCommandPool commandPool;
    VkCommandBuffer commandBuffer;
} Device;

/// If `window` is null, the device has no surface and needs no display.
Device createDevice(GLFWwindow* window, bool validate);
void destroyDevice(const Device* device);

typedef struct Image {
    VkImage handle;
    VkImageView view;
    VkDeviceMemory memory;
} Image;

Image createAttachment(const Device* device, VkExtent2D extent, VkFormat format,
                       VkSampleCountFlagBits sampleCount, VkImageUsageFlags usage);
void destroyImage(const Device* device, const Image* image);

typedef struct MappedBuffer {
    VkBuffer handle;
    VkDeviceMemory memory;
    void* data;
} MappedBuffer;

MappedBuffer createMappedBuffer(const Device* device, VkDeviceSize size, VkBufferUsageFlags usage);
void destroyMappedBuffer(const Device* device, const MappedBuffer* buffer);

#endif
