#pragma once

#include "render/geometry/mesh_cache.hpp"
#include "render/render_view.hpp"

namespace skylume {

/// The four side planes of a view volume, with unit normals that point inwards.
using FrustumSidePlanes = std::array<glm::dvec4, 4>;

/// One cascade's tile in the shadow map atlas.
struct ShadowAtlasTile {
    gpu::Binding frameConstants;
    gpu::Rect scissor;
    FrustumSidePlanes sidePlanes;
};

/// Objects with the same mesh and feature bits, which one instanced draw renders.
struct InstanceGroup {
    using Instance = std::array<glm::vec4, glsl::texelsPerInstance>;

    const GpuModel* model = nullptr;
    std::uint32_t features = 0;
    bool isPlane = false;
    std::vector<Instance> instances;
};

/// Builds frustum-culled instanced draws for a scene's objects and light markers. The draws are valid until
/// the next updateInstances.
class SurfacePass {
public:
    /// `fallbackTexture` is bound for each map that a material lacks.
    SurfacePass(gpu::Device& device, const gpu::Texture& fallbackTexture)
        : device_(device), meshes_(device), fallbackTexture_(fallbackTexture) {}

    /// Call it when the objects have changed.
    void invalidateInstances() { areGroupsReusable_ = false; }
    void updateInstances(std::span<const Object> objects, std::span<const Light> markerLights,
                         const RenderView& view);

    /// The frame's feature bits, grouped by which materials they apply to.
    struct Features {
        std::uint32_t display = 0;
        std::uint32_t fog = 0;
        std::uint32_t lighting = 0;
        std::uint32_t sky = 0;  ///< For the skybox and mirrors.
        std::uint32_t curvedMirrors = 0;
        std::uint32_t occluders = 0;  ///< The high word, for lit surfaces.
    };
    struct Bindings {
        std::vector<gpu::Binding> mirrors;
        std::vector<gpu::Binding> litSurfaces;
    };
    [[nodiscard]] std::vector<gpu::DrawCall> buildShadedDraws(const Features& features,
                                                              const Bindings& bindings) const;
    [[nodiscard]] std::vector<gpu::DrawCall> buildOcclusionGeometryDraws(
        const gpu::Binding& frameConstants) const;
    [[nodiscard]] std::vector<gpu::DrawCall> buildShadowCasterDraws(std::span<const ShadowAtlasTile> tiles,
                                                                    bool includesPlanes);

private:
    struct DrawBatch {
        const GpuModel* model = nullptr;
        const GpuSubmesh* submesh = nullptr;
        std::uint32_t features = 0;
        std::uint32_t instanceCount = 0;
        glsl::DrawConstants constants{};
        std::size_t viewIndex = 0;
        bool isPlane = false;
    };

    /// The instances that passed frustum culling, and their draw batches.
    struct VisibleSet {
        std::unique_ptr<gpu::Buffer> instanceBuffer;
        std::vector<DrawBatch> batches;
    };

    void groupInstances(std::span<const Object> objects, std::span<const Light> markerLights,
                        const RenderView& view);
    void cullInstances(std::span<const FrustumSidePlanes> views, std::uint32_t excludedFeatures,
                       VisibleSet& visibleSet);

    [[nodiscard]] gpu::DrawCall makeGeometryDrawCall(const DrawBatch& batch, const VisibleSet& visibleSet,
                                                     std::span<const gpu::SampledTexture> maps,
                                                     std::vector<gpu::Binding> bindings) const;

    [[nodiscard]] gpu::DrawCall makeCameraDrawCall(const DrawBatch& batch, const gpu::Shader& fragmentShader,
                                                   std::vector<gpu::Binding> bindings) const;

    gpu::Device& device_;
    MeshCache meshes_;
    const gpu::Texture& fallbackTexture_;
    std::vector<InstanceGroup> groups_;
    bool areGroupsReusable_ = false;
    VisibleSet cameraSet_;
    VisibleSet shadowCasterSet_;
};

}  // namespace skylume
