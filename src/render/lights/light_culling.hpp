#pragma once

#include "render/lights/light_passes.hpp"

namespace skylume {

/// Uploads a scene pass's lights, and has the runtime cull them and find their occluders.
class LightCulling {
public:
    explicit LightCulling(gpu::RuntimeContext& runtime) : runtime_(runtime) {}

    /// Uploads the lights of one pass, with their intensity multiplied by the number of passes.
    void uploadLights(const LightPasses& plan, std::size_t passIndex, glm::vec3 origin);
    /// Culls the uploaded lights. `frame` must hold the view constants and `cameraFromOrigin`, and receives
    /// the light count. Returns the low feature bits for the surface pass.
    std::uint32_t cullLights(const LightSummary& summary, OccluderScene& occluders, Extent imageSize,
                             glsl::FrameConstants& frame);

    void appendBindings(std::vector<gpu::Binding>& bindings) const;

private:
    struct GridDeleter {
        void operator()(SkylumeLightGrid* grid) const { skylumeDestroyLightGrid(grid); }
    };

    void ensureGrid(std::uint32_t lightCount, const LightSummary& summary);

    gpu::RuntimeContext& runtime_;
    std::uint32_t lightCount_ = 0;
    /// Not the runtime's own buffer, so that all threads can write the lights directly to mapped memory.
    std::unique_ptr<gpu::Buffer> lightBuffer_;
    gpu::RuntimeBuffer importedBuffer_;
    SkylumeLightGridDesc gridDesc_{};
    std::unique_ptr<SkylumeLightGrid, GridDeleter> grid_;
};

}  // namespace skylume
