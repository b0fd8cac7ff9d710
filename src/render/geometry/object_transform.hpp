#pragma once

#include <array>
#include <limits>
#include <span>

#include "base/math.hpp"
#include "skylume/model.hpp"
#include "skylume/scene.hpp"

namespace skylume {

struct AxisAlignedBox {
    glm::vec3 lower{std::numeric_limits<float>::max()};
    glm::vec3 upper{std::numeric_limits<float>::lowest()};

    void includePoint(glm::vec3 point) {
        lower = glm::min(lower, point);
        upper = glm::max(upper, point);
    }
    void includeBox(const AxisAlignedBox& box) {
        lower = glm::min(lower, box.lower);
        upper = glm::max(upper, box.upper);
    }
    [[nodiscard]] bool isEmpty() const { return lower.x > upper.x; }
    [[nodiscard]] glm::vec3 getSize() const { return upper - lower; }
};

/// Null for a shape.
[[nodiscard]] const Model* getObjectModel(const Object& object);

[[nodiscard]] bool isPlane(const Object& object);

/// The bounds of the object's geometry before its size, yaw and position are applied.
[[nodiscard]] AxisAlignedBox getLocalBounds(const Object& object);

/// The world-space corners of the object's oriented bounding box.
[[nodiscard]] std::array<glm::vec3, 8> computeWorldBoundsCorners(const Object& object);

/// The scene's lights and those of its models, in world space. The result refers to `storage` if any model
/// has lights, and otherwise to `scene.lights`.
[[nodiscard]] std::span<const Light> gatherSceneLights(const Scene& scene, std::vector<Light>& storage);

}  // namespace skylume
