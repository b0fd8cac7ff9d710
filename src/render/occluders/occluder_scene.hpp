#pragma once

#include <map>

#include "render/geometry/object_transform.hpp"
#include "render/gpu/runtime_context.hpp"

namespace skylume {

/// What the light and occlusion passes know about a scene's objects. Positions are relative to `origin`.
struct OccluderSummary {
    /// Near the camera, for precision. It moves in large steps, so that a moving camera rarely changes the
    /// BVH.
    glm::vec3 origin{0};
    AxisAlignedBox bounds;       ///< Of all objects.
    AxisAlignedBox modelBounds;  ///< Of those that are models.
    std::size_t objectCount = 0;
    std::size_t triangleCount = 0;  ///< Of the largest model.
    std::uint32_t features = 0;     ///< The high feature bits for the kinds of occluder.

    /// A convex shape cannot occlude itself.
    [[nodiscard]] bool canOcclude() const { return objectCount > 1 || triangleCount > 0; }
};

/// A scene's objects as the runtime's occluders. The BVH is built on first use, and updated when they change.
class OccluderScene {
public:
    explicit OccluderScene(gpu::RuntimeContext& runtime);

    /// Returns whether the objects or the origin have changed.
    bool setObjects(const std::vector<Object>& objects, glm::vec3 cameraPosition);
    [[nodiscard]] const OccluderSummary& getSummary() const { return summary_; }

    /// Uploads the objects of setObjects if the device does not have them. Invalidates earlier bindings.
    const SkylumeOccluders& prepareOccluders();
    /// They are valid but outdated without prepareOccluders.
    void appendBindings(std::vector<gpu::Binding>& bindings) const;

private:
    struct OccludersDeleter {
        void operator()(SkylumeOccluders* occluders) const { skylumeDestroyOccluders(occluders); }
    };
    /// For each model, the index of its opaque mesh, which its emissive one follows, and whether each is
    /// used.
    struct ModelMeshes {
        std::uint32_t firstIndex = 0;
        std::array<bool, 2> hasTriangles{};
    };

    void createOccluders(std::size_t maxInstanceCount);
    [[nodiscard]] std::vector<SkylumeOccluderInstance> buildInstances() const;

    gpu::RuntimeContext& runtime_;
    std::vector<Object> objects_;
    OccluderSummary summary_;
    bool isUploaded_ = false;
    std::map<std::shared_ptr<const Model>, ModelMeshes> models_;
    std::size_t maxInstanceCount_ = 0;
    std::unique_ptr<SkylumeOccluders, OccludersDeleter> occluders_;
};

}  // namespace skylume
