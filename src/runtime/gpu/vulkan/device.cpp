#include "runtime/gpu/vulkan/device.hpp"

namespace skylume::runtime::vulkan {
namespace {

template <typename Function>
void assignFunction(Function& function, PFN_vkVoidFunction address, std::string_view name) {
    if (address == nullptr) {
        throwFailure(SKYLUME_ERROR_UNSUPPORTED_DEVICE, "desc.getInstanceProcAddr does not provide {}", name);
    }
    function = reinterpret_cast<Function>(address);
}

}  // namespace

void checkResult(VkResult result, std::string_view action, std::string_view subject) {
    switch (result) {
        case VK_SUCCESS:
            return;
        case VK_ERROR_OUT_OF_HOST_MEMORY:
            throwFailure(SKYLUME_ERROR_OUT_OF_MEMORY, "cannot {} {}: out of host memory", action, subject);
        case VK_ERROR_OUT_OF_DEVICE_MEMORY:
        case VK_ERROR_OUT_OF_POOL_MEMORY:
        case VK_ERROR_TOO_MANY_OBJECTS:
            throwFailure(SKYLUME_ERROR_OUT_OF_MEMORY, "cannot {} {}: out of device memory (VkResult {})",
                         action, subject, result);
        default:
            throwFailure(SKYLUME_ERROR_DEVICE, "cannot {} {}: VkResult {}", action, subject, result);
    }
}

void requireLimit(std::uint32_t value, std::uint32_t limit, std::string_view limitName,
                  std::string_view subject) {
    if (value > limit) {
        throwFailure(SKYLUME_ERROR_UNSUPPORTED_DEVICE, "{} needs a {} of {}, but the device has {}", subject,
                     limitName, value, limit);
    }
}

Device::Device(const SkylumeVulkanDesc& desc) : physicalDevice(desc.physicalDevice), handle(desc.device) {
    requireNonNull(desc.instance, "desc.instance");
    requireNonNull(desc.physicalDevice, "desc.physicalDevice");
    requireNonNull(desc.device, "desc.device");
    requireNonNull(desc.getInstanceProcAddr, "desc.getInstanceProcAddr");
    if (desc.allocationCallbacks != nullptr) {
        allocationCallbacks_ = *desc.allocationCallbacks;
    }

#define SKYLUME_LOAD(name) \
    assignFunction(vk##name, desc.getInstanceProcAddr(desc.instance, "vk" #name), "vk" #name);
    SKYLUME_RUNTIME_INSTANCE_FUNCTIONS(SKYLUME_LOAD)
    if (desc.useDebugUtils) {
        SKYLUME_RUNTIME_DEBUG_UTILS_FUNCTIONS(SKYLUME_LOAD)
    }
#undef SKYLUME_LOAD
#define SKYLUME_LOAD(name) assignFunction(vk##name, vkGetDeviceProcAddr(handle, "vk" #name), "vk" #name);
    SKYLUME_RUNTIME_DEVICE_FUNCTIONS(SKYLUME_LOAD)
#undef SKYLUME_LOAD

    vkGetPhysicalDeviceProperties(physicalDevice, &properties);
    vkGetPhysicalDeviceMemoryProperties(physicalDevice, &memoryProperties_);
    if (properties.apiVersion < VK_API_VERSION_1_1) {
        throwFailure(SKYLUME_ERROR_UNSUPPORTED_DEVICE, "{} does not support Vulkan 1.1",
                     properties.deviceName);
    }
}

std::optional<std::uint32_t> Device::findMemoryType(std::uint32_t typeBits,
                                                    VkMemoryPropertyFlags flags) const {
    for (std::uint32_t index = 0; index < memoryProperties_.memoryTypeCount; ++index) {
        if ((typeBits >> index & 1U) != 0 &&
            (memoryProperties_.memoryTypes[index].propertyFlags & flags) == flags) {
            return index;
        }
    }
    return std::nullopt;
}

UniqueHandle<VkDeviceMemory> Device::allocateMemory(const VkMemoryRequirements& requirements,
                                                    VkMemoryPropertyFlags required,
                                                    VkMemoryPropertyFlags preferred,
                                                    std::string_view subject) const {
    // The heap that is both host-visible and device-local can be small and full, hence the second attempt.
    std::uint32_t typeBits = requirements.memoryTypeBits;
    VkResult result = VK_ERROR_OUT_OF_DEVICE_MEMORY;
    for (const VkMemoryPropertyFlags flags : {required | preferred, required}) {
        const std::optional<std::uint32_t> typeIndex = findMemoryType(typeBits, flags);
        if (!typeIndex) {
            continue;
        }
        typeBits &= ~(1U << *typeIndex);
        const VkMemoryAllocateInfo allocateInfo{.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
                                                .allocationSize = requirements.size,
                                                .memoryTypeIndex = *typeIndex};
        const std::uint32_t heapIndex = memoryProperties_.memoryTypes[*typeIndex].heapIndex;
        VkDeviceMemory memory = VK_NULL_HANDLE;
        if (requirements.size <= memoryProperties_.memoryHeaps[heapIndex].size) {
            result = vkAllocateMemory(handle, &allocateInfo, getAllocationCallbacks(), &memory);
        }
        if (result == VK_SUCCESS) {
            return {*this, memory, vkFreeMemory};
        }
    }
    checkResult(result, "allocate memory for", subject);
    std::unreachable();
}

void Device::beginLabel(VkCommandBuffer commandBuffer, const char* name) const {
    if (vkCmdBeginDebugUtilsLabelEXT != nullptr) {
        const VkDebugUtilsLabelEXT label{.sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_LABEL_EXT,
                                         .pLabelName = name};
        vkCmdBeginDebugUtilsLabelEXT(commandBuffer, &label);
    }
}

void Device::endLabel(VkCommandBuffer commandBuffer) const {
    if (vkCmdEndDebugUtilsLabelEXT != nullptr) {
        vkCmdEndDebugUtilsLabelEXT(commandBuffer);
    }
}

}  // namespace skylume::runtime::vulkan
