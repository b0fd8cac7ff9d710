#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>

#include "skylume/scene.hpp"
#include "verify/bvh.hpp"

namespace skylume::oracle {

struct Ray {
    Double3 origin, direction;

    [[nodiscard]] Double3 getPoint(double t) const { return origin + t * direction; }
};

/// Ray parameters at which a ray's infinite line enters and exits a shape. They may be negative.
struct RayInterval {
    double tEnter = 0, tExit = 0;
    int faceAxis = 0;  ///< For a box, the axis of the entry face.
};

/// A cone with its apex at `axis.origin` and radius `slope * t` at ray parameter t.
class Cone {
public:
    Cone(const Ray& axis, double slope)
        : origin_(axis.origin),
          upperInverseRate_(1.0 / (axis.direction - slope)),
          lowerInverseRate_(1.0 / (-axis.direction - slope)) {}

    /// A conservative range of t in which the cone overlaps `bounds`.
    [[nodiscard]] std::optional<RayInterval> intersect(const Aabb& bounds) const {
        double tEnter = 0;
        double tExit = infinity;
        const auto clipToPlane = [&](double planeDistance, double inverseRate) {
            if (inverseRate > 0 && inverseRate < infinity) {
                tExit = std::min(tExit, planeDistance * inverseRate);
            } else {
                tEnter = std::max(tEnter, planeDistance * -std::abs(inverseRate));
            }
        };
        const Double3 toUpper = bounds.upper - origin_;
        const Double3 toLower = origin_ - bounds.lower;
        clipToPlane(toUpper.x, upperInverseRate_.x);
        clipToPlane(toUpper.y, upperInverseRate_.y);
        clipToPlane(toUpper.z, upperInverseRate_.z);
        clipToPlane(toLower.x, lowerInverseRate_.x);
        clipToPlane(toLower.y, lowerInverseRate_.y);
        clipToPlane(toLower.z, lowerInverseRate_.z);
        return tEnter <= tExit ? std::optional(RayInterval{tEnter, tExit}) : std::nullopt;
    }

private:
    Double3 origin_;
    /// For each axis, dt per metre that the cone's lower side moves up (first) and its upper side down
    /// (second).
    Double3 upperInverseRate_, lowerInverseRate_;
};

/// An analytic shape. A plane is a box of zero height, and a model is represented by its bounding box.
struct Primitive {
    enum class Kind : std::uint8_t { plane, sphere, box, model, marker };

    Kind kind = Kind::sphere;
    Double3 center;
    Double3 halfExtent;
    YawRotation yaw{0};

    [[nodiscard]] bool isEllipsoid() const { return kind == Kind::sphere || kind == Kind::marker; }
    [[nodiscard]] Aabb getBounds() const;
    [[nodiscard]] Ray transformToLocal(const Ray& ray) const {
        return {yaw.inverseRotateVector(ray.origin - center), yaw.inverseRotateVector(ray.direction)};
    }

    /// The primitive is first dilated by at least `margin` metres, or eroded if `margin` is negative.
    [[nodiscard]] std::optional<RayInterval> intersect(const Ray& ray, double margin = 0) const;
    /// Conservative intersection with `Cone(axis, slope)`.
    [[nodiscard]] std::optional<RayInterval> intersectCone(const Ray& axis, double slope) const;
    /// An upper bound on the ray parameter t of the primitive's points within `radius + slope * t` of `axis`,
    /// which has a unit direction. Empty if there is none with t >= 0.
    [[nodiscard]] std::optional<double> findConeExit(const Ray& axis, double slope, double radius) const;
    [[nodiscard]] Double3 computeNormal(const Ray& ray, const RayInterval& interval) const;
};

[[nodiscard]] Primitive makePrimitive(const Object& object);

}  // namespace skylume::oracle
