#pragma once

#include <vector>

#include "harness/frame_queue.hpp"

namespace skylume::bench {

/// Measures intervals that do not overlap, with timestamp queries.
class GpuTimer {
public:
    GpuTimer(harness::FrameQueue& queue, std::uint32_t maxIntervalCount);

    /// Starts or ends an interval, at the time when all earlier commands have completed.
    void recordTimestamp(VkCommandBuffer commandBuffer);

    /// Waits for the queue, returns the milliseconds of each interval and resets the timer.
    [[nodiscard]] std::vector<double> takeIntervals();

private:
    void resetQueries();

    harness::FrameQueue& queue_;
    std::uint32_t queryCount_;
    std::uint32_t writtenCount_ = 0;
    harness::Owned<VkQueryPool> pool_;
};

}  // namespace skylume::bench
