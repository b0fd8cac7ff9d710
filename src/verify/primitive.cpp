#include "verify/primitive.hpp"

#include "skylume/model.hpp"

namespace skylume::oracle {
namespace {

/// Intersects the unit sphere in scaled space. Working from the closest point avoids the cancellation in the
/// quadratic formula.
std::optional<RayInterval> intersectEllipsoid(const Ray& ray, Double3 radii) {
    const Double3 origin = ray.origin / radii;
    const Double3 direction = ray.direction / radii;
    const double lengthSquared = glm::dot(direction, direction);
    const double tClosest = -glm::dot(origin, direction) / lengthSquared;
    const Double3 closestPoint = origin + tClosest * direction;
    const double discriminant = 1 - glm::dot(closestPoint, closestPoint);
    if (discriminant < 0) {
        return std::nullopt;
    }
    const double halfChord = std::sqrt(discriminant / lengthSquared);
    return RayInterval{tClosest - halfChord, tClosest + halfChord};
}

/// The slab method.
std::optional<RayInterval> intersectBox(const Ray& ray, Double3 halfExtent) {
    RayInterval interval{-infinity, infinity};
    const auto clipToSlab = [&interval](int axis, double toLower, double toUpper, double direction) {
        if (direction == 0) {
            return toLower <= 0 && toUpper >= 0;
        }
        const double tLower = toLower / direction;
        const double tUpper = toUpper / direction;
        if (std::min(tLower, tUpper) > interval.tEnter) {
            interval.tEnter = std::min(tLower, tUpper);
            interval.faceAxis = axis;
        }
        interval.tExit = std::min(interval.tExit, std::max(tLower, tUpper));
        return true;
    };
    const Double3 toLower = -halfExtent - ray.origin;
    const Double3 toUpper = halfExtent - ray.origin;
    const bool isInsideSlabs = clipToSlab(0, toLower.x, toUpper.x, ray.direction.x) &&
                               clipToSlab(1, toLower.y, toUpper.y, ray.direction.y) &&
                               clipToSlab(2, toLower.z, toUpper.z, ray.direction.z);
    return isInsideSlabs && interval.tEnter <= interval.tExit ? std::optional(interval) : std::nullopt;
}

}  // namespace

Aabb Primitive::getBounds() const {
    const Double3 extent =
        glm::max(glm::abs(yaw.rotateVector(halfExtent)), glm::abs(yaw.inverseRotateVector(halfExtent)));
    return {center - extent, center + extent};
}

std::optional<RayInterval> Primitive::intersect(const Ray& ray, double margin) const {
    const Ray local = transformToLocal(ray);
    Double3 extent =
        isEllipsoid() ? halfExtent * (1 + margin / getMinComponent(halfExtent)) : halfExtent + margin;
    if (kind == Kind::plane) {
        extent.y = std::max(extent.y, 0.0);
    }
    if (getMinComponent(extent) < 0) {
        return std::nullopt;
    }
    return isEllipsoid() ? intersectEllipsoid(local, extent) : intersectBox(local, extent);
}

std::optional<RayInterval> Primitive::intersectCone(const Ray& axis, double slope) const {
    const auto box = Cone(transformToLocal(axis), slope).intersect({-halfExtent, halfExtent});
    return box && isEllipsoid()
               ? intersect(axis, slope * std::min(box->tExit, glm::distance(axis.origin, center) +
                                                                  getMaxComponent(halfExtent)))
               : box;
}

std::optional<double> Primitive::findConeExit(const Ray& axis, double slope, double radius) const {
    // Each bound on t narrows the cylinder that contains the cone, which gives a tighter bound.
    double tExit = glm::distance(axis.origin, center) + glm::length(halfExtent);
    for (int iteration = 0; iteration < 4; ++iteration) {
        const auto interval = intersect(axis, radius + slope * tExit);
        if (!interval || interval->tExit < 0) {
            return std::nullopt;
        }
        tExit = std::min(tExit, interval->tExit);
    }
    return tExit;
}

Double3 Primitive::computeNormal(const Ray& ray, const RayInterval& interval) const {
    if (isEllipsoid()) {
        return glm::normalize(yaw.rotateVector(
            yaw.inverseRotateVector(ray.getPoint(interval.tEnter) - center) / (halfExtent * halfExtent)));
    }
    Double3 local(0);
    local[interval.faceAxis] = yaw.inverseRotateVector(ray.direction)[interval.faceAxis] < 0 ? 1 : -1;
    return yaw.rotateVector(local);
}

Primitive makePrimitive(const Object& object) {
    const Double3 size = toDouble3(object.size);
    Primitive primitive{Primitive::Kind::sphere, toDouble3(object.position), size / 2.0,
                        YawRotation(object.yaw)};
    if (const auto* model = std::get_if<std::shared_ptr<const Model>>(&object.geometry)) {
        const Double3 lower = toDouble3((*model)->lower) * size;
        const Double3 upper = toDouble3((*model)->upper) * size;
        primitive.kind = Primitive::Kind::model;
        primitive.center += primitive.yaw.rotateVector((lower + upper) / 2.0);
        primitive.halfExtent = (upper - lower) / 2.0;
    } else if (std::get<Shape>(object.geometry) == Shape::plane) {
        primitive.kind = Primitive::Kind::plane;
        primitive.halfExtent.y = 0;
    } else if (std::get<Shape>(object.geometry) == Shape::box) {
        primitive.kind = Primitive::Kind::box;
    }
    return primitive;
}

}  // namespace skylume::oracle
