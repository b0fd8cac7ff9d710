#pragma once

#include <optional>

#include "render/shadows/shadow_atlas.hpp"

namespace skylume {

/// The sun's shadow: the cascades, and the prefiltered grids of their far layers. They are rendered again
/// only when the layout or the objects change.
class ShadowMap {
public:
    explicit ShadowMap(gpu::Device& device) : device_(device) {}

    /// Call it when the objects have changed.
    void invalidateMap() { cachedLayout_.reset(); }

    /// `frame` receives the shadow constants.
    void updateShadowMap(const ShadowCascades& layout, SurfacePass& surfacePass, glsl::FrameConstants& frame);

    void appendBindings(std::vector<gpu::Binding>& bindings) const;

private:
    void renderFarLayers(const ShadowCascades& layout, SurfacePass& surfacePass, glsl::FrameConstants frame);

    gpu::Device& device_;
    ShadowAtlas cascadeAtlas_{device_};
    ShadowAtlas farAtlas_{device_};
    std::unique_ptr<gpu::Buffer> farGrids_;
    std::optional<ShadowCascades> cachedLayout_;
};

}  // namespace skylume
