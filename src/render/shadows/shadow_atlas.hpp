#pragma once

#include "render/geometry/surface_pass.hpp"
#include "render/shadows/shadow_cascades.hpp"

namespace skylume {

/// Shadow maps of the sun in a row, and their min-max depth pyramid: what shadow_pcss.glsl reads.
class ShadowAtlas {
public:
    explicit ShadowAtlas(gpu::Device& device) : device_(device) {}

    /// `layout` defines the light space and which objects are casters.
    void renderTiles(const ShadowCascades& layout, std::vector<ShadowTile> tiles, std::uint32_t tileSize,
                     SurfacePass& surfacePass);

    void writeConstants(glsl::FrameConstants& frame) const;
    void appendBindings(std::vector<gpu::Binding>& bindings) const;

private:
    void buildDepthPyramid();

    gpu::Device& device_;
    std::vector<ShadowTile> tiles_;
    std::uint32_t tileSize_ = 0;
    std::unique_ptr<gpu::Texture> atlas_;
    std::unique_ptr<gpu::Buffer> depthPyramid_;
};

}  // namespace skylume
