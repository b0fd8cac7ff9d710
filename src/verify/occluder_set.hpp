#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "verify/primitive.hpp"

namespace skylume::oracle {

/// `uncertain` is within a device's rounding errors of an edge, or inside a model's bounding box.
enum class Visibility : std::uint8_t { visible, uncertain, blocked };

/// Shadow and occlusion rays against a scene's objects. Each starts on the side of the object `receiverIndex`
/// that faces it, and so never hits that convex object.
class OccluderSet {
public:
    explicit OccluderSet(std::span<const Object> objects);

    /// Whether the segment from t = 0 to 1 crosses a surface, wherever it lies within `margin` metres.
    [[nodiscard]] Visibility traceSegment(const Ray& segment, std::size_t receiverIndex, double margin) const;

    struct RayHit {
        double t = infinity;
        bool isModel = false;
    };
    /// The first surface that `ray` crosses. A model's bounding box is solid.
    [[nodiscard]] RayHit traceRay(const Ray& ray, std::optional<std::size_t> receiverIndex) const;

private:
    std::vector<Primitive> primitives_;
    Bvh bvh_;
};

}  // namespace skylume::oracle
