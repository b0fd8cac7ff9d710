#pragma once

#include <glm/vec2.hpp>
#include <span>

#include "skylume/verify.hpp"
#include "verify/primitive.hpp"

namespace skylume::oracle {

struct Hit {
    std::size_t primitiveIndex = 0;  ///< The scene's objects come first, then the light markers.
    RayInterval interval;
};

struct PixelVisibility {
    std::optional<Hit> hit;
    std::optional<Exclusion> exclusion;
};

enum class SunVisibility : std::uint8_t { lit, shadowed, penumbra };

/// What blurs a shadow's edge at one surface point.
struct ShadowFilter {
    double blurWidth = 0;    ///< Largest displacement or blur of an edge by the shadow map, in metres.
    double sunTangent = 0;   ///< A caster's penumbra radius per metre of its distance.
    double coneScale = 1;    ///< Within this multiple of its penumbra radius, a caster may darken the point.
    double searchScale = 1;  ///< Within this multiple, it may widen the penumbra of other casters.
    double receiverSlope = 0;  ///< The tangent of the sun's angle from the surface's normal.
};

/// Ray casts the scene: finds the primitive at each pixel's centre, and whether it covers the whole pixel.
class RayCaster {
public:
    RayCaster(const Scene& scene, std::span<const Light> lights);

    /// The ray's parameter is view-space depth. `pixel` is in pixels from the image's top left corner.
    [[nodiscard]] Ray generateRay(glm::dvec2 pixel) const;
    [[nodiscard]] const Primitive& getPrimitive(std::size_t index) const { return primitives_[index]; }
    [[nodiscard]] PixelVisibility tracePixel(glm::dvec2 pixel) const;

    /// `shadowRay` has a unit direction.
    [[nodiscard]] SunVisibility traceShadowRay(const Ray& shadowRay, std::size_t receiverIndex,
                                               const ShadowFilter& filter) const;

private:
    using CornerRays = std::array<Ray, 4>;

    [[nodiscard]] std::optional<RayInterval> intersectInDepthRange(const Primitive& primitive,
                                                                   const Ray& ray) const;
    [[nodiscard]] double computeTessellationError(const Aabb& bounds) const;
    [[nodiscard]] double computeNearestDepth(const Primitive& primitive) const;
    [[nodiscard]] std::optional<Exclusion> classifyEdge(const Hit& hit, const CornerRays& corners) const;
    [[nodiscard]] bool mayOverlapPixel(const Primitive& other, const std::optional<Hit>& hit, const Ray& ray,
                                       const CornerRays& corners) const;

    Double3 cameraPosition_, forward_, right_, up_;
    glm::dvec2 imageCenter_;
    double pixelSlope_;  ///< The width of a pixel at depth 1.
    double near_, far_;
    std::vector<Primitive> primitives_;
    Bvh objectBvh_;
    Bvh markerBvh_;
    std::size_t objectCount_;
};

}  // namespace skylume::oracle
