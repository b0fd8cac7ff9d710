#pragma once

#include "runtime/context.hpp"
#include "runtime/lights/occluder_meshes.hpp"

/// A two-level BVH: one tree over the instances, which is updated on the CPU, and one for each mesh.
struct SkylumeOccluders {
public:
    /// `desc.meshes` and `desc.maxInstanceCount` must be valid.
    SkylumeOccluders(SkylumeContext& context, const SkylumeOccludersDesc& desc);

    [[nodiscard]] SkylumeContext& getContext() const { return context_; }
    [[nodiscard]] SkylumeOccluderResources getResources() const {
        return {.instances = instanceBuffer_.get(), .meshes = meshBuffer_.get()};
    }
    [[nodiscard]] std::uint32_t getEndAddress() const {
        return static_cast<std::uint32_t>(builder_.getTexelCount(SKYLUME_INSTANCE_TEXELS));
    }

    /// If it throws, the instances are unchanged.
    void updateInstances(std::span<const SkylumeOccluderInstance> instances);

private:
    void validateInstance(const SkylumeOccluderInstance& instance, std::size_t index) const;
    [[nodiscard]] skylume::runtime::Aabb computeWorldBounds(const SkylumeOccluderInstance& instance) const;
    void writeInstance(const SkylumeOccluderInstance& instance, std::span<glm::vec4> texels) const;

    SkylumeContext& context_;
    std::uint32_t maxInstanceCount_;
    skylume::runtime::OccluderMeshes meshes_;
    skylume::runtime::BvhBuilder builder_;
    std::pmr::vector<skylume::runtime::BvhPrimitive> primitives_;
    /// The SAH cost after the last build; negative before the first.
    double builtCost_ = -1;
    std::pmr::vector<glm::vec4> instanceTexels_;
    SkylumeContext::UniqueResource instanceBuffer_;
    SkylumeContext::UniqueResource meshBuffer_;
};
