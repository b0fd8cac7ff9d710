#include "gpu_timer.hpp"
#include "harness/readback.hpp"
#include "measurements.hpp"

namespace skylume::bench {

Metrics measurePrefilter(const Workload& workload) {
    constexpr std::uint32_t faceSize = 128;
    harness::FrameQueue& queue = workload.getQueue();
    const auto context = workload.createContext();
    const auto sky = harness::createSky(*context, workload.getOptions().quality);
    const auto source = harness::createCubemap(*context, faceSize);
    const auto prefilter = harness::createPrefilter(*context, faceSize);
    const auto recordPrefilter = [&](VkCommandBuffer commandBuffer) {
        harness::recordFrame(*context, commandBuffer,
                             [&] { return skylumePrefilterCubemap(prefilter.get(), source.get()); });
    };
    const auto measureError = [&](SkylumeDiscs discs) {
        queue.executeCommands([&](VkCommandBuffer commandBuffer) {
            harness::recordFrame(*context, commandBuffer,
                                 [&] { return skylumeRenderSkyCubemap(sky.get(), source.get(), discs); });
            recordPrefilter(commandBuffer);
        });
        return harness::measurePrefilterError(queue, *prefilter, harness::readCubemap(queue, *source));
    };
    queue.executeCommands([&](VkCommandBuffer commandBuffer) {
        workload.recordConvergedFrame(*context, *sky, commandBuffer, 0);
    });
    const double errorWithoutDiscs = measureError(SKYLUME_DISCS_NONE);
    const double errorWithDiscs = measureError(SKYLUME_DISCS_ALL);

    // The first half of the runs restores the clocks, which may drop while the CPU bakes.
    const std::uint32_t runCount = workload.getDevice().isSoftware() ? 4 : 1000;
    GpuTimer timer(queue, runCount);
    for (std::uint32_t run = 0; run < runCount; ++run) {
        queue.submitCommands([&](VkCommandBuffer commandBuffer) {
            timer.recordTimestamp(commandBuffer);
            recordPrefilter(commandBuffer);
            timer.recordTimestamp(commandBuffer);
        });
    }
    const std::vector<double> milliseconds = timer.takeIntervals();
    return {{"prefilter_gpu_ms", computeMean(std::span(milliseconds).subspan(runCount / 2))},
            {"prefilter_rms_error", std::max(errorWithDiscs, errorWithoutDiscs)},
            {"prefilter_rms_error_without_discs", errorWithoutDiscs}};
}

}  // namespace skylume::bench
