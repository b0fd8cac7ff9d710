#include "failing_driver.hpp"

#include <dlfcn.h>

#include <array>
#include <bit>
#include <utility>

namespace skylume::test {
namespace {

DriverFault* activeFault = nullptr;
PFN_vkGetInstanceProcAddr realGetInstanceProcAddr = nullptr;
PFN_vkCmdPipelineBarrier realPipelineBarrier = nullptr;
bool removeBarriers = false;

constexpr auto interceptedFunctions = std::to_array<std::string_view>(
    {"vkAllocateMemory", "vkAllocateDescriptorSets", "vkCreateGraphicsPipelines", "vkQueueSubmit",
     "vkQueueWaitIdle", "vkQueuePresentKHR"});

template <std::size_t Index, typename Function>
struct Interceptor;

template <std::size_t Index, typename... Arguments>
struct Interceptor<Index, VkResult (*)(Arguments...)> {
    static inline VkResult (*realFunction)(Arguments...) = nullptr;

    static VkResult callWithFault(Arguments... arguments) {
        constexpr std::string_view name = interceptedFunctions[Index];
        const VkResult fault = activeFault != nullptr ? activeFault->getInjectedResult(name) : VK_SUCCESS;
        // The real device is not lost, so its submitted work must still complete.
        const VkResult result =
            fault == VK_SUCCESS || name == "vkQueueWaitIdle" ? realFunction(arguments...) : fault;
        return fault == VK_SUCCESS ? result : fault;
    }
};

template <typename... Functions, std::size_t... Index>
PFN_vkVoidFunction interceptFunction(std::string_view name, PFN_vkVoidFunction function,
                                     std::index_sequence<Index...> /*all*/) {
    const auto interceptIfNamed = [&]<typename Wrapper>(std::string_view interceptedName, Wrapper /*type*/) {
        if (name == interceptedName && function != nullptr) {
            Wrapper::realFunction = reinterpret_cast<decltype(Wrapper::realFunction)>(function);
            function = reinterpret_cast<PFN_vkVoidFunction>(Wrapper::callWithFault);
        }
    };
    (interceptIfNamed(interceptedFunctions[Index], Interceptor<Index, Functions>{}), ...);
    return function;
}

template <typename... Arguments>
void recordBarrierUnlessRemoved(Arguments... arguments) {
    if (!removeBarriers) {
        realPipelineBarrier(arguments...);
    }
}

PFN_vkVoidFunction getInstanceProcAddrWithFaults(VkInstance instance, const char* name) {
    if (std::string_view(name) == "vkCmdPipelineBarrier") {
        realPipelineBarrier =
            reinterpret_cast<PFN_vkCmdPipelineBarrier>(realGetInstanceProcAddr(instance, name));
        const PFN_vkCmdPipelineBarrier wrapper = recordBarrierUnlessRemoved;
        return reinterpret_cast<PFN_vkVoidFunction>(wrapper);
    }
    return interceptFunction<PFN_vkAllocateMemory, PFN_vkAllocateDescriptorSets,
                             PFN_vkCreateGraphicsPipelines, PFN_vkQueueSubmit, PFN_vkQueueWaitIdle,
                             PFN_vkQueuePresentKHR>(name, realGetInstanceProcAddr(instance, name),
                                                    std::make_index_sequence<interceptedFunctions.size()>());
}

}  // namespace

DriverFault::DriverFault(std::string_view function, VkResult result, int successfulCallCount)
    : function_(function), result_(result), remainingCallCount_(successfulCallCount) {
    activeFault = this;
}

DriverFault::~DriverFault() {
    activeFault = nullptr;
}

VkResult DriverFault::getInjectedResult(std::string_view function) {
    if (hasTriggered()) {
        const bool isDeviceLost = result_ == VK_ERROR_DEVICE_LOST && function.starts_with("vkQueue");
        // allocateMemory retries with every memory type, so those calls must fail too.
        return isDeviceLost || (function == "vkAllocateMemory" && function == function_) ? result_
                                                                                         : VK_SUCCESS;
    }
    return function == function_ && --remainingCallCount_ < 0 ? result_ : VK_SUCCESS;
}

ScopedBarrierRemoval::ScopedBarrierRemoval() {
    removeBarriers = true;
}

ScopedBarrierRemoval::~ScopedBarrierRemoval() {
    removeBarriers = false;
}

}  // namespace skylume::test

// Overrides the static library's definition at link time.
PFN_vkGetInstanceProcAddr skylume::gpu::vulkan::openLoader() {
    static void* const library = dlopen("libvulkan.so.1", RTLD_NOW | RTLD_LOCAL);
    test::realGetInstanceProcAddr =
        std::bit_cast<PFN_vkGetInstanceProcAddr>(dlsym(library, "vkGetInstanceProcAddr"));
    return test::getInstanceProcAddrWithFaults;
}
