#include "render/geometry/object_transform.hpp"

namespace skylume {
namespace {

glm::vec3 transformToWorld(const Object& object, glm::vec3 localPosition) {
    return toGlm(object.position) + rotateAboutY(localPosition * toGlm(object.size), object.yaw);
}

}  // namespace

const Model* getObjectModel(const Object& object) {
    const auto* model = std::get_if<std::shared_ptr<const Model>>(&object.geometry);
    return model != nullptr ? model->get() : nullptr;
}

bool isPlane(const Object& object) {
    const Shape* shape = std::get_if<Shape>(&object.geometry);
    return shape != nullptr && *shape == Shape::plane;
}

AxisAlignedBox getLocalBounds(const Object& object) {
    if (const Model* model = getObjectModel(object)) {
        return {toGlm(model->lower), toGlm(model->upper)};
    }
    const glm::vec3 halfExtent(0.5F, isPlane(object) ? 0 : 0.5F, 0.5F);
    return {-halfExtent, halfExtent};
}

std::array<glm::vec3, 8> computeWorldBoundsCorners(const Object& object) {
    const AxisAlignedBox localBounds = getLocalBounds(object);
    std::array<glm::vec3, 8> corners{};
    for (std::size_t i = 0; i < corners.size(); ++i) {
        corners[i] = transformToWorld(
            object, glm::mix(localBounds.lower, localBounds.upper, glm::bvec3(i & 1U, i & 2U, i & 4U)));
    }
    return corners;
}

std::span<const Light> gatherSceneLights(const Scene& scene, std::vector<Light>& storage) {
    storage.clear();
    for (const Object& object : scene.objects) {
        const Model* model = getObjectModel(object);
        for (Light light : model != nullptr ? std::span(model->lights) : std::span<const Light>()) {
            light.position = toVec3(transformToWorld(object, toGlm(light.position)));
            if (light.spot) {
                light.spot->direction =
                    toVec3(rotateAboutY(toGlm(light.spot->direction) * toGlm(object.size), object.yaw));
            }
            storage.push_back(light);
        }
    }
    if (storage.empty()) {
        return scene.lights;
    }
    storage.insert(storage.end(), scene.lights.begin(), scene.lights.end());
    return storage;
}

}  // namespace skylume
