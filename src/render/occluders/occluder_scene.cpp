#include "render/occluders/occluder_scene.hpp"

#include <algorithm>
#include <bit>
#include <deque>
#include <utility>

#include "render/occluders/model_occluders.hpp"
#include "render/shader_interface.hpp"

namespace skylume {
namespace {

/// In meters. A float has a precision of 0.015 mm at half this distance.
constexpr float originStep = 256;

OccluderSummary summarizeOccluders(std::span<const Object> objects, glm::vec3 origin) {
    OccluderSummary summary{.origin = origin, .objectCount = objects.size()};
    const Model* previousModel = nullptr;
    for (Object object : objects) {
        object.position = toVec3(toGlm(object.position) - origin);
        const Model* model = getObjectModel(object);
        for (const glm::vec3 corner : computeWorldBoundsCorners(object)) {
            summary.bounds.includePoint(corner);
            if (model != nullptr) {
                summary.modelBounds.includePoint(corner);
            }
        }
        if (model == nullptr) {
            summary.features |=
                std::get<Shape>(object.geometry) == Shape::sphere ? glsl::withOccluderSpheres : 0;
        } else if (std::exchange(previousModel, model) != model) {
            std::size_t indexCount = 0;
            for (const ModelPart& part : model->parts) {
                indexCount += part.indices.size();
            }
            summary.triangleCount = std::max(summary.triangleCount, indexCount / 3);
            summary.features |= glsl::withOccluderMeshes;
        }
    }
    return summary;
}

SkylumeOccluderInstance makeOccluderInstance(const Object& object, glm::vec3 origin) {
    const glm::vec3 position = toGlm(object.position) - origin;
    const glm::vec3 xAxis = rotateAboutY({1, 0, 0}, object.yaw);
    const Vec3 size = object.size;
    SkylumeOccluderInstance instance{.transform = {{xAxis.x * size.x, 0, -xAxis.z * size.z, position.x},
                                                   {0, size.y, 0, position.y},
                                                   {xAxis.z * size.x, 0, xAxis.x * size.z, position.z}}};
    if (const Shape* shape = std::get_if<Shape>(&object.geometry)) {
        constexpr std::array shapes{SKYLUME_OCCLUDER_QUAD, SKYLUME_OCCLUDER_SPHERE, SKYLUME_OCCLUDER_BOX};
        instance.shape = shapes.at(std::to_underlying(*shape));
    }
    return instance;
}

}  // namespace

OccluderScene::OccluderScene(gpu::RuntimeContext& runtime) : runtime_(runtime) {
    createOccluders(1);
}

bool OccluderScene::setObjects(const std::vector<Object>& objects, glm::vec3 cameraPosition) {
    const glm::vec3 origin = glm::round(cameraPosition / originStep) * originStep;
    if (objects == objects_ && origin == summary_.origin) {
        return false;
    }
    isUploaded_ = false;
    objects_ = objects;
    summary_ = summarizeOccluders(objects, origin);
    // MeshCache frees a model only when nothing else refers to it.
    std::erase_if(models_, [&](const auto& entry) {
        return std::ranges::count(objects_, entry.first.get(), getObjectModel) == 0;
    });
    return true;
}

void OccluderScene::createOccluders(std::size_t maxInstanceCount) {
    decltype(models_) models;
    std::deque<ModelOccluders> storage;
    std::vector<SkylumeOccluderMesh> meshes;
    for (const Object& object : objects_) {
        if (getObjectModel(object) == nullptr || models.contains(std::get<1>(object.geometry))) {
            continue;
        }
        const auto& [opaque, emissive] = storage.emplace_back(buildModelOccluders(*getObjectModel(object)));
        models[std::get<1>(object.geometry)] = {static_cast<std::uint32_t>(meshes.size()),
                                                {!opaque.indices.empty(), !emissive.indices.empty()}};
        for (const TriangleMesh* mesh : {&opaque, &emissive}) {
            meshes.push_back({.positions = reinterpret_cast<const float*>(mesh->positions.data()),
                              .vertexCount = static_cast<std::uint32_t>(mesh->positions.size()),
                              .indices = mesh->indices.data(),
                              .indexCount = static_cast<std::uint32_t>(mesh->indices.size())});
        }
    }
    const SkylumeOccludersDesc desc{.meshes = meshes.data(),
                                    .meshCount = static_cast<std::uint32_t>(meshes.size()),
                                    .maxInstanceCount = static_cast<std::uint32_t>(maxInstanceCount)};
    SkylumeOccluders* occluders = nullptr;
    runtime_.check(skylumeCreateOccluders(runtime_.get(), &desc, &occluders));
    occluders_.reset(occluders);
    models_ = std::move(models);
    maxInstanceCount_ = maxInstanceCount;
}

std::vector<SkylumeOccluderInstance> OccluderScene::buildInstances() const {
    std::vector<SkylumeOccluderInstance> instances;
    instances.reserve(objects_.size());
    for (const Object& object : objects_) {
        SkylumeOccluderInstance instance = makeOccluderInstance(object, summary_.origin);
        if (getObjectModel(object) == nullptr) {
            instances.push_back(instance);
            continue;
        }
        const ModelMeshes& meshes = models_.at(std::get<1>(object.geometry));
        for (const std::uint32_t index : {0, 1}) {
            instance.meshIndex = meshes.firstIndex + index;
            instance.transmitsLights = index == 1;
            if (meshes.hasTriangles[index]) {
                instances.push_back(instance);
            }
        }
    }
    return instances;
}

const SkylumeOccluders& OccluderScene::prepareOccluders() {
    if (isUploaded_) {
        return *occluders_;
    }
    std::size_t instanceCount = objects_.size();
    bool hasNewModel = false;
    for (const Object& object : objects_) {
        if (getObjectModel(object) != nullptr) {
            ++instanceCount;
            hasNewModel |= !models_.contains(std::get<1>(object.geometry));
        }
    }
    if (hasNewModel || instanceCount > maxInstanceCount_) {
        createOccluders(std::bit_ceil(instanceCount));
    }
    const std::vector<SkylumeOccluderInstance> instances = buildInstances();
    runtime_.executeFrame([&] {
        return skylumeUpdateOccluders(occluders_.get(), instances.data(),
                                      static_cast<std::uint32_t>(instances.size()));
    });
    isUploaded_ = true;
    return *occluders_;
}

void OccluderScene::appendBindings(std::vector<gpu::Binding>& bindings) const {
    SkylumeOccluderResources resources{};
    runtime_.check(skylumeGetOccluderResources(occluders_.get(), &resources));
    bindings.push_back(gpu::RuntimeContext::bindResource(glsl::occluderInstancesSlot, *resources.instances));
    bindings.push_back(gpu::RuntimeContext::bindResource(glsl::occluderMeshesSlot, *resources.meshes));
}

}  // namespace skylume
