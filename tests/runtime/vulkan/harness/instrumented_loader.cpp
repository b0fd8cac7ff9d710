#include "harness/instrumented_loader.hpp"

#include <cstdlib>
#include <map>
#include <new>
#include <string_view>

#include "runtime/gpu/vulkan/device.hpp"

namespace skylume::harness {
namespace {

thread_local std::uint64_t heapAllocationCount = 0;

/// Discards the allocations that the driver and its layers count during its lifetime.
struct DriverScope {
    std::uint64_t initialCount = heapAllocationCount;
    ~DriverScope() { heapAllocationCount = initialCount; }
};

constexpr int getObjectCountChange(std::string_view name) {
    if (name.starts_with("Create") || name == "AllocateMemory") {
        return 1;
    }
    return name.starts_with("Destroy") || name == "FreeMemory" ? -1 : 0;
}

template <auto Function, int ObjectCountChange, bool CanFail, typename Result, typename... Arguments>
Result callDriver(Arguments... arguments) {
    if constexpr (std::is_same_v<Result, VkResult> && CanFail) {
        std::optional<std::uint32_t>& remaining = loaderOverrides.callsUntilFailure;
        if (remaining == 0U) {
            return VK_ERROR_OUT_OF_DEVICE_MEMORY;
        }
        if (remaining) {
            --*remaining;
        }
    }
    loaderCounters.liveObjectCount += ObjectCountChange;
    const DriverScope scope;
    return Function(arguments...);
}

/// Deduces the signature of callDriver.
template <auto Function, int ObjectCountChange, bool CanFail, typename Result, typename... Arguments>
PFN_vkVoidFunction wrapFunction(Result (* /*signature*/)(Arguments...)) {
    return reinterpret_cast<PFN_vkVoidFunction>(
        &callDriver<Function, ObjectCountChange, CanFail, Result, Arguments...>);
}

/// These hide the loader's functions of the same names.
namespace intercepted {

std::map<VkDeviceMemory, VkDeviceSize> byteCountsByMemory;

VkResult vkAllocateMemory(VkDevice device, const VkMemoryAllocateInfo* info,
                          const VkAllocationCallbacks* callbacks, VkDeviceMemory* memory) {
    const VkResult result = ::vkAllocateMemory(device, info, callbacks, memory);
    if (result == VK_SUCCESS) {
        byteCountsByMemory[*memory] = info->allocationSize;
        loaderCounters.liveMemoryByteCount += info->allocationSize;
    }
    return result;
}

void vkFreeMemory(VkDevice device, VkDeviceMemory memory, const VkAllocationCallbacks* callbacks) {
    loaderCounters.liveMemoryByteCount -= byteCountsByMemory.extract(memory).mapped();
    ::vkFreeMemory(device, memory, callbacks);
}

void vkGetPhysicalDeviceFormatProperties(VkPhysicalDevice device, VkFormat format,
                                         VkFormatProperties* properties) {
    ::vkGetPhysicalDeviceFormatProperties(device, format, properties);
    properties->optimalTilingFeatures &= ~loaderOverrides.hiddenFormatFeatures;
    properties->bufferFeatures &= ~loaderOverrides.hiddenFormatFeatures;
}

void vkGetPhysicalDeviceProperties(VkPhysicalDevice device, VkPhysicalDeviceProperties* properties) {
    ::vkGetPhysicalDeviceProperties(device, properties);
    if (loaderOverrides.editProperties) {
        loaderOverrides.editProperties(*properties);
    }
}

PFN_vkVoidFunction vkGetDeviceProcAddr(VkDevice /*device*/, const char* name) {
    return getInstrumentedProcAddr(VK_NULL_HANDLE, name);
}

void vkCmdBeginDebugUtilsLabelEXT(VkCommandBuffer commandBuffer, const VkDebugUtilsLabelEXT* label) {
    loaderOverrides.onLabel(commandBuffer, label->pLabelName);
}

void vkCmdEndDebugUtilsLabelEXT(VkCommandBuffer commandBuffer) {
    loaderOverrides.onLabel(commandBuffer, nullptr);
}

VkResult vkSetDebugUtilsObjectNameEXT(VkDevice /*device*/, const VkDebugUtilsObjectNameInfoEXT* /*info*/) {
    return VK_SUCCESS;
}

PFN_vkVoidFunction findWrapper(std::string_view name) {
#define SKYLUME_WRAP(function)                                                     \
    {"vk" #function, wrapFunction < vk##function, getObjectCountChange(#function), \
     !std::string_view(#function).starts_with("Reset") &&                          \
         !std::string_view(#function).starts_with("Get") > (vk##function)},
    using Table = std::map<std::string_view, PFN_vkVoidFunction>;
    static const Table core{SKYLUME_RUNTIME_INSTANCE_FUNCTIONS(SKYLUME_WRAP)
                                SKYLUME_RUNTIME_DEVICE_FUNCTIONS(SKYLUME_WRAP)};
    static const Table debugUtils{SKYLUME_RUNTIME_DEBUG_UTILS_FUNCTIONS(SKYLUME_WRAP)};
#undef SKYLUME_WRAP
    if (loaderOverrides.onLabel && debugUtils.contains(name)) {
        return debugUtils.at(name);
    }
    return core.contains(name) ? core.at(name) : nullptr;
}

}  // namespace intercepted

void* allocateCounted(std::size_t byteCount, std::size_t alignment) {
    ++heapAllocationCount;
    void* address = nullptr;
    if (posix_memalign(&address, std::max(alignment, alignof(std::max_align_t)), byteCount) != 0) {
        throw std::bad_alloc();
    }
    return address;
}

}  // namespace

PFN_vkVoidFunction getInstrumentedProcAddr(VkInstance instance, const char* name) {
    const PFN_vkVoidFunction wrapper = intercepted::findWrapper(name);
    return wrapper != nullptr ? wrapper : vkGetInstanceProcAddr(instance, name);
}

std::uint64_t getHeapAllocationCount() {
    return heapAllocationCount;
}

}  // namespace skylume::harness

// If the delete operators were inlined, GCC would warn about free() on a pointer from operator new.
void* operator new(std::size_t byteCount) {
    return skylume::harness::allocateCounted(byteCount, 1);
}
void* operator new(std::size_t byteCount, std::align_val_t alignment) {
    return skylume::harness::allocateCounted(byteCount, static_cast<std::size_t>(alignment));
}
[[gnu::noinline]] void operator delete(void* address) noexcept {
    std::free(address);
}
[[gnu::noinline]] void operator delete(void* address, std::size_t /*byteCount*/) noexcept {
    std::free(address);
}
[[gnu::noinline]] void operator delete(void* address, std::align_val_t /*alignment*/) noexcept {
    std::free(address);
}
