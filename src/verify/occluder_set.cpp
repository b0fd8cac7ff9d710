#include "verify/occluder_set.hpp"

#include <algorithm>

namespace skylume::oracle {
namespace {

Visibility classifySegment(const Primitive& primitive, const Ray& segment, double margin) {
    const auto overlapsSegment = [](const std::optional<RayInterval>& interval) {
        return interval && interval->tExit >= 0 && interval->tEnter <= 1;
    };
    const auto outer = primitive.intersect(segment, margin);
    if (!overlapsSegment(outer)) {
        return Visibility::visible;
    }
    const auto inner =
        primitive.kind == Primitive::Kind::model ? std::nullopt : primitive.intersect(segment, -margin);
    if (!inner || !overlapsSegment(inner)) {
        return Visibility::uncertain;
    }
    if (inner->tEnter < 0 && inner->tExit > 1) {
        return Visibility::visible;
    }
    // A plane has no inside, so both ends must be clear of it.
    const int outsideEndCount = (outer->tEnter > 0 ? 1 : 0) + (outer->tExit < 1 ? 1 : 0);
    return outsideEndCount > (primitive.kind == Primitive::Kind::plane ? 1 : 0) ? Visibility::blocked
                                                                                : Visibility::uncertain;
}

}  // namespace

OccluderSet::OccluderSet(std::span<const Object> objects) {
    std::vector<Aabb> bounds;
    for (const Object& object : objects) {
        bounds.push_back(primitives_.emplace_back(makePrimitive(object)).getBounds());
    }
    bvh_ = Bvh(bounds);
}

Visibility OccluderSet::traceSegment(const Ray& segment, std::size_t receiverIndex, double margin) const {
    // Rounding errors also grow with an object's size.
    const auto getMargin = [margin](const Aabb& bounds) {
        return margin + 4e-6 * getMaxComponent(bounds.upper - bounds.lower);
    };
    Visibility visibility = Visibility::visible;
    const Cone beam(segment, 0);
    const auto overlapsBeam = [&](const Aabb& bounds) {
        const double boundsMargin = 2 * getMargin(bounds);
        const auto interval = beam.intersect({bounds.lower - boundsMargin, bounds.upper + boundsMargin});
        return visibility != Visibility::blocked && interval && interval->tEnter <= 1;
    };
    bvh_.traverse(overlapsBeam, [&](std::size_t index) {
        if (const Primitive& primitive = primitives_[index]; index != receiverIndex) {
            visibility =
                std::max(visibility, classifySegment(primitive, segment, getMargin(primitive.getBounds())));
        }
    });
    return visibility;
}

OccluderSet::RayHit OccluderSet::traceRay(const Ray& ray, std::optional<std::size_t> receiverIndex) const {
    RayHit hit;
    const Cone beam(ray, 0);
    const auto overlapsBeam = [&](const Aabb& bounds) {
        const auto interval = beam.intersect(bounds);
        return interval && interval->tEnter < hit.t;
    };
    bvh_.traverse(overlapsBeam, [&](std::size_t index) {
        const auto interval = index != receiverIndex ? primitives_[index].intersect(ray) : std::nullopt;
        if (!interval || interval->tExit <= 0) {
            return;
        }
        const bool isModel = primitives_[index].kind == Primitive::Kind::model;
        const double t = interval->tEnter > 0 || isModel ? std::max(interval->tEnter, 0.0) : interval->tExit;
        hit = t < hit.t ? RayHit{t, isModel} : hit;
    });
    return hit;
}

}  // namespace skylume::oracle
