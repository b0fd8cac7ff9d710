#include "runtime/lights/occluders.hpp"

#include <algorithm>
#include <cmath>
#include <glm/gtc/type_ptr.hpp>
#include <glm/matrix.hpp>

namespace skylume::runtime {
namespace {

/// Their addresses then stay below 2^24, so floats can store them.
constexpr std::uint32_t maxOccluderInstanceCount = 1U << 21U;
/// Refitting keeps the tree's topology until it is this much more expensive than when it was built.
constexpr double maxRefitCostRatio = 1.3;
/// A bound on the rounding error of a point in object space, relative to its world coordinates: 8 ulps.
constexpr float relativeInstanceTolerance = 0x1p-20F;

static_assert(SKYLUME_TAG_MESH == 1 + SKYLUME_OCCLUDER_MESH &&
              SKYLUME_TAG_SPHERE == 1 + SKYLUME_OCCLUDER_SPHERE &&
              SKYLUME_TAG_QUAD == 1 + SKYLUME_OCCLUDER_QUAD);

/// Its columns are the rows of the instance's matrix.
glm::mat3x4 getTransformRows(const SkylumeOccluderInstance& instance) {
    return {glm::make_vec4(instance.transform[0]), glm::make_vec4(instance.transform[1]),
            glm::make_vec4(instance.transform[2])};
}

SkylumeOccluders* createOccluders(SkylumeContext& context, const SkylumeOccludersDesc& desc) {
    requireInRange(desc.maxInstanceCount, 1, maxOccluderInstanceCount, "desc.maxInstanceCount");
    if (desc.meshCount != 0) {
        requireNonNull(desc.meshes, "desc.meshes");
    }
    return context.getAllocator().createObject<SkylumeOccluders>(context, desc);
}

}  // namespace
}  // namespace skylume::runtime

using namespace skylume::runtime;

SkylumeOccluders::SkylumeOccluders(SkylumeContext& context, const SkylumeOccludersDesc& desc)
    : context_(context),
      maxInstanceCount_(desc.maxInstanceCount),
      meshes_({desc.meshes, desc.meshCount}, context.getAllocator()),
      builder_(maxInstanceCount_, 1, context.getAllocator()),
      primitives_(&context.getAllocator()),
      instanceTexels_(std::size_t{maxInstanceCount_} * (2 * SKYLUME_NODE_TEXELS + SKYLUME_INSTANCE_TEXELS),
                      &context.getAllocator()),
      instanceBuffer_(context.createResource({.name = "occluder instances",
                                              .type = SKYLUME_RESOURCE_DYNAMIC_BUFFER,
                                              .format = SKYLUME_FORMAT_RGBA32_FLOAT,
                                              .width = static_cast<std::uint32_t>(instanceTexels_.size())})),
      meshBuffer_(context.createResource({.name = "occluder meshes",
                                          .type = SKYLUME_RESOURCE_STATIC_BUFFER,
                                          .format = SKYLUME_FORMAT_RGBA32_FLOAT,
                                          .width = static_cast<std::uint32_t>(meshes_.texels.size())})) {
    primitives_.reserve(maxInstanceCount_);
    context.scheduleUpload(*meshBuffer_, std::as_bytes(std::span(meshes_.texels)));
    updateInstances({});
}

void SkylumeOccluders::validateInstance(const SkylumeOccluderInstance& instance, std::size_t index) const {
    requireInRange<int>(instance.shape, SKYLUME_OCCLUDER_MESH, SKYLUME_OCCLUDER_QUAD, "an instance's shape");
    if (instance.shape == SKYLUME_OCCLUDER_MESH && instance.meshIndex >= meshes_.meshes.size()) {
        throwFailure(SKYLUME_ERROR_INVALID_ARGUMENT, "instances[{}].meshIndex is {}, but there are {} meshes",
                     index, instance.meshIndex, meshes_.meshes.size());
    }
    for (const auto& row : instance.transform) {
        for (const float element : row) {
            if (!(std::abs(element) <= maxCoordinate)) {
                throwFailure(SKYLUME_ERROR_INVALID_ARGUMENT,
                             "instances[{}].transform contains {}, but the limit of magnitude is {}", index,
                             element, maxCoordinate);
            }
        }
    }
}

Aabb SkylumeOccluders::computeWorldBounds(const SkylumeOccluderInstance& instance) const {
    glm::vec4 center(0, 0, 0, 1);
    glm::vec3 halfSize(0.5F, instance.shape == SKYLUME_OCCLUDER_QUAD ? 0 : 0.5F, 0.5F);
    if (instance.shape == SKYLUME_OCCLUDER_MESH) {
        const Aabb& bounds = meshes_.meshes[instance.meshIndex].bounds;
        center = {bounds.getCenter(), 1};
        halfSize = glm::max(bounds.upper - glm::vec3(center), 0.0F);
    }
    const glm::mat3x4 rows = getTransformRows(instance);
    const glm::vec3 worldCenter = center * rows;
    const glm::vec3 worldHalfSize =
        glm::vec4(halfSize, 0) * glm::mat3x4(glm::abs(rows[0]), glm::abs(rows[1]), glm::abs(rows[2]));
    return {worldCenter - worldHalfSize, worldCenter + worldHalfSize};
}

void SkylumeOccluders::writeInstance(const SkylumeOccluderInstance& instance,
                                     std::span<glm::vec4> texels) const {
    const glm::mat3x4 rows = getTransformRows(instance);
    const glm::dmat3 linearRows{glm::mat3(rows)};
    // A zero matrix maps every ray to a point, which crosses no surface.
    const glm::mat3 inverseRows =
        std::abs(glm::determinant(linearRows)) > 1e-60 ? glm::mat3(glm::inverse(linearRows)) : glm::mat3(0);
    const OccluderMeshes::Mesh mesh =
        instance.shape == SKYLUME_OCCLUDER_MESH ? meshes_.meshes[instance.meshIndex] : OccluderMeshes::Mesh{};
    const std::uint32_t tag = 1 + static_cast<std::uint32_t>(instance.shape) +
                              (instance.transmitsLights ? SKYLUME_TAG_TRANSMITS_LIGHTS : 0);
    const glm::vec3 origin(rows[0].w, rows[1].w, rows[2].w);
    const Aabb bounds = computeWorldBounds(instance);
    const glm::vec3 magnitude = glm::max(glm::max(-bounds.lower, bounds.upper), glm::abs(origin));
    texels[0] = {inverseRows[0], -static_cast<float>(tag)};
    texels[1] = {inverseRows[1], encodeAddress(mesh.address)};
    texels[2] = {inverseRows[2], encodeAddress(mesh.endAddress)};
    texels[3] = {origin, relativeInstanceTolerance * std::max({magnitude.x, magnitude.y, magnitude.z})};
}

void SkylumeOccluders::updateInstances(std::span<const SkylumeOccluderInstance> instances) {
    requireInRange<std::size_t>(instances.size(), 0, maxInstanceCount_, "instanceCount");
    for (std::size_t index = 0; index < instances.size(); ++index) {
        validateInstance(instances[index], index);
    }
    const bool canRefit = builtCost_ >= 0 && instances.size() == primitives_.size();
    primitives_.resize(instances.size());
    for (std::uint32_t position = 0; position < primitives_.size(); ++position) {
        const std::uint32_t index = canRefit ? primitives_[position].index : position;
        primitives_[position] = {computeWorldBounds(instances[index]), index};
    }
    if (!canRefit || builder_.refitTree(primitives_) > maxRefitCostRatio * builtCost_) {
        builder_.buildTree(primitives_);
        builtCost_ = builder_.refitTree(primitives_);
    }
    builder_.writeTexels(
        primitives_, SKYLUME_INSTANCE_TEXELS, instanceTexels_, 0,
        [&](std::uint32_t index, std::span<glm::vec4> texels) { writeInstance(instances[index], texels); });
    context_.scheduleUpload(*instanceBuffer_,
                            std::as_bytes(std::span(instanceTexels_).first(getEndAddress())));
}

SkylumeResult skylumeCreateOccluders(SkylumeContext* context, const SkylumeOccludersDesc* desc,
                                     SkylumeOccluders** occluders) {
    return runOnContext(context, [&](SkylumeContext& self) {
        *requireNonNull(occluders, "occluders") = nullptr;
        *occluders = createOccluders(self, *requireNonNull(desc, "desc"));
    });
}

void skylumeDestroyOccluders(SkylumeOccluders* occluders) {
    if (occluders != nullptr) {
        occluders->getContext().getAllocator().destroyObject(occluders);
    }
}

SkylumeResult skylumeUpdateOccluders(SkylumeOccluders* occluders, const SkylumeOccluderInstance* instances,
                                     uint32_t instanceCount) {
    return runOnObject(occluders, "occluders", [&](SkylumeOccluders& self) {
        self.getContext().requireFrame();
        self.updateInstances(
            {instanceCount != 0 ? requireNonNull(instances, "instances") : nullptr, instanceCount});
    });
}

SkylumeResult skylumeGetOccluderResources(const SkylumeOccluders* occluders,
                                          SkylumeOccluderResources* resources) {
    return runOnObject(occluders, "occluders", [&](const SkylumeOccluders& self) {
        *requireNonNull(resources, "resources") = self.getResources();
    });
}
