#pragma once

#include <array>

#include "runtime/gpu/buffer_desc.hpp"
#include "runtime/gpu/vulkan/buffer.hpp"

namespace skylume::runtime::vulkan {

/// SkylumeResource::backendData: a buffer or a texture, which is owned or imported.
class Resource {
public:
    Resource(const Device& device, const SkylumeResourceDesc& desc, std::uint32_t framesInFlight);
    Resource(VkImageView importedView, VkImageLayout importedLayout)
        : layout(importedLayout), sampledView_(importedView) {}
    Resource(const Device& device, VkBuffer importedBuffer, const BufferRange& range);

    /// Each is VK_NULL_HANDLE if the resource has no such object.
    [[nodiscard]] VkBuffer getBuffer() const { return buffer_.handle.get(); }
    [[nodiscard]] const VkBufferView& getBufferView() const { return bufferView_.get(); }
    [[nodiscard]] VkImage getImage() const { return image_.get(); }
    [[nodiscard]] VkImageView getSampledView() const { return sampledView_; }
    [[nodiscard]] VkImageView getStorageView(std::uint32_t level) const { return storageViews_[level].get(); }

    [[nodiscard]] bool isImported() const {
        return getBuffer() == VK_NULL_HANDLE && getImage() == VK_NULL_HANDLE;
    }

    /// For a dynamic or static buffer. It records no barrier.
    void recordUpload(const Device& device, VkCommandBuffer commandBuffer, std::span<const std::byte> bytes) {
        staging_.recordUpload(device, commandBuffer, bytes, getBuffer());
    }

    /// Of all levels and layers, after the commands recorded so far.
    VkImageLayout layout = VK_IMAGE_LAYOUT_UNDEFINED;

private:
    static constexpr std::size_t maxLevelCount = 15;

    void createBuffer(const Device& device, const SkylumeResourceDesc& desc, std::uint32_t framesInFlight);
    void createTexture(const Device& device, const SkylumeResourceDesc& desc);

    Buffer buffer_;
    StagingRing staging_;
    UniqueHandle<VkBufferView> bufferView_;
    UniqueHandle<VkDeviceMemory> imageMemory_;
    UniqueHandle<VkImage> image_;
    UniqueHandle<VkImageView> ownedSampledView_;
    std::array<UniqueHandle<VkImageView>, maxLevelCount> storageViews_;
    VkImageView sampledView_ = VK_NULL_HANDLE;
};

[[nodiscard]] inline Resource& getNativeResource(const SkylumeResource& resource) {
    return *static_cast<Resource*>(resource.backendData);
}

}  // namespace skylume::runtime::vulkan
