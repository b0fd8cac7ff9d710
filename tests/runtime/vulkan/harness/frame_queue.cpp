#include "harness/frame_queue.hpp"

namespace skylume::harness {

FrameQueue::FrameQueue(const HeadlessDevice& device)
    : device_(device),
      pool_(device.createObject(vkCreateCommandPool, vkDestroyCommandPool,
                                {.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                 .flags = VK_COMMAND_POOL_CREATE_RESET_COMMAND_BUFFER_BIT,
                                 .queueFamilyIndex = device.getQueueFamily()})) {
    vkGetDeviceQueue(device.getHandle(), device.getQueueFamily(), 0, &queue_);
    const VkCommandBufferAllocateInfo allocateInfo{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
                                                   .commandPool = pool_.get(),
                                                   .commandBufferCount = framesInFlight};
    requireSuccess(vkAllocateCommandBuffers(device.getHandle(), &allocateInfo, commandBuffers_.data()));
    for (Owned<VkFence>& fence : fences_) {
        fence = device.createObject(
            vkCreateFence, vkDestroyFence,
            {.sType = VK_STRUCTURE_TYPE_FENCE_CREATE_INFO, .flags = VK_FENCE_CREATE_SIGNALED_BIT});
    }
}

void FrameQueue::submitCommands(const std::function<void(VkCommandBuffer)>& recordCommands) {
    const std::size_t index = submissionCount_++ % framesInFlight;
    VkCommandBuffer commandBuffer = commandBuffers_[index];
    VkFence fence = fences_[index].get();
    requireSuccess(vkWaitForFences(device_.getHandle(), 1, &fence, VK_TRUE, UINT64_MAX));

    const VkCommandBufferBeginInfo beginInfo{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
                                             .flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT};
    requireSuccess(vkBeginCommandBuffer(commandBuffer, &beginInfo));
    recordCommands(commandBuffer);
    requireSuccess(vkEndCommandBuffer(commandBuffer));

    const VkSubmitInfo submitInfo{
        .sType = VK_STRUCTURE_TYPE_SUBMIT_INFO, .commandBufferCount = 1, .pCommandBuffers = &commandBuffer};
    requireSuccess(vkResetFences(device_.getHandle(), 1, &fence));
    requireSuccess(vkQueueSubmit(queue_, 1, &submitInfo, fence));
}

void FrameQueue::executeCommands(const std::function<void(VkCommandBuffer)>& recordCommands) {
    submitCommands([&](VkCommandBuffer commandBuffer) {
        recordCommands(commandBuffer);
        const VkMemoryBarrier barrier{.sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER,
                                      .srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
                                      .dstAccessMask = VK_ACCESS_HOST_READ_BIT};
        vkCmdPipelineBarrier(commandBuffer, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, VK_PIPELINE_STAGE_HOST_BIT, 0,
                             1, &barrier, 0, nullptr, 0, nullptr);
    });
    waitIdle();
}

}  // namespace skylume::harness
