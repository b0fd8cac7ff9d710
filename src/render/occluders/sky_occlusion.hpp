#pragma once

#include "render/geometry/surface_pass.hpp"
#include "render/occluders/occluder_scene.hpp"

namespace skylume {

/// The occlusion of ambient light for each visible surface, in a screen-space map:
/// shaders/render/occlusion_*. It is traced again only when the objects or the camera change.
class SkyOcclusion {
public:
    /// `fallbackTexture` is bound before the first update.
    SkyOcclusion(gpu::Device& device, const gpu::Texture& fallbackTexture)
        : device_(device), fallbackTexture_(fallbackTexture) {}

    /// Call it when the objects have changed.
    void invalidateMap() { cachedInput_.reset(); }

    struct Input {
        Camera camera;
        Extent size;
        bool isDraft = false;  ///< Fewer rays, for an image that is about to be replaced.
        bool operator==(const Input&) const = default;
    };
    /// `frame` must hold the view constants and `cameraFromOrigin`, and receives the occlusion constants.
    void updateMap(const Input& input, const SurfacePass& surfacePass, OccluderScene& occluders,
                   glsl::FrameConstants& frame);

    void appendBindings(std::vector<gpu::Binding>& bindings) const;

private:
    void renderMap(Extent extent, const SurfacePass& surfacePass, const OccluderScene& occluders,
                   glsl::FrameConstants frame);
    /// From traced_, which it overwrites, to filtered_.
    void filterMap(const glsl::FrameConstants& frame, const std::vector<gpu::Binding>& bindings);

    gpu::Device& device_;
    const gpu::Texture& fallbackTexture_;
    std::optional<Input> cachedInput_;
    std::unique_ptr<gpu::Texture> depth_;
    std::unique_ptr<gpu::Texture> geometry_;
    std::unique_ptr<gpu::Texture> traced_;
    std::unique_ptr<gpu::Texture> filtered_;
};

}  // namespace skylume
