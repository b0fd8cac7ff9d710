#pragma once

#include <cstddef>
#include <span>

#include "runtime/gpu/vulkan/device.hpp"

namespace skylume::runtime::vulkan {

enum class MemoryUsage {
    deviceOnly,
    shaderConstants,  ///< Mapped, and device-local if possible.
    staging,          ///< Mapped.
};

/// A buffer with its own memory.
struct Buffer {
    Buffer() = default;
    Buffer(const Device& device, VkDeviceSize byteCount, VkBufferUsageFlags usage, MemoryUsage memoryUsage,
           const char* name);

    UniqueHandle<VkDeviceMemory> memory;
    UniqueHandle<VkBuffer> handle;
    std::byte* mappedBytes = nullptr;  ///< Host-coherent; null for MemoryUsage::deviceOnly.
};

/// Staging memory for the latest `slotCount` uploads to one buffer. A frame has at most one, so a slot for
/// each frame in flight suffices.
class StagingRing {
public:
    StagingRing() = default;
    StagingRing(const Device& device, VkDeviceSize slotByteCount, std::uint32_t slotCount, const char* name);

    /// Stores `bytes` in the oldest slot and records their copy to the start of `destination`.
    void recordUpload(const Device& device, VkCommandBuffer commandBuffer, std::span<const std::byte> bytes,
                      VkBuffer destination);

private:
    Buffer buffer_;
    VkDeviceSize slotByteCount_ = 0;
    std::uint32_t slotCount_ = 0;
    std::uint32_t slotIndex_ = 0;
};

}  // namespace skylume::runtime::vulkan
