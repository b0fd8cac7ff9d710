#include "runtime/gpu/vulkan/buffer.hpp"

#include <cstring>

namespace skylume::runtime::vulkan {

Buffer::Buffer(const Device& device, VkDeviceSize byteCount, VkBufferUsageFlags usage,
               MemoryUsage memoryUsage, const char* name)
    : handle(device.createObject(
          device.vkCreateBuffer, device.vkDestroyBuffer,
          VkBufferCreateInfo{
              .sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO, .size = byteCount, .usage = usage},
          name)) {
    constexpr VkMemoryPropertyFlags deviceLocal = VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT;
    constexpr VkMemoryPropertyFlags mappable =
        VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;
    const bool isMapped = memoryUsage != MemoryUsage::deviceOnly;
    VkMemoryRequirements requirements{};
    device.vkGetBufferMemoryRequirements(device.handle, handle.get(), &requirements);
    memory = device.allocateMemory(requirements, isMapped ? mappable : deviceLocal,
                                   memoryUsage == MemoryUsage::shaderConstants ? deviceLocal : 0, name);
    checkResult(device.vkBindBufferMemory(device.handle, handle.get(), memory.get(), 0), "bind the memory of",
                name);
    device.setObjectName(VK_OBJECT_TYPE_BUFFER, handle.get(), name);
    if (isMapped) {
        void* address = nullptr;
        checkResult(device.vkMapMemory(device.handle, memory.get(), 0, VK_WHOLE_SIZE, 0, &address), "map",
                    name);
        mappedBytes = static_cast<std::byte*>(address);
    }
}

StagingRing::StagingRing(const Device& device, VkDeviceSize slotByteCount, std::uint32_t slotCount,
                         const char* name)
    : buffer_(device, slotByteCount * slotCount, VK_BUFFER_USAGE_TRANSFER_SRC_BIT, MemoryUsage::staging,
              name),
      slotByteCount_(slotByteCount),
      slotCount_(slotCount) {}

void StagingRing::recordUpload(const Device& device, VkCommandBuffer commandBuffer,
                               std::span<const std::byte> bytes, VkBuffer destination) {
    const VkBufferCopy region{.srcOffset = slotIndex_ * slotByteCount_, .size = bytes.size()};
    slotIndex_ = (slotIndex_ + 1) % slotCount_;
    std::memcpy(buffer_.mappedBytes + region.srcOffset, bytes.data(), bytes.size());
    device.vkCmdCopyBuffer(commandBuffer, buffer_.handle.get(), destination, 1, &region);
}

}  // namespace skylume::runtime::vulkan
