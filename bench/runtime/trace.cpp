#include <fstream>

#include "base/fail.hpp"
#include "gpu_timer.hpp"
#include "harness/instrumented_loader.hpp"
#include "measurements.hpp"
#include "skylume/runtime_backend.h"

namespace skylume::bench {

void writeTrace(const Workload& workload, std::span<const double> frameMilliseconds) {
    harness::FrameQueue& queue = workload.getQueue();
    GpuTimer timer(queue, SKYLUME_MAX_DISPATCHES_PER_FRAME);
    // Depth 1 is the frame's label and depth 2 is a dispatch's.
    std::vector<std::string> dispatchNames;
    int labelDepth = 0;
    harness::loaderOverrides.onLabel = [&](VkCommandBuffer commandBuffer, const char* name) {
        const bool isDispatchLabel = labelDepth == (name != nullptr ? 1 : 2);
        labelDepth += name != nullptr ? 1 : -1;
        if (isDispatchLabel) {
            // Without a barrier, neighboring dispatches overlap, and a software driver defers the timestamp.
            timer.recordTimestamp(commandBuffer);
            vkCmdPipelineBarrier(commandBuffer, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                                 VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, 0, 0, nullptr, 0, nullptr, 0, nullptr);
            if (name != nullptr) {
                dispatchNames.emplace_back(name);
            }
        }
    };
    const auto context = workload.createContext(/*useDebugUtils=*/true);
    const auto sky = harness::createSky(*context, workload.getOptions().quality);

    std::ofstream file(workload.getOptions().traceFile);
    file << "frame\tgpu_ms\tdispatch=gpu_ms ...\n";
    for (std::uint32_t frame = 0; frame < frameMilliseconds.size() && file; ++frame) {
        dispatchNames.clear();
        queue.submitCommands([&](VkCommandBuffer commandBuffer) {
            workload.recordFrame(*context, *sky, commandBuffer, frame);
        });
        file << formatText("{}\t{:.4f}", frame, frameMilliseconds[frame]);
        for (std::size_t index = 0; const double milliseconds : timer.takeIntervals()) {
            file << formatText("\t{}={:.4f}", dispatchNames[index++], milliseconds);
        }
        file << '\n';
    }
    harness::loaderOverrides.onLabel = nullptr;
    if (!file.flush()) {
        fail("cannot write the trace file {}", workload.getOptions().traceFile.string());
    }
}

}  // namespace skylume::bench
