#pragma once

#include <memory>

#include "render/sky/environment_cache.hpp"

namespace skylume {

/// Debug visualizations, rendered by the scene pass's own shaders.
struct DebugOverlays {
    bool cubeEdges = false;
    bool clippedPixels = false;
    bool lightCounts = false;  ///< A heat map of the number of lights that each pixel visits.
    bool operator==(const DebugOverlays&) const = default;
};

struct FrameOptions {
    RenderOptions render;
    SkyRequest sky;
    DebugOverlays overlays;
    bool isDraft = false;  ///< The image is about to be replaced, so its occlusion may be coarse.
};

/// Executes the passes of a frame on a borrowed device.
class FrameRenderer {
public:
    FrameRenderer(gpu::Device& device, Observer observer);
    FrameRenderer(const FrameRenderer&) = delete;
    FrameRenderer& operator=(const FrameRenderer&) = delete;
    ~FrameRenderer();

    /// Issues the frame's commands without waiting. Returns an rgba8 target of display-encoded values, or
    /// rgba32f with `options.render.linear`, valid until the next call. `scene` must have passed `validate`.
    const gpu::Texture& drawFrame(const Scene& scene, const FrameOptions& options = {});

    /// drawFrame followed by a readback.
    [[nodiscard]] Image renderImage(const Scene& scene, const FrameOptions& options = {});

    [[nodiscard]] EnvironmentCache& getEnvironmentCache();

private:
    struct State;
    std::unique_ptr<State> state_;
};

/// `ambient.occlusion` with its default applied.
[[nodiscard]] bool isOcclusionEnabled(const Ambient& ambient);

/// Throws an Error unless `frameCount` is from 1 to limits::timedFrames.
void checkTimedFrameCount(std::uint32_t frameCount);

}  // namespace skylume
