#pragma once

#include <cstddef>
#include <functional>
#include <glm/vec4.hpp>
#include <span>
#include <vector>

#include "skylume/runtime.h"

namespace skylume::test {

struct ScenarioFrame {
    /// If not empty, the device copies these to the application's buffer before the frame.
    std::span<const std::byte> applicationBytes;
    std::function<void()> addPasses;
};

/// What a scenario needs from an application on one graphics API. That application owns one buffer.
class ScenarioHost {
public:
    static constexpr std::size_t bufferByteCount = 1024;
    /// Where ScenarioFrame::applicationBytes start in the buffer.
    static constexpr std::size_t bufferByteOffset = 256;
    static constexpr std::size_t framesInFlight = 3;

    virtual ~ScenarioHost() = default;

    [[nodiscard]] virtual SkylumeContext& getContext() = 0;
    /// Calls skylumeImportBuffer* for the application's buffer.
    virtual SkylumeResult importBuffer(std::size_t byteOffset, std::size_t byteCount,
                                       const SkylumeResource** buffer) = 0;
    /// Runs up to `framesInFlight` frames, with no wait between them.
    virtual void executeFrames(const std::vector<ScenarioFrame>& frames) = 0;
    /// Reads an RGBA32_FLOAT texel buffer through the handle that a game binds.
    [[nodiscard]] virtual std::vector<glm::vec4> readBuffer(const SkylumeResource& buffer) = 0;
};

/// Uploads, atomics and an imported buffer, in frames whose results depend on their order.
void checkTexelBuffers(ScenarioHost& host);
/// The errors for an invalid range of an imported buffer and for a buffer that exceeds the device's limit.
void checkBufferErrors(ScenarioHost& host);
/// Moving lights and occluders of every type against a reference on the CPU, with lights from the CPU and
/// from the application's buffer.
void checkLightsAndShadows(ScenarioHost& host);

}  // namespace skylume::test
