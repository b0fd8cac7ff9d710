#pragma once

#include <glm/mat3x3.hpp>
#include <span>
#include <vector>

#include "render/geometry/object_transform.hpp"

namespace skylume {

/// An oriented bounding box (OBB). Face `2 * axis` has the outward normal `-axes[axis]`, and the next face
/// `+axes[axis]`.
struct OrientedBox {
    static constexpr int faceCount = 6;

    glm::dvec3 center{0};
    glm::dmat3 axes{1};  ///< Orthonormal columns.
    glm::dvec3 halfExtent{0};

    /// Half of the box's extent along `direction`, times the length of `direction`.
    [[nodiscard]] double computeProjectedRadius(glm::dvec3 direction) const {
        return glm::dot(glm::abs(direction * axes), halfExtent);
    }
    [[nodiscard]] AxisAlignedBox computeBounds() const;
    [[nodiscard]] bool containsPoint(glm::dvec3 point) const;
    /// The face's outward normal (xyz) and offset (w).
    [[nodiscard]] glm::dvec4 getFacePlane(int face) const;
    /// The vertices of the part of `face` that is on the positive side of all `planes`.
    [[nodiscard]] std::vector<glm::dvec3> clipFace(int face, std::span<const glm::dvec4> planes) const;
};

/// The object's box in the space that has its origin at `origin` and is rotated by `worldToSpace`.
[[nodiscard]] OrientedBox computeOrientedBox(const Object& object, glm::dvec3 origin,
                                             const glm::dmat3& worldToSpace);

}  // namespace skylume
