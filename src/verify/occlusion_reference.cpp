#include "verify/occlusion_reference.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <glm/common.hpp>
#include <numbers>

#include "base/parallel.hpp"

namespace skylume::oracle {
namespace {

constexpr int latticeRayCount = 256;
constexpr int edgeRayCount = 32;
/// The sampling errors of the renderer and of the reference together. Near a silhouette or a crease the
/// renderer may have only 32 rays.
constexpr double interiorSamplingError = 0.03;
constexpr double edgeSamplingError = 0.3;

/// A cosine-distributed direction: `normal` plus point `index` of a spherical Fibonacci lattice.
Double3 sampleCosineDirection(Double3 normal, int index, int count) {
    const double y = 1 - (2.0 * index + 1) / count;
    const double azimuth = 2 * std::numbers::pi * std::numbers::phi * index;
    const double radius = std::sqrt(1 - y * y);
    return glm::normalize(normal + Double3(radius * std::cos(azimuth), y, radius * std::sin(azimuth)));
}

double computeDifference(const Occlusion& a, const Occlusion& b) {
    return std::max(std::abs(a.blockedFraction - b.blockedFraction),
                    getMaxComponent(glm::abs(a.blockedDirection - b.blockedDirection)));
}

}  // namespace

bool hasOcclusion(const Scene& scene) {
    const Ambient& ambient = scene.ambient;
    return ambient.occlusion.value_or(ambient.mode == AmbientMode::sky) &&
           ambient.mode != AmbientMode::none && scene.objects.size() > 1;
}

OcclusionReference::OcclusionReference(const Scene& scene, const RayCaster& rayCaster,
                                       const OccluderSet& occluders)
    : rayCaster_(rayCaster),
      occluders_(occluders),
      // The renderer's filter reaches 3.5 texels, and a software device has at most 2^18 of them.
      spacing_(4 * std::ceil(std::sqrt(scene.output.size.width / 0x1p18 * scene.output.size.height))),
      latticeSize_(glm::dvec2(scene.output.size.width, scene.output.size.height) / spacing_ + 4.0) {
    if (!hasOcclusion(scene)) {
        return;
    }
    lattice_.resize(static_cast<std::size_t>(latticeSize_.x) * latticeSize_.y);
    parallelFor(lattice_.size(), 64, [&](std::size_t begin, std::size_t end) {
        for (std::size_t index = begin; index != end; ++index) {
            const std::size_t row = index / latticeSize_.x;
            const glm::dvec2 pixel = (glm::dvec2(index % latticeSize_.x, row) - 1.0) * spacing_;
            const auto hit = rayCaster.tracePixel(pixel).hit;
            if (hit && hit->primitiveIndex < scene.objects.size()) {
                lattice_[index] = integrateAtPixel(pixel, *hit, latticeRayCount);
            }
        }
    });
}

OcclusionReference::LatticePoint OcclusionReference::integrateAtPixel(glm::dvec2 pixel, const Hit& hit,
                                                                      int rayCount) const {
    const Ray viewRay = rayCaster_.generateRay(pixel);
    LatticePoint point{hit.primitiveIndex,
                       rayCaster_.getPrimitive(hit.primitiveIndex).computeNormal(viewRay, hit.interval)};
    for (int index = 0; index < rayCount; ++index) {
        const Ray ray{viewRay.getPoint(hit.interval.tEnter),
                      sampleCosineDirection(point.normal, index, rayCount)};
        OccluderSet::RayHit occluder = occluders_.traceRay(ray, hit.primitiveIndex);
        if (ray.direction.y <= 0 && occluder.t < infinity && !occluder.isModel) {
            const Double3 skyDirection = sampleCosineDirection({0, 1, 0}, index * 75 % rayCount, rayCount);
            occluder = occluders_.traceRay({ray.getPoint(0.999 * occluder.t), skyDirection}, std::nullopt);
        }
        // A model may or may not block a ray through its bounding box.
        const double weight = (occluder.isModel ? 0.5 : 1) / rayCount;
        if (occluder.t < infinity) {
            point.occlusion.blockedDirection += weight * ray.direction;
            point.occlusion.blockedFraction += weight;
            point.occlusion.tolerance += occluder.isModel ? weight : 0;
        }
    }
    return point;
}

Occlusion OcclusionReference::computeOcclusion(glm::dvec2 pixel, const Hit& hit) const {
    if (lattice_.empty()) {
        return {};
    }
    const Primitive& primitive = rayCaster_.getPrimitive(hit.primitiveIndex);
    const Double3 normal = primitive.computeNormal(rayCaster_.generateRay(pixel), hit.interval);
    const glm::ivec2 corner(pixel / spacing_);

    // The 4x4 lattice points around the pixel that lie on its surface.
    std::array<const Occlusion*, 16> neighbors{};
    Occlusion result;
    for (int index = 0; index < 16; ++index) {
        const glm::ivec2 position = corner + glm::ivec2(index % 4, index / 4);
        const LatticePoint& point =
            lattice_[static_cast<std::size_t>(position.y) * latticeSize_.x + position.x];
        if (point.primitiveIndex == hit.primitiveIndex && glm::dot(point.normal, normal) > 0.8) {
            neighbors.at(index) = &point.occlusion;
            const glm::dvec2 weights =
                glm::max(1.0 - glm::abs(glm::dvec2(position - 1) - pixel / spacing_), 0.0);
            result.blockedDirection += weights.x * weights.y * point.occlusion.blockedDirection;
            result.blockedFraction += weights.x * weights.y * point.occlusion.blockedFraction;
        }
    }
    const bool isInterior = std::ranges::count(neighbors, nullptr) == 0;
    if (!isInterior) {
        result = integrateAtPixel(pixel, hit, edgeRayCount).occlusion;
    }
    for (const Occlusion* neighbor : neighbors) {
        if (neighbor != nullptr) {
            result.tolerance =
                std::max(result.tolerance, computeDifference(result, *neighbor) + neighbor->tolerance);
        }
    }
    result.tolerance += isInterior ? interiorSamplingError : edgeSamplingError;
    return result;
}

}  // namespace skylume::oracle
