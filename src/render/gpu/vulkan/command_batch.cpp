#include "render/gpu/vulkan/command_batch.hpp"

#include <algorithm>
#include <utility>

#include "base/fail.hpp"

namespace skylume::gpu::vulkan {
namespace {

constexpr std::uint32_t setsPerPool = 64;
constexpr std::size_t minStagingHeadroom = 1U << 20U;
constexpr std::size_t maxStagingHeadroom = 16U << 20U;
constexpr VkAccessFlags anyAccess = VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT;

SharedHandle<VkDescriptorPool> createDescriptorPool(const Context& context) {
    std::vector<VkDescriptorPoolSize> sizes;
    sizes.reserve(descriptorTypes.size());
    for (const VkDescriptorType type : descriptorTypes) {
        sizes.push_back({type, setsPerPool * slotCount});
    }
    return context.createHandle(context.vkCreateDescriptorPool, context.vkDestroyDescriptorPool,
                                {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
                                 .maxSets = setsPerPool,
                                 .poolSizeCount = getCount32(sizes),
                                 .pPoolSizes = sizes.data()});
}

}  // namespace

CommandBatch::CommandBatch(Context& context) : context_(context) {
    commandPool_ = context.createHandle(
        context.vkCreateCommandPool, context.vkDestroyCommandPool,
        {.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO, .queueFamilyIndex = context.queueFamily});
    const VkCommandBufferAllocateInfo allocateInfo{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
                                                   .commandPool = commandPool_.get(),
                                                   .commandBufferCount = 1};
    checkResult(context.vkAllocateCommandBuffers(context.device.get(), &allocateInfo, &commandBuffer_),
                "allocate a command buffer");
    timestampPool_ = context.createHandle(context.vkCreateQueryPool, context.vkDestroyQueryPool,
                                          {.sType = VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO,
                                           .queryType = VK_QUERY_TYPE_TIMESTAMP,
                                           .queryCount = 2});
}

// After a failed wait, pending commands may still reference the members.
CommandBatch::~CommandBatch() {
    context_.vkQueueWaitIdle(context_.queue);
}

void CommandBatch::checkUsable() const {
    if (failed_) {
        fail("the device is unusable after an earlier error: {}", failureMessage_);
    }
}

VkCommandBuffer CommandBatch::beginCommand(std::size_t stagingBytes) {
    checkUsable();
    if (stagingOffset_ + stagingBytes > stagingBuffer_.mapped.size()) {
        submitCommands();
        if (stagingBytes > stagingBuffer_.mapped.size()) {
            stagingBuffer_ = {};
            const std::size_t headroom = std::min(stagingBytes / 4 + minStagingHeadroom, maxStagingHeadroom);
            stagingBuffer_ = createStagingBuffer(context_, stagingBytes + headroom);
        }
    }
    if (!recording_) {
        const VkCommandBufferBeginInfo beginInfo{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
                                                 .flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT};
        checkResult(context_.vkBeginCommandBuffer(commandBuffer_, &beginInfo), "begin a command buffer");
        context_.vkCmdResetQueryPool(commandBuffer_, timestampPool_.get(), 0, 2);
        context_.vkCmdWriteTimestamp(commandBuffer_, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT,
                                     timestampPool_.get(), 0);
        recording_ = true;
    }
    recordFullBarrier();
    return commandBuffer_;
}

// Each command of a frame depends on the previous one, so narrower barriers would allow no overlap.
void CommandBatch::recordFullBarrier() {
    const VkMemoryBarrier memoryBarrier{.sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER,
                                        .srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
                                        .dstAccessMask = anyAccess | VK_ACCESS_HOST_READ_BIT};
    context_.vkCmdPipelineBarrier(commandBuffer_, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                                  VK_PIPELINE_STAGE_ALL_COMMANDS_BIT | VK_PIPELINE_STAGE_HOST_BIT, 0, 1,
                                  &memoryBarrier, 0, nullptr, 0, nullptr);
}

void CommandBatch::transitionLayout(VkImage image, const VkImageSubresourceRange& range,
                                    VkImageLayout oldLayout, VkImageLayout newLayout) {
    const VkImageMemoryBarrier imageBarrier{.sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
                                            .srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
                                            .dstAccessMask = anyAccess,
                                            .oldLayout = oldLayout,
                                            .newLayout = newLayout,
                                            .srcQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
                                            .dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
                                            .image = image,
                                            .subresourceRange = range};
    context_.vkCmdPipelineBarrier(commandBuffer_, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                                  VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, 0, 0, nullptr, 0, nullptr, 1,
                                  &imageBarrier);
}

StagingRange CommandBatch::allocateStaging(std::size_t byteCount) {
    const StagingRange range{stagingBuffer_.buffer.get(), stagingOffset_,
                             stagingBuffer_.mapped.subspan(stagingOffset_, byteCount)};
    stagingOffset_ += (byteCount + stagingAlignment - 1) / stagingAlignment * stagingAlignment;
    return range;
}

VkDescriptorSet CommandBatch::allocateDescriptorSet(VkDescriptorSetLayout layout) {
    const std::size_t poolIndex = descriptorSetCount_ / setsPerPool;
    if (poolIndex == descriptorPools_.size()) {
        descriptorPools_.push_back(createDescriptorPool(context_));
    }
    const VkDescriptorSetAllocateInfo allocateInfo{.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
                                                   .descriptorPool = descriptorPools_[poolIndex].get(),
                                                   .descriptorSetCount = 1,
                                                   .pSetLayouts = &layout};
    VkDescriptorSet set = VK_NULL_HANDLE;
    checkResult(context_.vkAllocateDescriptorSets(context_.device.get(), &allocateInfo, &set),
                "allocate a descriptor set");
    ++descriptorSetCount_;
    return set;
}

const ImageAllocation& CommandBatch::retainResource(const Texture& texture) {
    const auto& allocation = static_cast<const VulkanTexture&>(texture).allocation;
    retainedResources_.push_back(allocation);
    return *allocation;
}

const BufferAllocation& CommandBatch::retainResource(const Buffer& buffer) {
    const auto& allocation = static_cast<const VulkanBuffer&>(buffer).allocation;
    retainedResources_.push_back(allocation);
    return *allocation;
}

void CommandBatch::submitCommands(VkSemaphore waitSemaphore, VkSemaphore signalSemaphore) {
    recordOrInvalidate([&] {
        if (std::exchange(recording_, false)) {
            submitAndWait(waitSemaphore, signalSemaphore);
        }
    });
    context_.throwValidationMessages();
}

void CommandBatch::submitAndWait(VkSemaphore waitSemaphore, VkSemaphore signalSemaphore) {
    VkDevice device = context_.device.get();
    recordFullBarrier();
    context_.vkCmdWriteTimestamp(commandBuffer_, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, timestampPool_.get(),
                                 1);
    checkResult(context_.vkEndCommandBuffer(commandBuffer_), "end a command buffer");
    const VkPipelineStageFlags waitStage = VK_PIPELINE_STAGE_TRANSFER_BIT;
    const VkSubmitInfo submitInfo{.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
                                  .waitSemaphoreCount = waitSemaphore != VK_NULL_HANDLE ? 1U : 0U,
                                  .pWaitSemaphores = &waitSemaphore,
                                  .pWaitDstStageMask = &waitStage,
                                  .commandBufferCount = 1,
                                  .pCommandBuffers = &commandBuffer_,
                                  .signalSemaphoreCount = signalSemaphore != VK_NULL_HANDLE ? 1U : 0U,
                                  .pSignalSemaphores = &signalSemaphore};
    checkResult(context_.vkQueueSubmit(context_.queue, 1, &submitInfo, VK_NULL_HANDLE), "submit commands");
    checkResult(context_.vkQueueWaitIdle(context_.queue), "wait for the queue");

    std::array<std::uint64_t, 2> ticks{};
    checkResult(
        context_.vkGetQueryPoolResults(device, timestampPool_.get(), 0, 2, sizeof(ticks), ticks.data(),
                                       sizeof(ticks[0]), VK_QUERY_RESULT_64_BIT | VK_QUERY_RESULT_WAIT_BIT),
        "read timestamp queries");
    gpuMilliseconds_ +=
        static_cast<double>(ticks[1] - ticks[0]) * context_.properties.limits.timestampPeriod * 1e-6;

    checkResult(context_.vkResetCommandPool(device, commandPool_.get(), 0), "reset the command pool");
    for (const auto& pool : descriptorPools_) {
        context_.vkResetDescriptorPool(device, pool.get(), 0);
    }
    descriptorSetCount_ = 0;
    stagingOffset_ = 0;
    retainedResources_.clear();
}

}  // namespace skylume::gpu::vulkan
