#include "device.h"

#include "../common/error.h"

enum { maxListLength = 16 };

void checkVulkan(VkResult result, const char* call) {
    if (result < 0) {
        exitWithError("%s returned VkResult %d", call, result);
    }
}

static VKAPI_ATTR VkBool32 VKAPI_CALL handleDebugMessage(VkDebugUtilsMessageSeverityFlagBitsEXT severity,
                                                         VkDebugUtilsMessageTypeFlagsEXT types,
                                                         const VkDebugUtilsMessengerCallbackDataEXT* data,
                                                         void* userData) {
    (void)severity, (void)types, (void)userData;
    exitWithError("Vulkan: %s", data->pMessage);
}

static void createInstance(Device* device, bool hasWindow, bool validate) {
    const char* extensions[maxListLength];
    uint32_t extensionCount = 0;
    const char** windowExtensions = hasWindow ? glfwGetRequiredInstanceExtensions(&extensionCount) : NULL;
    for (uint32_t i = 0; i < extensionCount; ++i) {
        extensions[i] = windowExtensions[i];
    }
    if (validate) {
        extensions[extensionCount++] = VK_EXT_DEBUG_UTILS_EXTENSION_NAME;
        extensions[extensionCount++] = VK_EXT_VALIDATION_FEATURES_EXTENSION_NAME;
    }
    const VkValidationFeaturesEXT validationFeatures = {
        .sType = VK_STRUCTURE_TYPE_VALIDATION_FEATURES_EXT,
        .enabledValidationFeatureCount = 1,
        .pEnabledValidationFeatures =
            &(VkValidationFeatureEnableEXT){VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT}};
    const VkInstanceCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
        .pNext = validate ? &validationFeatures : NULL,
        .pApplicationInfo = &(VkApplicationInfo){.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                                 .apiVersion = VK_API_VERSION_1_1},
        .enabledLayerCount = validate ? 1 : 0,
        .ppEnabledLayerNames = &(const char*){"VK_LAYER_KHRONOS_validation"},
        .enabledExtensionCount = extensionCount,
        .ppEnabledExtensionNames = extensions};
    CHECK(vkCreateInstance(&info, NULL, &device->instance));

    if (validate) {
        const VkDebugUtilsMessengerCreateInfoEXT messengerInfo = {
            .sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT,
            .messageSeverity = VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT |
                               VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT,
            .messageType = VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT |
                           VK_DEBUG_UTILS_MESSAGE_TYPE_PERFORMANCE_BIT_EXT,
            .pfnUserCallback = handleDebugMessage};
        const PFN_vkCreateDebugUtilsMessengerEXT createMessenger =
            (PFN_vkCreateDebugUtilsMessengerEXT)vkGetInstanceProcAddr(device->instance,
                                                                      "vkCreateDebugUtilsMessengerEXT");
        CHECK(createMessenger(device->instance, &messengerInfo, NULL, &device->messenger));
    }
}

/// Returns UINT32_MAX if no queue family supports graphics, compute and presentation to `surface`.
static uint32_t findQueueFamily(VkPhysicalDevice physicalDevice, VkSurfaceKHR surface) {
    VkQueueFamilyProperties families[maxListLength];
    uint32_t familyCount = maxListLength;
    vkGetPhysicalDeviceQueueFamilyProperties(physicalDevice, &familyCount, families);
    const VkQueueFlags requiredFlags = VK_QUEUE_GRAPHICS_BIT | VK_QUEUE_COMPUTE_BIT;
    for (uint32_t i = 0; i < familyCount; ++i) {
        VkBool32 canPresent = VK_TRUE;
        if (surface) {
            CHECK(vkGetPhysicalDeviceSurfaceSupportKHR(physicalDevice, i, surface, &canPresent));
        }
        if (canPresent && (families[i].queueFlags & requiredFlags) == requiredFlags) {
            return i;
        }
    }
    return UINT32_MAX;
}

/// Prefers a discrete GPU, then any other GPU.
static VkPhysicalDevice selectPhysicalDevice(const Device* device) {
    VkPhysicalDevice candidates[maxListLength];
    uint32_t candidateCount = maxListLength;
    CHECK(vkEnumeratePhysicalDevices(device->instance, &candidateCount, candidates));
    VkPhysicalDevice best = VK_NULL_HANDLE;
    int bestScore = -1;
    for (uint32_t i = 0; i < candidateCount; ++i) {
        VkPhysicalDeviceProperties properties;
        vkGetPhysicalDeviceProperties(candidates[i], &properties);
        const int score = (properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU) +
                          (properties.deviceType != VK_PHYSICAL_DEVICE_TYPE_CPU);
        if (score > bestScore && properties.apiVersion >= VK_API_VERSION_1_1 &&
            findQueueFamily(candidates[i], device->surface) != UINT32_MAX) {
            best = candidates[i];
            bestScore = score;
        }
    }
    if (!best) {
        exitWithError("no Vulkan 1.1 device has a queue for graphics, compute and presentation");
    }
    return best;
}

Device createDevice(GLFWwindow* window, bool validate) {
    Device device = {0};
    createInstance(&device, window != NULL, validate);
    if (window) {
        CHECK(glfwCreateWindowSurface(device.instance, window, NULL, &device.surface));
    }
    device.physicalDevice = selectPhysicalDevice(&device);
    const uint32_t queueFamily = findQueueFamily(device.physicalDevice, device.surface);
    const VkDeviceQueueCreateInfo queueInfo = {.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                               .queueFamilyIndex = queueFamily,
                                               .queueCount = 1,
                                               .pQueuePriorities = &(float){1}};
    const VkDeviceCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
        .queueCreateInfoCount = 1,
        .pQueueCreateInfos = &queueInfo,
        .enabledExtensionCount = window ? 1 : 0,
        .ppEnabledExtensionNames = &(const char*){VK_KHR_SWAPCHAIN_EXTENSION_NAME}};
    CHECK(vkCreateDevice(device.physicalDevice, &info, NULL, &device.handle));
    vkGetDeviceQueue(device.handle, queueFamily, 0, &device.queue);

    const VkCommandPoolCreateInfo poolInfo = {.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                              .flags = VK_COMMAND_POOL_CREATE_RESET_COMMAND_BUFFER_BIT,
                                              .queueFamilyIndex = queueFamily};
    CHECK(vkCreateCommandPool(device.handle, &poolInfo, NULL, &device.commandPool));
    const VkCommandBufferAllocateInfo bufferInfo = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
                                                    .commandPool = device.commandPool,
                                                    .commandBufferCount = 1};
    CHECK(vkAllocateCommandBuffers(device.handle, &bufferInfo, &device.commandBuffer));
    return device;
}

void destroyDevice(const Device* device) {
    vkDestroyCommandPool(device->handle, device->commandPool, NULL);
    vkDestroyDevice(device->handle, NULL);
    if (device->surface) {
        vkDestroySurfaceKHR(device->instance, device->surface, NULL);
    }
    if (device->messenger) {
        const PFN_vkDestroyDebugUtilsMessengerEXT destroyMessenger =
            (PFN_vkDestroyDebugUtilsMessengerEXT)vkGetInstanceProcAddr(device->instance,
                                                                       "vkDestroyDebugUtilsMessengerEXT");
        destroyMessenger(device->instance, device->messenger, NULL);
    }
    vkDestroyInstance(device->instance, NULL);
}

static VkDeviceMemory allocateMemory(const Device* device, VkMemoryRequirements requirements,
                                     VkMemoryPropertyFlags flags) {
    VkPhysicalDeviceMemoryProperties properties;
    vkGetPhysicalDeviceMemoryProperties(device->physicalDevice, &properties);
    for (uint32_t i = 0; i < properties.memoryTypeCount; ++i) {
        if ((requirements.memoryTypeBits >> i & 1) &&
            (properties.memoryTypes[i].propertyFlags & flags) == flags) {
            const VkMemoryAllocateInfo info = {.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
                                               .allocationSize = requirements.size,
                                               .memoryTypeIndex = i};
            VkDeviceMemory memory = VK_NULL_HANDLE;
            CHECK(vkAllocateMemory(device->handle, &info, NULL, &memory));
            return memory;
        }
    }
    exitWithError("no memory type has the property flags 0x%x", flags);
}

Image createAttachment(const Device* device, VkExtent2D extent, VkFormat format,
                       VkSampleCountFlagBits sampleCount, VkImageUsageFlags usage) {
    Image image = {0};
    const VkImageCreateInfo info = {.sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                                    .imageType = VK_IMAGE_TYPE_2D,
                                    .format = format,
                                    .extent = {extent.width, extent.height, 1},
                                    .mipLevels = 1,
                                    .arrayLayers = 1,
                                    .samples = sampleCount,
                                    .usage = usage};
    CHECK(vkCreateImage(device->handle, &info, NULL, &image.handle));
    VkMemoryRequirements requirements;
    vkGetImageMemoryRequirements(device->handle, image.handle, &requirements);
    image.memory = allocateMemory(device, requirements, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT);
    CHECK(vkBindImageMemory(device->handle, image.handle, image.memory, 0));

    const bool isDepth = usage & VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT;
    const VkImageViewCreateInfo viewInfo = {
        .sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
        .image = image.handle,
        .viewType = VK_IMAGE_VIEW_TYPE_2D,
        .format = format,
        .subresourceRange = {isDepth ? VK_IMAGE_ASPECT_DEPTH_BIT : VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1}};
    CHECK(vkCreateImageView(device->handle, &viewInfo, NULL, &image.view));
    return image;
}

void destroyImage(const Device* device, const Image* image) {
    vkDestroyImageView(device->handle, image->view, NULL);
    vkDestroyImage(device->handle, image->handle, NULL);
    vkFreeMemory(device->handle, image->memory, NULL);
}

MappedBuffer createMappedBuffer(const Device* device, VkDeviceSize size, VkBufferUsageFlags usage) {
    MappedBuffer buffer = {0};
    const VkBufferCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO, .size = size, .usage = usage};
    CHECK(vkCreateBuffer(device->handle, &info, NULL, &buffer.handle));
    VkMemoryRequirements requirements;
    vkGetBufferMemoryRequirements(device->handle, buffer.handle, &requirements);
    buffer.memory = allocateMemory(
        device, requirements, VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT);
    CHECK(vkBindBufferMemory(device->handle, buffer.handle, buffer.memory, 0));
    CHECK(vkMapMemory(device->handle, buffer.memory, 0, VK_WHOLE_SIZE, 0, &buffer.data));
    return buffer;
}

void destroyMappedBuffer(const Device* device, const MappedBuffer* buffer) {
    vkDestroyBuffer(device->handle, buffer->handle, NULL);
    vkFreeMemory(device->handle, buffer->memory, NULL);
}
