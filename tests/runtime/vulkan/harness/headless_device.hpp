#pragma once

#include <memory>
#include <mutex>
#include <source_location>
#include <span>
#include <string>

#include "skylume/runtime_vulkan.h"

namespace skylume::harness {

/// Both throw std::runtime_error unless `result` is success.
void requireSuccess(VkResult result, std::source_location location = std::source_location::current());
void requireSuccess(SkylumeResult result);

template <typename Handle>
using Owned = std::shared_ptr<std::remove_pointer_t<Handle>>;

/// A mapped, coherent buffer for transfers, shader storage and texel fetches.
struct HostBuffer {
    Owned<VkDeviceMemory> memory;
    Owned<VkBuffer> handle;
    std::span<std::byte> bytes;
};

/// A Vulkan 1.1 device with one compute queue and no feature or extension. A GPU is preferred to a CPU.
class HeadlessDevice {
public:
    /// `isValidated` enables VK_EXT_debug_utils and the validation layer, with synchronization validation.
    explicit HeadlessDevice(bool isValidated);
    HeadlessDevice(const HeadlessDevice&) = delete;
    HeadlessDevice& operator=(const HeadlessDevice&) = delete;

    [[nodiscard]] VkDevice getHandle() const { return device_.get(); }
    [[nodiscard]] std::uint32_t getQueueFamily() const { return queueFamily_; }
    [[nodiscard]] std::uint32_t getTimestampBitCount() const { return timestampBitCount_; }
    [[nodiscard]] const VkPhysicalDeviceProperties& getProperties() const { return properties_; }
    [[nodiscard]] bool isSoftware() const { return properties_.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU; }

    /// The four required members, with the loader of instrumented_loader.hpp.
    [[nodiscard]] SkylumeVulkanDesc makeContextDesc() const;

    /// Returns and clears the validation layer's warnings and errors.
    [[nodiscard]] std::string takeValidationMessages();

    /// Calls a vkCreate* function.
    template <typename CreateInfo, typename Handle, typename Destroy>
    [[nodiscard]] Owned<Handle> createObject(VkResult (*create)(VkDevice, const CreateInfo*,
                                                                const VkAllocationCallbacks*, Handle*),
                                             Destroy destroy,
                                             const std::type_identity_t<CreateInfo>& createInfo) const {
        Handle handle = VK_NULL_HANDLE;
        requireSuccess(create(getHandle(), &createInfo, nullptr, &handle));
        return {handle, [this, destroy](Handle object) { destroy(getHandle(), object, nullptr); }};
    }

    [[nodiscard]] Owned<VkDeviceMemory> allocateMemory(const VkMemoryRequirements& requirements,
                                                       VkMemoryPropertyFlags flags) const;
    [[nodiscard]] HostBuffer createHostBuffer(std::size_t byteCount) const;

private:
    void createInstance(bool isValidated);
    void createDebugMessenger();
    void selectPhysicalDevice();

    std::mutex messageMutex_;
    std::string validationMessages_;
    Owned<VkInstance> instance_;
    Owned<VkDebugUtilsMessengerEXT> messenger_;
    VkPhysicalDevice physicalDevice_ = VK_NULL_HANDLE;
    VkPhysicalDeviceProperties properties_{};
    std::uint32_t queueFamily_ = 0;
    std::uint32_t timestampBitCount_ = 0;
    Owned<VkDevice> device_;
};

}  // namespace skylume::harness
