#include "render/shadows/shadow_receivers.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <glm/matrix.hpp>
#include <limits>

namespace skylume {
namespace {

constexpr int receiverSliceCount = 48;

/// +Y follows the view direction, so that a slice of a narrow frustum has tight axis-aligned bounds.
glm::dmat3 computeLightBasis(glm::dvec3 toSun, const RenderView& view) {
    const bool isAlongView = std::abs(glm::dot(toSun, glm::dvec3(view.forward))) > 0.9999;
    const glm::dvec3 x = glm::normalize(glm::cross(glm::dvec3(isAlongView ? view.up : view.forward), toSun));
    return glm::transpose(glm::dmat3(x, glm::cross(toSun, x), toSun));
}

struct DepthRange {
    double nearDepth = std::numeric_limits<double>::infinity();
    double farDepth = 0;

    void includeRange(DepthRange range) {
        nearDepth = std::min(nearDepth, range.nearDepth);
        farDepth = std::max(farDepth, range.farDepth);
    }
    [[nodiscard]] DepthRange intersectRange(DepthRange range) const {
        return {std::max(nearDepth, range.nearDepth), std::min(farDepth, range.farDepth)};
    }
    [[nodiscard]] bool isEmpty() const { return nearDepth > farDepth; }
};

struct VisibleRegion {
    DepthRange depths;
    AxisAlignedBox bounds;
};

/// Intersects the objects of a LightSpaceScene with slices of the view frustum.
class ReceiverClipper {
public:
    ReceiverClipper(const LightSpaceScene& scene, const RenderView& view)
        : scene_(scene),
          forward_(scene.worldToLight * glm::dvec3(view.forward)),
          minTanHalfFov_(std::min(view.tanHalfFov.x, view.tanHalfFov.y)) {
        const glm::dvec3 right = scene.worldToLight * glm::dvec3(view.right);
        const glm::dvec3 up = scene.worldToLight * glm::dvec3(view.up);
        const glm::dvec2 slope(view.tanHalfFov);
        sideNormals_ = {forward_ * slope.x + right, forward_ * slope.x - right, forward_ * slope.y + up,
                        forward_ * slope.y - up};
        for (std::size_t i = 0; i < cornerRays_.size(); ++i) {
            cornerRays_[i] =
                forward_ + right * (i % 2 == 0 ? slope.x : -slope.x) + up * (i < 2 ? slope.y : -slope.y);
        }
    }

    /// Conservative bounds of the object's sunlit surface within the frustum and `depths`.
    [[nodiscard]] VisibleRegion clipObject(std::size_t index, DepthRange depths) const {
        const OrientedBox& box = scene_.boxes[index];
        const double centerDepth = glm::dot(forward_, box.center);
        const double depthRadius = box.computeProjectedRadius(forward_);
        const DepthRange overlap =
            depths.intersectRange({centerDepth - depthRadius, centerDepth + depthRadius});
        const auto isOutside = [&](glm::dvec3 normal) {
            return glm::dot(normal, box.center) < -box.computeProjectedRadius(normal);
        };
        if (overlap.isEmpty() || std::ranges::any_of(sideNormals_, isOutside)) {
            return {};
        }
        // Clipping gains little for an object that covers a small part of the image.
        if (glm::length(box.halfExtent) < 0.05 * minTanHalfFov_ * centerDepth) {
            return {overlap, scene_.bounds[index]};
        }
        const Shape* shape = std::get_if<Shape>(&scene_.objects[index].geometry);
        // The far plane may be at infinity. The factor keeps a face that is parallel to it inside.
        depths.farDepth = std::min(depths.farDepth, 2 * overlap.farDepth);
        return clipBox(box, depths, shape == nullptr || *shape == Shape::sphere);
    }

private:
    /// If `isVolume`, the surface may be anywhere in `box`; otherwise it is the faces of `box`.
    [[nodiscard]] VisibleRegion clipBox(const OrientedBox& box, DepthRange depths, bool isVolume) const {
        VisibleRegion region;
        const auto includePoint = [&](glm::dvec3 point) {
            const double depth = std::clamp(glm::dot(forward_, point), depths.nearDepth, depths.farDepth);
            region.depths.includeRange({depth, depth});
            region.bounds.includePoint(point);
        };
        const std::array<glm::dvec4, 6> planes{{{forward_, -depths.nearDepth},
                                                {-forward_, depths.farDepth},
                                                {sideNormals_[0], 0},
                                                {sideNormals_[1], 0},
                                                {sideNormals_[2], 0},
                                                {sideNormals_[3], 0}}};
        for (int face = 0; face < OrientedBox::faceCount; ++face) {
            const glm::dvec4 facePlane = box.getFacePlane(face);
            const bool facesSunAndCamera = facePlane.z > 0 && facePlane.w > 0;
            if (isVolume || facesSunAndCamera) {
                std::ranges::for_each(box.clipFace(face, planes), includePoint);
            }
        }
        for (const glm::dvec3 ray : cornerRays_) {
            for (const double depth : {depths.nearDepth, depths.farDepth}) {
                if (isVolume && box.containsPoint(ray * depth)) {
                    includePoint(ray * depth);
                }
            }
        }
        return region;
    }

    const LightSpaceScene& scene_;
    glm::dvec3 forward_;
    double minTanHalfFov_;
    std::array<glm::dvec3, 4> sideNormals_{};
    std::array<glm::dvec3, 4> cornerRays_{};
};

/// The index of the shape with the largest area in light space, or the object count if there is no shape.
std::size_t findLargestShape(const LightSpaceScene& scene) {
    std::size_t largestIndex = scene.objects.size();
    float largestArea = -1;
    for (std::size_t i = 0; i < scene.objects.size(); ++i) {
        const float area = scene.bounds[i].getSize().x * scene.bounds[i].getSize().y;
        if (area > largestArea && getObjectModel(scene.objects[i]) == nullptr) {
            largestArea = area;
            largestIndex = i;
        }
    }
    return largestIndex;
}

/// The part of `receivers` in which a shadow is possible. A convex shape cannot shadow itself, so a shadow
/// requires two objects to overlap in light space. One object, usually the floor, can therefore be ignored.
AxisAlignedBox cropToShadows(const AxisAlignedBox& receivers, const LightSpaceScene& scene,
                             std::size_t ignoredIndex, float sunTangent) {
    AxisAlignedBox cropped;
    for (std::size_t i = 0; i < scene.bounds.size(); ++i) {
        const AxisAlignedBox& object = scene.bounds[i];
        const float distance = object.upper.z - receivers.lower.z;
        const glm::vec2 lower =
            glm::max(glm::vec2(object.lower) - sunTangent * distance, glm::vec2(receivers.lower));
        const glm::vec2 upper =
            glm::min(glm::vec2(object.upper) + sunTangent * distance, glm::vec2(receivers.upper));
        if (i != ignoredIndex && distance >= 0 && lower.x <= upper.x && lower.y <= upper.y) {
            cropped.includeBox({{lower, receivers.lower.z}, {upper, receivers.upper.z}});
        }
    }
    return cropped;
}

}  // namespace

LightSpaceScene::LightSpaceScene(std::span<const Object> sceneObjects, glm::vec3 sunDirection,
                                 const RenderView& view)
    : objects(sceneObjects), worldToLight(computeLightBasis(glm::normalize(glm::dvec3(sunDirection)), view)) {
    boxes.reserve(objects.size());
    bounds.reserve(objects.size());
    for (const Object& object : objects) {
        boxes.push_back(computeOrientedBox(object, view.position, worldToLight));
        bounds.push_back(boxes.back().computeBounds());
    }
}

std::vector<ReceiverSlice> findReceiverSlices(const LightSpaceScene& scene, const RenderView& view,
                                              float sunTangent) {
    const ReceiverClipper clipper(scene, view);
    std::vector<DepthRange> objectDepths(scene.objects.size());
    DepthRange visibleDepths;
    for (std::size_t i = 0; i < objectDepths.size(); ++i) {
        const Object& object = scene.objects[i];
        if (object.material != Material::mirror || getObjectModel(object) != nullptr) {
            objectDepths[i] = clipper.clipObject(i, {view.nearPlane, view.farPlane}).depths;
            visibleDepths.includeRange(objectDepths[i]);
        }
    }
    if (visibleDepths.isEmpty()) {
        return {};
    }

    // Logarithmic slices. The padding keeps a surface of constant depth from being clipped by rounding.
    const double nearestDepth = 0.999 * visibleDepths.nearDepth;
    const double depthRatio =
        std::pow(1.001 * visibleDepths.farDepth / nearestDepth, 1.0 / receiverSliceCount);
    const std::size_t largestShape = findLargestShape(scene);
    std::vector<ReceiverSlice> slices;
    for (int slice = 0; slice < receiverSliceCount; ++slice) {
        const double nearDepth = nearestDepth * std::pow(depthRatio, slice);
        // Slices overlap, because the shader selects one by a depth of lower precision.
        const DepthRange depths{nearDepth * (1 - 1e-5), nearDepth * depthRatio * (1 + 1e-5)};
        AxisAlignedBox receivers;
        for (std::size_t i = 0; i < objectDepths.size(); ++i) {
            if (!objectDepths[i].intersectRange(depths).isEmpty()) {
                receivers.includeBox(clipper.clipObject(i, depths).bounds);
            }
        }
        receivers =
            receivers.isEmpty() ? receivers : cropToShadows(receivers, scene, largestShape, sunTangent);
        if (!receivers.isEmpty()) {
            slices.push_back(
                {static_cast<float>(nearDepth), static_cast<float>(nearDepth * depthRatio), receivers});
        }
    }
    return slices;
}

}  // namespace skylume
