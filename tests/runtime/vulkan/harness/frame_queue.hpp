#pragma once

#include <array>
#include <functional>

#include "harness/headless_device.hpp"

namespace skylume::harness {

/// Submits command buffers as a game does, with up to `framesInFlight` of them pending.
class FrameQueue {
public:
    static constexpr std::uint32_t framesInFlight = 3;

    explicit FrameQueue(const HeadlessDevice& device);
    FrameQueue(const FrameQueue&) = delete;
    FrameQueue& operator=(const FrameQueue&) = delete;
    ~FrameQueue() { vkQueueWaitIdle(queue_); }

    [[nodiscard]] const HeadlessDevice& getDevice() const { return device_; }

    /// Waits only for the submission whose command buffer it reuses.
    void submitCommands(const std::function<void(VkCommandBuffer)>& recordCommands);
    /// Also makes the commands' writes visible to the host, and waits for them.
    void executeCommands(const std::function<void(VkCommandBuffer)>& recordCommands);
    void waitIdle() const { requireSuccess(vkQueueWaitIdle(queue_)); }

private:
    const HeadlessDevice& device_;
    VkQueue queue_ = VK_NULL_HANDLE;
    Owned<VkCommandPool> pool_;
    std::array<VkCommandBuffer, framesInFlight> commandBuffers_{};
    std::array<Owned<VkFence>, framesInFlight> fences_;
    std::size_t submissionCount_ = 0;
};

}  // namespace skylume::harness
