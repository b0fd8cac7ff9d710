#pragma once

#include <optional>
#include <vector>

#include "verify/occluder_set.hpp"
#include "verify/ray_caster.hpp"

namespace skylume::oracle {

/// The occlusion of docs/shading.md.
struct Occlusion {
    Double3 blockedDirection{0};  ///< M.
    double blockedFraction = 0;   ///< O.
    double tolerance = 0;         ///< Of O, and of each coordinate of M.
};

/// Whether a shape of `scene` can receive occlusion.
[[nodiscard]] bool hasOcclusion(const Scene& scene);

/// Integrates the occlusion at a lattice of pixels, and interpolates it. The renderer estimates it from few
/// rays and a filter, so its result may be that of any nearby point of the same surface, plus a sampling
/// error.
class OcclusionReference {
public:
    OcclusionReference(const Scene& scene, const RayCaster& rayCaster, const OccluderSet& occluders);

    /// `hit` is the shape that `pixel` shows.
    [[nodiscard]] Occlusion computeOcclusion(glm::dvec2 pixel, const Hit& hit) const;

private:
    struct LatticePoint {
        std::optional<std::size_t> primitiveIndex;
        Double3 normal{0};
        Occlusion occlusion;
    };

    [[nodiscard]] LatticePoint integrateAtPixel(glm::dvec2 pixel, const Hit& hit, int rayCount) const;

    const RayCaster& rayCaster_;
    const OccluderSet& occluders_;
    double spacing_;  ///< In pixels.
    glm::ivec2 latticeSize_;
    std::vector<LatticePoint> lattice_;  ///< Empty if the scene has no occlusion.
};

}  // namespace skylume::oracle
