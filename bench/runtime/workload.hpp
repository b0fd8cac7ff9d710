#pragma once

#include "harness/frame_queue.hpp"
#include "harness/runtime_objects.hpp"
#include "harness/sky_camera.hpp"
#include "options.hpp"

namespace skylume::bench {

/// The animation of the sky. Frame 0 converges, and frames 1 to getFrameCount() update.
class Workload {
public:
    Workload(const RuntimeOptions& options, harness::FrameQueue& queue);

    [[nodiscard]] const RuntimeOptions& getOptions() const { return options_; }
    [[nodiscard]] harness::FrameQueue& getQueue() const { return queue_; }
    [[nodiscard]] const harness::HeadlessDevice& getDevice() const { return queue_.getDevice(); }
    [[nodiscard]] std::uint32_t getFrameCount() const;
    [[nodiscard]] const harness::CameraDesc& getCamera() const { return camera_; }

    [[nodiscard]] std::shared_ptr<SkylumeContext> createContext(bool useDebugUtils = false) const;

    void recordFrame(SkylumeContext& context, SkylumeSky& sky, VkCommandBuffer commandBuffer,
                     std::uint32_t frame) const;
    /// Converges `sky` to the instant of `frame`, without a prediction.
    void recordConvergedFrame(SkylumeContext& context, SkylumeSky& sky, VkCommandBuffer commandBuffer,
                              std::uint32_t frame) const;

private:
    [[nodiscard]] SkylumeSkyParameters getParameters(std::uint32_t frame) const;

    const RuntimeOptions& options_;
    harness::FrameQueue& queue_;
    SkylumeSkyParameters initialParameters_ = skylumeGetDefaultSkyParameters();
    harness::CameraDesc camera_;
    SkylumeView view_{};
};

}  // namespace skylume::bench
