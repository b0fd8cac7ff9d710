#pragma once

#include <array>
#include <memory>
#include <mutex>
#include <string>
#include <type_traits>
#include <vector>

#include "render/gpu/device.hpp"
#include "render/gpu/vulkan/functions.hpp"

namespace skylume::gpu::vulkan {

/// The descriptor type of each alternative of Binding::resource.
inline constexpr std::array descriptorTypes{
    VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER,       VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER,
    VK_DESCRIPTOR_TYPE_UNIFORM_TEXEL_BUFFER, VK_DESCRIPTOR_TYPE_STORAGE_IMAGE,
    VK_DESCRIPTOR_TYPE_STORAGE_TEXEL_BUFFER, VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER};
static_assert(descriptorTypes.size() == std::variant_size_v<decltype(Binding::resource)>);

/// A reference-counted RAII handle, so that pending commands can keep its object alive.
template <typename Handle>
using SharedHandle = std::shared_ptr<std::remove_pointer_t<Handle>>;

/// Throws an Error unless `result` is VK_SUCCESS. `action` completes "Vulkan failed to ...".
void checkResult(VkResult result, std::string_view action);

/// Vulkan's two-call enumeration idiom.
template <typename Item, typename Function, typename... Arguments>
std::vector<Item> enumerateItems(Function function, Arguments... arguments) {
    std::uint32_t count = 0;
    function(arguments..., &count, nullptr);
    std::vector<Item> items(count);
    function(arguments..., &count, items.data());
    return items;
}

template <typename Items>
std::uint32_t getCount32(const Items& items) {
    return static_cast<std::uint32_t>(std::size(items));
}

/// The instance, the selected device and its single queue.
class Context : public Functions {
    // Declared first, because the layers still report while the handles below are being destroyed.
    std::mutex validationMutex_;
    std::string validationMessages_;

public:
    explicit Context(const std::optional<WindowHooks>& window);

    template <typename Info, typename Handle, typename Destroy>
    SharedHandle<Handle> createHandle(VkResult (*createFunction)(VkDevice, const Info*,
                                                                 const VkAllocationCallbacks*, Handle*),
                                      Destroy destroy, const std::type_identity_t<Info>& createInfo) const {
        Handle handle = VK_NULL_HANDLE;
        checkResult(createFunction(device.get(), &createInfo, nullptr, &handle), "create an object");
        return adoptHandle(handle, destroy);
    }

    template <typename Handle, typename Destroy>
    SharedHandle<Handle> adoptHandle(Handle handle, Destroy destroy) const {
        return {handle, [ownerDevice = device.get(), destroy](Handle object) {
                    destroy(ownerDevice, object, nullptr);
                }};
    }

    [[nodiscard]] SharedHandle<VkDeviceMemory> allocateMemory(const VkMemoryRequirements& requirements,
                                                              VkMemoryPropertyFlags required,
                                                              VkMemoryPropertyFlags preferred) const;

    /// Throws an Error with the validation messages since the last call, if there are any.
    void throwValidationMessages();

    SharedHandle<VkInstance> instance;
    SharedHandle<VkDebugUtilsMessengerEXT> messenger;
    SharedHandle<VkSurfaceKHR> surface;
    VkPhysicalDevice physicalDevice = VK_NULL_HANDLE;
    VkPhysicalDeviceProperties properties{};
    VkDeviceSize maxBufferSize = 0;
    std::uint32_t queueFamily = 0;
    SharedHandle<VkDevice> device;
    VkQueue queue = VK_NULL_HANDLE;

private:
    void createInstance(std::vector<const char*> extensions);
    void createDebugMessenger();
    void selectPhysicalDevice();
    [[nodiscard]] std::optional<std::uint32_t> findQueueFamily(VkPhysicalDevice candidate) const;
    void createLogicalDevice();
};

}  // namespace skylume::gpu::vulkan
