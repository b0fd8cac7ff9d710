#include "gpu_timer.hpp"

#include "base/fail.hpp"

namespace skylume::bench {

GpuTimer::GpuTimer(harness::FrameQueue& queue, std::uint32_t maxIntervalCount)
    : queue_(queue), queryCount_(2 * maxIntervalCount) {
    if (queue.getDevice().getTimestampBitCount() == 0) {
        fail("the queue does not support timestamps");
    }
    pool_ = queue.getDevice().createObject(vkCreateQueryPool, vkDestroyQueryPool,
                                           {.sType = VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO,
                                            .queryType = VK_QUERY_TYPE_TIMESTAMP,
                                            .queryCount = queryCount_});
    resetQueries();
}

void GpuTimer::resetQueries() {
    writtenCount_ = 0;
    queue_.executeCommands([&](VkCommandBuffer commandBuffer) {
        vkCmdResetQueryPool(commandBuffer, pool_.get(), 0, queryCount_);
    });
}

void GpuTimer::recordTimestamp(VkCommandBuffer commandBuffer) {
    vkCmdWriteTimestamp(commandBuffer, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, pool_.get(), writtenCount_++);
}

std::vector<double> GpuTimer::takeIntervals() {
    queue_.waitIdle();
    const harness::HeadlessDevice& device = queue_.getDevice();
    std::vector<std::uint64_t> ticks(writtenCount_);
    if (!ticks.empty()) {
        harness::requireSuccess(vkGetQueryPoolResults(
            device.getHandle(), pool_.get(), 0, writtenCount_, std::span(ticks).size_bytes(), ticks.data(),
            sizeof(std::uint64_t), VK_QUERY_RESULT_64_BIT | VK_QUERY_RESULT_WAIT_BIT));
    }
    const std::uint64_t validMask = UINT64_MAX >> (64 - device.getTimestampBitCount());
    const double millisecondsPerTick = device.getProperties().limits.timestampPeriod * 1e-6;
    std::vector<double> intervals;
    for (std::size_t index = 0; index < ticks.size(); index += 2) {
        intervals.push_back(static_cast<double>((ticks[index + 1] - ticks[index]) & validMask) *
                            millisecondsPerTick);
    }
    resetQueries();
    return intervals;
}

}  // namespace skylume::bench
