#pragma once

#include <bit>
#include <optional>
#include <string_view>
#include <utility>

#include "runtime/failure.hpp"
#include "skylume/runtime_vulkan.h"

// clang-format off
#define SKYLUME_RUNTIME_INSTANCE_FUNCTIONS(X) \
    X(GetDeviceProcAddr) X(GetPhysicalDeviceFormatProperties) X(GetPhysicalDeviceImageFormatProperties) \
    X(GetPhysicalDeviceMemoryProperties) X(GetPhysicalDeviceProperties)
#define SKYLUME_RUNTIME_DEBUG_UTILS_FUNCTIONS(X) \
    X(CmdBeginDebugUtilsLabelEXT) X(CmdEndDebugUtilsLabelEXT) X(SetDebugUtilsObjectNameEXT)
#define SKYLUME_RUNTIME_DEVICE_FUNCTIONS(X) \
    X(AllocateDescriptorSets) X(AllocateMemory) X(BindBufferMemory) X(BindImageMemory) \
    X(CmdBindDescriptorSets) X(CmdBindPipeline) X(CmdCopyBuffer) X(CmdDispatch) X(CmdPipelineBarrier) \
    X(CreateBuffer) X(CreateBufferView) X(CreateComputePipelines) X(CreateDescriptorPool) \
    X(CreateDescriptorSetLayout) \
    X(CreateImage) X(CreateImageView) X(CreatePipelineLayout) X(CreateSampler) X(CreateShaderModule) \
    X(DestroyBuffer) X(DestroyBufferView) X(DestroyDescriptorPool) X(DestroyDescriptorSetLayout) \
    X(DestroyImage) X(DestroyImageView) X(DestroyPipeline) X(DestroyPipelineLayout) X(DestroySampler) \
    X(DestroyShaderModule) X(FreeMemory) X(GetBufferMemoryRequirements) X(GetImageMemoryRequirements) \
    X(MapMemory) X(ResetDescriptorPool) X(UpdateDescriptorSets)
// clang-format on

namespace skylume::runtime::vulkan {

/// Throws unless `result` is VK_SUCCESS. The message reads "cannot `action` `subject`".
void checkResult(VkResult result, std::string_view action, std::string_view subject);

/// Throws SKYLUME_ERROR_UNSUPPORTED_DEVICE if `value`, which `subject` needs, exceeds `limit`.
void requireLimit(std::uint32_t value, std::uint32_t limit, std::string_view limitName,
                  std::string_view subject);

template <typename Handle>
class UniqueHandle;

/// The application's device and its entry points. The debug utils functions are null unless requested.
class Device {
public:
    explicit Device(const SkylumeVulkanDesc& desc);
    Device(const Device&) = delete;
    Device& operator=(const Device&) = delete;

    [[nodiscard]] const VkAllocationCallbacks* getAllocationCallbacks() const {
        return allocationCallbacks_ ? &*allocationCallbacks_ : nullptr;
    }

    /// Calls a vkCreate* function. `subject` names the object in an error message.
    template <typename CreateInfo, typename Handle>
    [[nodiscard]] UniqueHandle<Handle> createObject(
        VkResult(VKAPI_PTR* create)(VkDevice, const CreateInfo*, const VkAllocationCallbacks*, Handle*),
        UniqueHandle<Handle>::Destroy destroy, const CreateInfo& createInfo, std::string_view subject) const {
        Handle object = VK_NULL_HANDLE;
        checkResult(create(handle, &createInfo, getAllocationCallbacks(), &object), "create", subject);
        return {*this, object, destroy};
    }

    /// Uses a memory type with the `required` flags, and if possible one that also has the `preferred` ones.
    [[nodiscard]] UniqueHandle<VkDeviceMemory> allocateMemory(const VkMemoryRequirements& requirements,
                                                              VkMemoryPropertyFlags required,
                                                              VkMemoryPropertyFlags preferred,
                                                              std::string_view subject) const;

    template <typename Handle>
    void setObjectName(VkObjectType type, Handle object, const char* name) const {
        if (vkSetDebugUtilsObjectNameEXT != nullptr) {
            const VkDebugUtilsObjectNameInfoEXT nameInfo{
                .sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_OBJECT_NAME_INFO_EXT,
                .objectType = type,
                .objectHandle = std::bit_cast<std::uint64_t>(object),
                .pObjectName = name};
            vkSetDebugUtilsObjectNameEXT(handle, &nameInfo);
        }
    }
    void beginLabel(VkCommandBuffer commandBuffer, const char* name) const;
    void endLabel(VkCommandBuffer commandBuffer) const;

    VkPhysicalDevice physicalDevice;
    VkDevice handle;
    VkPhysicalDeviceProperties properties{};

#define SKYLUME_DECLARE(name) PFN_vk##name vk##name = nullptr;
    SKYLUME_RUNTIME_INSTANCE_FUNCTIONS(SKYLUME_DECLARE)
    SKYLUME_RUNTIME_DEBUG_UTILS_FUNCTIONS(SKYLUME_DECLARE)
    SKYLUME_RUNTIME_DEVICE_FUNCTIONS(SKYLUME_DECLARE)
#undef SKYLUME_DECLARE

private:
    [[nodiscard]] std::optional<std::uint32_t> findMemoryType(std::uint32_t typeBits,
                                                              VkMemoryPropertyFlags flags) const;

    VkPhysicalDeviceMemoryProperties memoryProperties_{};
    std::optional<VkAllocationCallbacks> allocationCallbacks_;
};

/// Owns an object of a Device.
template <typename Handle>
class UniqueHandle {
public:
    using Destroy = void(VKAPI_PTR*)(VkDevice, Handle, const VkAllocationCallbacks*);

    UniqueHandle() = default;
    UniqueHandle(const Device& device, Handle handle, Destroy destroy)
        : device_(&device), handle_(handle), destroy_(destroy) {}
    UniqueHandle(UniqueHandle&& other) noexcept { *this = std::move(other); }
    UniqueHandle& operator=(UniqueHandle&& other) noexcept {
        std::swap(device_, other.device_);
        std::swap(handle_, other.handle_);
        std::swap(destroy_, other.destroy_);
        return *this;
    }
    ~UniqueHandle() {
        if (handle_ != VK_NULL_HANDLE) {
            destroy_(device_->handle, handle_, device_->getAllocationCallbacks());
        }
    }

    [[nodiscard]] const Handle& get() const { return handle_; }

private:
    const Device* device_ = nullptr;
    Handle handle_ = VK_NULL_HANDLE;
    Destroy destroy_ = nullptr;
};

}  // namespace skylume::runtime::vulkan
