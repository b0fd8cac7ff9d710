#include "../timing.hpp"
#include "gpu_timer.hpp"
#include "harness/instrumented_loader.hpp"
#include "measurements.hpp"

namespace skylume::bench {
namespace {

/// Raises a GPU's clocks. A software driver has none, and compiles its shaders during the first convergence.
void warmUpDevice(const Workload& workload, SkylumeContext& context) {
    const bool isSoftware = workload.getDevice().isSoftware();
    const auto sky =
        harness::createSky(context, isSoftware ? SKYLUME_QUALITY_PREVIEW : workload.getOptions().quality);
    double elapsedMilliseconds = 0;
    do {
        elapsedMilliseconds += measureMilliseconds([&] {
            workload.getQueue().executeCommands([&](VkCommandBuffer commandBuffer) {
                workload.recordFrame(context, *sky, commandBuffer, 0);
                workload.recordFrame(context, *sky, commandBuffer, 1);
            });
        });
    } while (!isSoftware && elapsedMilliseconds < 500);
}

}  // namespace

Metrics measureSky(const Workload& workload) {
    harness::FrameQueue& queue = workload.getQueue();
    const std::uint32_t frameCount = workload.getFrameCount();
    GpuTimer timer(queue, frameCount + 1);
    const auto context = workload.createContext();
    warmUpDevice(workload, *context);
    const auto sky = harness::createSky(*context, workload.getOptions().quality);
    const std::uint64_t memoryByteCount = harness::loaderCounters.liveMemoryByteCount;

    std::vector<double> cpuMilliseconds(frameCount + 1);
    std::uint64_t allocationCount = 0;
    const auto submitFrame = [&](std::uint32_t frame) {
        queue.submitCommands([&](VkCommandBuffer commandBuffer) {
            timer.recordTimestamp(commandBuffer);
            cpuMilliseconds[frame] = measureMilliseconds([&] {
                const std::uint64_t initialCount = harness::getHeapAllocationCount();
                workload.recordFrame(*context, *sky, commandBuffer, frame);
                allocationCount += harness::getHeapAllocationCount() - initialCount;
            });
            timer.recordTimestamp(commandBuffer);
        });
    };
    submitFrame(0);
    queue.waitIdle();
    const double wallMilliseconds = measureMilliseconds([&] {
        for (std::uint32_t frame = 1; frame <= frameCount; ++frame) {
            submitFrame(frame);
        }
        queue.waitIdle();
    });
    const std::vector<double> gpuMilliseconds = timer.takeIntervals();
    if (!workload.getOptions().traceFile.empty()) {
        writeTrace(workload, gpuMilliseconds);
    }

    const auto gpuUpdates = std::span(gpuMilliseconds).subspan(1);
    const auto cpuUpdates = std::span(cpuMilliseconds).subspan(1);
    const auto slowest = std::ranges::max_element(gpuUpdates);
    return {{"frame_count", static_cast<double>(frameCount)},
            {"sky_gpu_ms_mean", computeMean(gpuUpdates)},
            {"sky_gpu_ms_p99", computeQuantile(gpuUpdates, 0.99)},
            {"sky_gpu_ms_max", *slowest},
            {"sky_gpu_ms_max_frame", static_cast<double>(slowest - gpuUpdates.begin() + 1)},
            {"wall_ms_mean", wallMilliseconds / frameCount},
            {"record_cpu_ms_mean", computeMean(cpuUpdates)},
            {"record_cpu_ms_p99", computeQuantile(cpuUpdates, 0.99)},
            {"allocations_per_frame", static_cast<double>(allocationCount) / (frameCount + 1)},
            {"converge_gpu_ms", gpuMilliseconds.front()},
            {"converge_cpu_ms", cpuMilliseconds.front()},
            {"gpu_memory_bytes", static_cast<double>(memoryByteCount)}};
}

}  // namespace skylume::bench
