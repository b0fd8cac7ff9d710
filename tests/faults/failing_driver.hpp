#pragma once

#include <string_view>

#include "render/gpu/vulkan/functions.hpp"

namespace skylume::test {

/// While an instance exists, the Vulkan function `function` returns `result` after `successfulCallCount`
/// calls. After VK_ERROR_DEVICE_LOST, every intercepted vkQueue function fails too.
class DriverFault {
public:
    DriverFault(std::string_view function, VkResult result, int successfulCallCount = 0);
    DriverFault(const DriverFault&) = delete;
    DriverFault& operator=(const DriverFault&) = delete;
    ~DriverFault();

    [[nodiscard]] bool hasTriggered() const { return remainingCallCount_ < 0; }

    /// The result that replaces the driver's for this call of `function`, or VK_SUCCESS for none.
    VkResult getInjectedResult(std::string_view function);

private:
    std::string_view function_;
    VkResult result_;
    int remainingCallCount_;
};

/// While an instance exists, calls of vkCmdPipelineBarrier reach neither the layers nor the driver.
class ScopedBarrierRemoval {
public:
    ScopedBarrierRemoval();
    ScopedBarrierRemoval(const ScopedBarrierRemoval&) = delete;
    ScopedBarrierRemoval& operator=(const ScopedBarrierRemoval&) = delete;
    ~ScopedBarrierRemoval();
};

}  // namespace skylume::test
