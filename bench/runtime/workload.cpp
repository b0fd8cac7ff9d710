#include "workload.hpp"

#include <cmath>
#include <glm/trigonometric.hpp>

#include "render/sky/sky_parameters.hpp"
#include "skylume/scene_io.hpp"

namespace skylume::bench {

Workload::Workload(const RuntimeOptions& options, harness::FrameQueue& queue)
    : options_(options), queue_(queue) {
    initialParameters_.mountains = 1;
    if (!options.scene.empty()) {
        const SkyParameters parameters = getSkyParameters(loadScene(options.scene));
        initialParameters_ = toRuntimeParameters(parameters);
        view_ = toRuntimeView(parameters);
    }
    initialParameters_.time = skylumeComputeTime(2026, 6, 21, options.startHour);
    // The camera is fixed, because its rotation would dominate the difference between frames.
    SkylumeEphemeris ephemeris{};
    harness::requireSuccess(skylumeComputeEphemeris(&initialParameters_, nullptr, nullptr, &ephemeris));
    const float sunAzimuth = std::atan2(ephemeris.sunDirection[0], ephemeris.sunDirection[2]);
    camera_ = {options.extent, sunAzimuth + glm::radians(options.yaw), glm::radians(options.pitch)};
    view_.pixelAngle = camera_.getPixelAngle();
}

std::uint32_t Workload::getFrameCount() const {
    return options_.frameCount.value_or(getDevice().isSoftware() ? 256 : 2000);
}

std::shared_ptr<SkylumeContext> Workload::createContext(bool useDebugUtils) const {
    SkylumeVulkanDesc desc = getDevice().makeContextDesc();
    desc.framesInFlight = harness::FrameQueue::framesInFlight;
    desc.useDebugUtils = useDebugUtils;
    return harness::createContext(desc);
}

SkylumeSkyParameters Workload::getParameters(std::uint32_t frame) const {
    const double realSeconds = frame / 60.0;
    SkylumeSkyParameters parameters = initialParameters_;
    parameters.time += options_.timeScale * realSeconds;
    parameters.cloudOffset[0] += options_.windSpeed * realSeconds;
    parameters.cloudAge += realSeconds;
    return parameters;
}

void Workload::recordFrame(SkylumeContext& context, SkylumeSky& sky, VkCommandBuffer commandBuffer,
                           std::uint32_t frame) const {
    const SkylumeSkyParameters parameters = getParameters(frame);
    harness::recordFrame(context, commandBuffer, [&] {
        if (frame == 0) {
            const SkylumeSkyParameters nextParameters = getParameters(1);
            return skylumeConvergeSky(&sky, &parameters, &nextParameters, &view_);
        }
        return skylumeUpdateSky(&sky, &parameters, &view_);
    });
}

void Workload::recordConvergedFrame(SkylumeContext& context, SkylumeSky& sky, VkCommandBuffer commandBuffer,
                                    std::uint32_t frame) const {
    const SkylumeSkyParameters parameters = getParameters(frame);
    harness::recordFrame(context, commandBuffer,
                         [&] { return skylumeConvergeSky(&sky, &parameters, nullptr, &view_); });
}

}  // namespace skylume::bench
