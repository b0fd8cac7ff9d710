#pragma once

#include <utility>

#include "render/gpu/vulkan/vulkan_resources.hpp"

namespace skylume::gpu::vulkan {

struct StagingRange {
    VkBuffer buffer = VK_NULL_HANDLE;
    VkDeviceSize offset = 0;
    std::span<std::byte> bytes;
};

/// The current command buffer, with the staging memory, descriptor sets and resources that it uses.
class CommandBatch {
public:
    /// The largest minUniformBufferOffsetAlignment that the Vulkan specification allows.
    static constexpr std::size_t stagingAlignment = 256;

    explicit CommandBatch(Context& context);
    CommandBatch(const CommandBatch&) = delete;
    CommandBatch& operator=(const CommandBatch&) = delete;
    ~CommandBatch();

    /// Records a full barrier and reserves `stagingBytes` for allocateStaging. May submit earlier commands.
    VkCommandBuffer beginCommand(std::size_t stagingBytes = 0);
    StagingRange allocateStaging(std::size_t byteCount);
    VkDescriptorSet allocateDescriptorSet(VkDescriptorSetLayout layout);
    void transitionLayout(VkImage image, const VkImageSubresourceRange& range, VkImageLayout oldLayout,
                          VkImageLayout newLayout);

    const ImageAllocation& retainResource(const Texture& texture);
    const BufferAllocation& retainResource(const Buffer& buffer);

    /// Submits the commands and waits for them. Staging ranges stay readable until the next beginCommand.
    void submitCommands(VkSemaphore waitSemaphore = VK_NULL_HANDLE,
                        VkSemaphore signalSemaphore = VK_NULL_HANDLE);
    /// Calls `record`. If it throws, already recorded commands are lost, so every later call throws too.
    template <typename Record>
    void recordOrInvalidate(Record record) {
        checkUsable();
        try {
            record();
        } catch (const std::exception& error) {
            failed_ = true;
            failureMessage_ = error.what();
            throw;
        }
    }
    /// Returns the GPU time of all submissions since the last call, and resets it.
    double consumeGpuMilliseconds() { return std::exchange(gpuMilliseconds_, 0); }

private:
    void recordFullBarrier();
    void checkUsable() const;
    void submitAndWait(VkSemaphore waitSemaphore, VkSemaphore signalSemaphore);

    Context& context_;
    SharedHandle<VkCommandPool> commandPool_;
    VkCommandBuffer commandBuffer_ = VK_NULL_HANDLE;
    SharedHandle<VkQueryPool> timestampPool_;
    std::vector<SharedHandle<VkDescriptorPool>> descriptorPools_;
    std::uint32_t descriptorSetCount_ = 0;
    BufferAllocation stagingBuffer_;
    std::size_t stagingOffset_ = 0;
    std::vector<std::shared_ptr<const void>> retainedResources_;
    bool recording_ = false;
    bool failed_ = false;
    std::string failureMessage_;
    double gpuMilliseconds_ = 0;
};

}  // namespace skylume::gpu::vulkan
