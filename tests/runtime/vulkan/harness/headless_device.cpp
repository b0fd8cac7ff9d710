#include "harness/headless_device.hpp"

#include <array>
#include <stdexcept>
#include <utility>
#include <vector>

#include "base/text.hpp"
#include "harness/instrumented_loader.hpp"

namespace skylume::harness {

void requireSuccess(VkResult result, std::source_location location) {
    if (result != VK_SUCCESS) {
        throw std::runtime_error(
            formatText("VkResult {} in {}", static_cast<int>(result), location.function_name()));
    }
}

void requireSuccess(SkylumeResult result) {
    if (result != SKYLUME_SUCCESS) {
        throw std::runtime_error(skylumeGetErrorMessage());
    }
}

HeadlessDevice::HeadlessDevice(bool isValidated) {
    createInstance(isValidated);
    if (isValidated) {
        createDebugMessenger();
    }
    selectPhysicalDevice();
    const float priority = 1;
    const VkDeviceQueueCreateInfo queueInfo{.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                            .queueFamilyIndex = queueFamily_,
                                            .queueCount = 1,
                                            .pQueuePriorities = &priority};
    const VkDeviceCreateInfo createInfo{.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                        .queueCreateInfoCount = 1,
                                        .pQueueCreateInfos = &queueInfo};
    VkDevice handle = VK_NULL_HANDLE;
    requireSuccess(vkCreateDevice(physicalDevice_, &createInfo, nullptr, &handle));
    device_ = {handle, [](VkDevice object) { vkDestroyDevice(object, nullptr); }};
}

void HeadlessDevice::createInstance(bool isValidated) {
    const VkApplicationInfo applicationInfo{.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                            .apiVersion = VK_API_VERSION_1_1};
    VkInstanceCreateInfo createInfo{.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                                    .pApplicationInfo = &applicationInfo};
    const char* const layer = "VK_LAYER_KHRONOS_validation";
    const std::array extensions{VK_EXT_DEBUG_UTILS_EXTENSION_NAME, VK_EXT_VALIDATION_FEATURES_EXTENSION_NAME};
    const auto synchronization = VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT;
    const VkValidationFeaturesEXT features{.sType = VK_STRUCTURE_TYPE_VALIDATION_FEATURES_EXT,
                                           .enabledValidationFeatureCount = 1,
                                           .pEnabledValidationFeatures = &synchronization};
    if (isValidated) {
        createInfo.pNext = &features;
        createInfo.enabledLayerCount = 1;
        createInfo.ppEnabledLayerNames = &layer;
        createInfo.enabledExtensionCount = extensions.size();
        createInfo.ppEnabledExtensionNames = extensions.data();
    }
    VkInstance handle = VK_NULL_HANDLE;
    requireSuccess(vkCreateInstance(&createInfo, nullptr, &handle));
    instance_ = {handle, [](VkInstance object) { vkDestroyInstance(object, nullptr); }};
}

void HeadlessDevice::createDebugMessenger() {
    const VkDebugUtilsMessengerCreateInfoEXT createInfo{
        .sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT,
        .messageSeverity =
            VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT | VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT,
        .messageType =
            VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT | VK_DEBUG_UTILS_MESSAGE_TYPE_PERFORMANCE_BIT_EXT,
        .pfnUserCallback = [](VkDebugUtilsMessageSeverityFlagBitsEXT, VkDebugUtilsMessageTypeFlagsEXT,
                              const VkDebugUtilsMessengerCallbackDataEXT* data, void* userData) -> VkBool32 {
            auto& self = *static_cast<HeadlessDevice*>(userData);
            const std::scoped_lock lock(self.messageMutex_);
            self.validationMessages_.append(data->pMessage).append("\n");
            return VK_FALSE;
        },
        .pUserData = this};
    VkInstance instance = instance_.get();
    const auto create = reinterpret_cast<PFN_vkCreateDebugUtilsMessengerEXT>(
        vkGetInstanceProcAddr(instance, "vkCreateDebugUtilsMessengerEXT"));
    const auto destroy = reinterpret_cast<PFN_vkDestroyDebugUtilsMessengerEXT>(
        vkGetInstanceProcAddr(instance, "vkDestroyDebugUtilsMessengerEXT"));
    VkDebugUtilsMessengerEXT handle = VK_NULL_HANDLE;
    requireSuccess(create(instance, &createInfo, nullptr, &handle));
    messenger_ = {handle, [=](VkDebugUtilsMessengerEXT object) { destroy(instance, object, nullptr); }};
}

void HeadlessDevice::selectPhysicalDevice() {
    std::uint32_t count = 0;
    requireSuccess(vkEnumeratePhysicalDevices(instance_.get(), &count, nullptr));
    std::vector<VkPhysicalDevice> candidates(count);
    requireSuccess(vkEnumeratePhysicalDevices(instance_.get(), &count, candidates.data()));
    for (VkPhysicalDevice candidate : candidates) {
        VkPhysicalDeviceProperties properties{};
        vkGetPhysicalDeviceProperties(candidate, &properties);
        if (physicalDevice_ == VK_NULL_HANDLE || isSoftware() ||
            properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU) {
            physicalDevice_ = candidate;
            properties_ = properties;
        }
    }
    if (physicalDevice_ == VK_NULL_HANDLE) {
        throw std::runtime_error("no Vulkan device was found");
    }
    vkGetPhysicalDeviceQueueFamilyProperties(physicalDevice_, &count, nullptr);
    std::vector<VkQueueFamilyProperties> families(count);
    vkGetPhysicalDeviceQueueFamilyProperties(physicalDevice_, &count, families.data());
    while ((families.at(queueFamily_).queueFlags & VK_QUEUE_COMPUTE_BIT) == 0) {
        ++queueFamily_;
    }
    timestampBitCount_ = families[queueFamily_].timestampValidBits;
}

SkylumeVulkanDesc HeadlessDevice::makeContextDesc() const {
    return {.instance = instance_.get(),
            .physicalDevice = physicalDevice_,
            .device = getHandle(),
            .getInstanceProcAddr = getInstrumentedProcAddr};
}

std::string HeadlessDevice::takeValidationMessages() {
    const std::scoped_lock lock(messageMutex_);
    return std::exchange(validationMessages_, {});
}

Owned<VkDeviceMemory> HeadlessDevice::allocateMemory(const VkMemoryRequirements& requirements,
                                                     VkMemoryPropertyFlags flags) const {
    VkPhysicalDeviceMemoryProperties memory{};
    vkGetPhysicalDeviceMemoryProperties(physicalDevice_, &memory);
    for (std::uint32_t index = 0; index < memory.memoryTypeCount; ++index) {
        if ((requirements.memoryTypeBits >> index & 1U) != 0 &&
            (memory.memoryTypes[index].propertyFlags & flags) == flags) {
            return createObject(vkAllocateMemory, vkFreeMemory,
                                {.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
                                 .allocationSize = requirements.size,
                                 .memoryTypeIndex = index});
        }
    }
    throw std::runtime_error(formatText("no memory type has the property flags {:#x}", flags));
}

HostBuffer HeadlessDevice::createHostBuffer(std::size_t byteCount) const {
    HostBuffer buffer;
    buffer.handle = createObject(
        vkCreateBuffer, vkDestroyBuffer,
        {.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
         .size = byteCount,
         .usage = VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT |
                  VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | VK_BUFFER_USAGE_UNIFORM_TEXEL_BUFFER_BIT});
    VkMemoryRequirements requirements{};
    vkGetBufferMemoryRequirements(getHandle(), buffer.handle.get(), &requirements);
    buffer.memory = allocateMemory(requirements,
                                   VK_MEMORY_PROPERTY_HOST_COHERENT_BIT | VK_MEMORY_PROPERTY_HOST_CACHED_BIT);
    requireSuccess(vkBindBufferMemory(getHandle(), buffer.handle.get(), buffer.memory.get(), 0));
    void* address = nullptr;
    requireSuccess(vkMapMemory(getHandle(), buffer.memory.get(), 0, VK_WHOLE_SIZE, 0, &address));
    buffer.bytes = {static_cast<std::byte*>(address), byteCount};
    return buffer;
}

}  // namespace skylume::harness
