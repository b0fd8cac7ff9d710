#pragma once

#include <vulkan/vulkan_core.h>

#include <cstdint>
#include <functional>
#include <optional>

namespace skylume::harness {

/// What the runtime has done through getInstrumentedProcAddr.
struct LoaderCounters {
    std::int64_t liveObjectCount = 0;
    std::uint64_t liveMemoryByteCount = 0;
};

/// Changes to the driver's behavior.
struct LoaderOverrides {
    /// After this many, each call that creates, allocates, binds or maps returns
    /// VK_ERROR_OUT_OF_DEVICE_MEMORY.
    std::optional<std::uint32_t> callsUntilFailure;
    VkFormatFeatureFlags hiddenFormatFeatures = 0;
    std::function<void(VkPhysicalDeviceProperties&)> editProperties;
    /// If set when a context is created, it implements VK_EXT_debug_utils. The name is null at a label's end.
    std::function<void(VkCommandBuffer, const char* name)> onLabel;
};

inline LoaderCounters loaderCounters;
inline LoaderOverrides loaderOverrides;

/// vkGetInstanceProcAddr, with wrappers around the functions that the runtime uses.
PFN_vkVoidFunction getInstrumentedProcAddr(VkInstance instance, const char* name);

/// The calling thread's calls of operator new, without those that the driver makes for the runtime.
[[nodiscard]] std::uint64_t getHeapAllocationCount();

}  // namespace skylume::harness
