#include "verify/ray_caster.hpp"

namespace skylume::oracle {
namespace {

/// Largest distance in pixels between the silhouettes of a tessellated sphere and the exact one.
constexpr double silhouetteError = 0.3;
constexpr double pixelRadius = std::numbers::sqrt2 / 2 + silhouetteError;

Bvh buildBvh(std::span<const Primitive> primitives) {
    std::vector<Aabb> bounds;
    for (const Primitive& primitive : primitives) {
        bounds.push_back(primitive.getBounds());
    }
    return Bvh(bounds);
}

Exclusion getExclusion(const Primitive& primitive) {
    if (primitive.kind == Primitive::Kind::marker) {
        return Exclusion::marker;
    }
    return primitive.kind == Primitive::Kind::model ? Exclusion::model : Exclusion::silhouette;
}

}  // namespace

RayCaster::RayCaster(const Scene& scene, std::span<const Light> lights)
    : cameraPosition_(toDouble3(scene.camera.position)),
      forward_(glm::normalize(toDouble3(scene.camera.target) - cameraPosition_)),
      right_(forward_.x == 0 && forward_.z == 0 ? Double3(1, 0, 0)
                                                : glm::normalize(Double3(forward_.z, 0, -forward_.x))),
      up_(glm::cross(forward_, right_)),
      imageCenter_(scene.output.size.width / 2.0, scene.output.size.height / 2.0),
      pixelSlope_(std::tan(toRadians(scene.camera.fov) / 2) / imageCenter_.y),
      near_(scene.camera.nearPlane),
      far_(scene.camera.farPlane),
      objectCount_(scene.objects.size()) {
    for (const Object& object : scene.objects) {
        primitives_.push_back(makePrimitive(object));
    }
    for (const Light& light : lights) {
        if (light.marker) {
            primitives_.push_back(
                {Primitive::Kind::marker, toDouble3(light.position), Double3(markerRadius)});
        }
    }
    objectBvh_ = buildBvh(std::span(primitives_).first(objectCount_));
    markerBvh_ = buildBvh(std::span(primitives_).subspan(objectCount_));
}

Ray RayCaster::generateRay(glm::dvec2 pixel) const {
    const glm::dvec2 slope = (pixel - imageCenter_) * pixelSlope_;
    return {cameraPosition_, forward_ + slope.x * right_ - slope.y * up_};
}

std::optional<RayInterval> RayCaster::intersectInDepthRange(const Primitive& primitive,
                                                            const Ray& ray) const {
    const bool isPlaneBackFace = primitive.kind == Primitive::Kind::plane && ray.direction.y >= 0;
    const auto interval = isPlaneBackFace ? std::nullopt : primitive.intersect(ray);
    return interval && interval->tEnter >= near_ && interval->tEnter <= far_ ? interval : std::nullopt;
}

/// A lower bound on the view-space depth of the primitive's vertices after clipping.
double RayCaster::computeNearestDepth(const Primitive& primitive) const {
    const double radius =
        glm::dot(glm::abs(primitive.yaw.inverseRotateVector(forward_)), primitive.halfExtent);
    return std::max(glm::dot(primitive.center - cameraPosition_, forward_) - radius, near_);
}

/// Largest distance in metres between a tessellated sphere within `bounds` and its exact surface.
double RayCaster::computeTessellationError(const Aabb& bounds) const {
    return glm::length(glm::max(cameraPosition_ - bounds.lower, bounds.upper - cameraPosition_)) *
           pixelSlope_ * silhouetteError;
}

/// A convex face that covers a pixel's corners covers the pixel.
std::optional<Exclusion> RayCaster::classifyEdge(const Hit& hit, const CornerRays& corners) const {
    const Primitive& primitive = primitives_[hit.primitiveIndex];
    std::optional<Exclusion> edge;
    for (const Ray& corner : corners) {
        const auto interval = intersectInDepthRange(primitive, corner);
        if (!interval) {
            return Exclusion::silhouette;
        }
        if (interval->faceAxis != hit.interval.faceAxis) {
            edge = Exclusion::crease;
        }
    }
    return edge;
}

/// Conservative test of whether `other` is visible anywhere in the pixel, including sub-pixel geometry.
bool RayCaster::mayOverlapPixel(const Primitive& other, const std::optional<Hit>& hit, const Ray& ray,
                                const CornerRays& corners) const {
    double depth = hit ? 0 : far_;
    bool isOccludedAtCorners = hit && other.kind != Primitive::Kind::model;
    for (const Ray& corner : hit ? std::span<const Ray>(corners) : std::span<const Ray>()) {
        const Primitive& hitPrimitive = primitives_[hit->primitiveIndex];
        const auto innerInterval = hitPrimitive.intersect(
            corner, hitPrimitive.isEllipsoid() ? -computeTessellationError(hitPrimitive.getBounds()) : 0);
        const double frontDepth = innerInterval ? innerInterval->tEnter : hit->interval.tExit;
        // Closer depths may z-fight. Reversed Z interpolates 1 / z with an error of a few roundings of its
        // largest value, and snapping vertices to the subpixel grid shifts depth along its gradient.
        const double nearestDepth = std::min(computeNearestDepth(hitPrimitive), computeNearestDepth(other));
        const double occludedDepth = frontDepth + 0x1p-22 * frontDepth * frontDepth / nearestDepth +
                                     8 * fixedPointStep * std::abs(frontDepth - hit->interval.tEnter);
        const auto otherInterval = other.intersect(corner);
        depth = std::max(depth, occludedDepth);
        isOccludedAtCorners = isOccludedAtCorners && otherInterval && otherInterval->tEnter > occludedDepth;
    }
    const auto coneInterval = other.intersectCone(ray, pixelSlope_ * pixelRadius);
    if (isOccludedAtCorners || !coneInterval || coneInterval->tEnter > depth || coneInterval->tExit < near_) {
        return false;
    }
    // Back faces are culled, so a plane is invisible from below and any other shape from inside.
    const auto centerInterval = other.intersect(ray);
    const bool containsCamera = centerInterval && centerInterval->tEnter < 0 && centerInterval->tExit > 0;
    return other.kind == Primitive::Kind::model ||
           (other.kind == Primitive::Kind::plane ? cameraPosition_.y > other.center.y : !containsCamera);
}

PixelVisibility RayCaster::tracePixel(glm::dvec2 pixel) const {
    const Ray ray = generateRay(pixel);
    thread_local std::vector<std::size_t> candidates;
    candidates.clear();
    const Cone cone(ray, pixelSlope_ * pixelRadius);
    const auto overlapsCone = [&cone](const Aabb& bounds) { return cone.intersect(bounds).has_value(); };
    objectBvh_.traverse(overlapsCone, [](std::size_t index) { candidates.push_back(index); });
    markerBvh_.traverse(overlapsCone,
                        [this](std::size_t index) { candidates.push_back(objectCount_ + index); });

    std::optional<Hit> hit;
    for (const std::size_t index : candidates) {
        const auto interval = intersectInDepthRange(primitives_[index], ray);
        if (interval && (!hit || interval->tEnter < hit->interval.tEnter)) {
            hit = Hit{index, *interval};
        }
    }
    if (hit && getExclusion(primitives_[hit->primitiveIndex]) != Exclusion::silhouette) {
        return {hit, getExclusion(primitives_[hit->primitiveIndex])};
    }
    constexpr double cornerOffset = 0.5 + silhouetteError;
    const CornerRays corners{generateRay(pixel + glm::dvec2(-cornerOffset, -cornerOffset)),
                             generateRay(pixel + glm::dvec2(cornerOffset, -cornerOffset)),
                             generateRay(pixel + glm::dvec2(-cornerOffset, cornerOffset)),
                             generateRay(pixel + glm::dvec2(cornerOffset, cornerOffset))};
    std::optional<Exclusion> exclusion = hit ? classifyEdge(*hit, corners) : std::nullopt;
    for (const std::size_t index : candidates) {
        if (!exclusion && !(hit && hit->primitiveIndex == index) &&
            mayOverlapPixel(primitives_[index], hit, ray, corners)) {
            exclusion = getExclusion(primitives_[index]);
        }
    }
    return {hit, exclusion};
}

SunVisibility RayCaster::traceShadowRay(const Ray& shadowRay, std::size_t receiverIndex,
                                        const ShadowFilter& filter) const {
    const auto getBlurWidth = [&](const Primitive& caster) {
        return filter.blurWidth + (caster.isEllipsoid() ? computeTessellationError(caster.getBounds()) : 0);
    };
    const double searchSlope = filter.searchScale * filter.sunTangent;
    const Cone searchCone(shadowRay, searchSlope);
    const auto overlapsSearchCone = [&](const Aabb& bounds) {
        const double margin = filter.blurWidth + computeTessellationError(bounds);
        return searchCone.intersect({bounds.lower - margin, bounds.upper + margin}).has_value();
    };
    thread_local std::vector<const Primitive*> casters;
    casters.clear();
    double maxRadius = 0;
    objectBvh_.traverse(overlapsSearchCone, [&](std::size_t index) {
        // A convex primitive cannot shadow its own lit side.
        const Primitive& caster = primitives_[index];
        const double blurWidth = getBlurWidth(caster);
        const auto distance =
            index == receiverIndex ? std::nullopt : caster.findConeExit(shadowRay, searchSlope, blurWidth);
        if (distance) {
            maxRadius = std::max(maxRadius, filter.sunTangent * *distance);
            if (caster.findConeExit(shadowRay, filter.coneScale * filter.sunTangent, blurWidth)) {
                casters.push_back(&caster);
            }
        }
    });
    // The shadow map has only the caster nearest to the sun, so its penumbra applies to those behind it too.
    const auto coversKernel = [&](const Primitive* caster) {
        const double margin = getBlurWidth(*caster) + maxRadius;
        // A plane is eroded within itself, and an oblique ray sees that foreshortened.
        const double erosion = caster->kind == Primitive::Kind::plane
                                   ? margin / std::max(std::abs(shadowRay.direction.y), 1e-9)
                                   : margin;
        const auto inner =
            caster->kind == Primitive::Kind::model ? std::nullopt : caster->intersect(shadowRay, -erosion);
        return inner && inner->tExit > margin + filter.receiverSlope * maxRadius;
    };
    if (casters.empty()) {
        return SunVisibility::lit;
    }
    return std::ranges::any_of(casters, coversKernel) ? SunVisibility::shadowed : SunVisibility::penumbra;
}

}  // namespace skylume::oracle
