#pragma once

#include "render/gpu/vulkan/context.hpp"

namespace skylume::gpu::vulkan {

/// The layout of every image between commands.
inline constexpr VkImageLayout defaultLayout = VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL;

struct ImageAllocation {
    SharedHandle<VkDeviceMemory> memory;
    SharedHandle<VkImage> image;
    SharedHandle<VkImageView> view;
    std::vector<SharedHandle<VkImageView>> storageViews;  ///< One for each level.
};

struct BufferAllocation {
    SharedHandle<VkDeviceMemory> memory;
    SharedHandle<VkBuffer> buffer;
    SharedHandle<VkBufferView> view;
    std::span<std::byte> mapped;
};

/// The Texture or Buffer that callers own. Pending commands share ownership of its allocation.
template <typename Desc, typename Allocation>
struct VulkanResource final : Resource<Desc> {
    VulkanResource(const Desc& description, Allocation ownedAllocation)
        : Resource<Desc>(description),
          allocation(std::make_shared<const Allocation>(std::move(ownedAllocation))) {}
    std::shared_ptr<const Allocation> allocation;
};
using VulkanTexture = VulkanResource<TextureDesc, ImageAllocation>;
using VulkanBuffer = VulkanResource<BufferDesc, BufferAllocation>;

[[nodiscard]] VkFormat toVkFormat(Format format);
[[nodiscard]] VkImageSubresourceRange getFullSubresourceRange(const TextureDesc& desc);

[[nodiscard]] ImageAllocation createImage(const Context& context, const TextureDesc& desc);
[[nodiscard]] BufferAllocation createDeviceBuffer(const Context& context, const BufferDesc& desc);
/// Persistently mapped, for uploads, uniform data and readback.
[[nodiscard]] BufferAllocation createStagingBuffer(const Context& context, std::size_t byteCount);

}  // namespace skylume::gpu::vulkan
