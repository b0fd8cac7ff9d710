#include "render/shadows/oriented_box.hpp"

#include <cmath>
#include <glm/trigonometric.hpp>
#include <glm/vector_relational.hpp>

namespace skylume {

AxisAlignedBox OrientedBox::computeBounds() const {
    const glm::dvec3 extent =
        glm::dmat3(glm::abs(axes[0]), glm::abs(axes[1]), glm::abs(axes[2])) * halfExtent;
    return {glm::vec3(center - extent), glm::vec3(center + extent)};
}

bool OrientedBox::containsPoint(glm::dvec3 point) const {
    return glm::all(glm::lessThanEqual(glm::abs((point - center) * axes), halfExtent));
}

glm::dvec4 OrientedBox::getFacePlane(int face) const {
    const glm::dvec3 normal = face % 2 == 0 ? -axes[face / 2] : axes[face / 2];
    return {normal, -glm::dot(normal, center) - halfExtent[face / 2]};
}

/// Sutherland-Hodgman clipping.
std::vector<glm::dvec3> OrientedBox::clipFace(int face, std::span<const glm::dvec4> planes) const {
    const int axis = face / 2;
    const glm::dvec3 faceCenter = center + glm::dvec3(getFacePlane(face)) * halfExtent[axis];
    const glm::dvec3 u = axes[(axis + 1) % 3] * halfExtent[(axis + 1) % 3];
    const glm::dvec3 v = axes[(axis + 2) % 3] * halfExtent[(axis + 2) % 3];
    std::vector<glm::dvec3> polygon{faceCenter - u - v, faceCenter + u - v, faceCenter + u + v,
                                    faceCenter - u + v};
    std::vector<glm::dvec3> clipped;
    for (const glm::dvec4& plane : planes) {
        clipped.clear();
        for (std::size_t i = 0; i < polygon.size(); ++i) {
            const glm::dvec3 start = polygon[i];
            const glm::dvec3 end = polygon[(i + 1) % polygon.size()];
            const double startDistance = glm::dot(plane, glm::dvec4(start, 1));
            const double endDistance = glm::dot(plane, glm::dvec4(end, 1));
            if (startDistance >= 0) {
                clipped.push_back(start);
            }
            if ((startDistance >= 0) != (endDistance >= 0)) {
                clipped.push_back(glm::mix(start, end, startDistance / (startDistance - endDistance)));
            }
        }
        polygon.swap(clipped);
    }
    return polygon;
}

OrientedBox computeOrientedBox(const Object& object, glm::dvec3 origin, const glm::dmat3& worldToSpace) {
    const AxisAlignedBox localBounds = getLocalBounds(object);
    const glm::dvec3 lower = glm::dvec3(localBounds.lower) * glm::dvec3(toGlm(object.size));
    const glm::dvec3 upper = glm::dvec3(localBounds.upper) * glm::dvec3(toGlm(object.size));
    const double cosYaw = std::cos(glm::radians(double{object.yaw}));
    const double sinYaw = std::sin(glm::radians(double{object.yaw}));
    const glm::dmat3 axes = worldToSpace * glm::dmat3(cosYaw, 0, -sinYaw, 0, 1, 0, sinYaw, 0, cosYaw);
    return {worldToSpace * (glm::dvec3(toGlm(object.position)) - origin) + axes * ((lower + upper) / 2.0),
            axes, (upper - lower) / 2.0};
}

}  // namespace skylume
