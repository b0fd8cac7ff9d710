#pragma once

#include <optional>
#include <span>
#include <vector>

#include "base/rotation.hpp"
#include "core/ibl/radiance_cluster.hpp"

// Sun extraction: detects the sun in an environment map and replaces it with a directional light of equal
// flux.
namespace skylume {

/// The cone that covers the sun and its glare, and samples of the sky on its border for inpainting.
struct SunMask {
    struct BorderSample {
        glm::vec3 direction, radiance;
    };

    DirectionCone cone;
    std::vector<BorderSample> border;
    bool clipped = false;  ///< The sky is clipped at 1, so it lacks most of the sun's energy.
};

struct DetectedSun {
    SunLight light;  ///< Has exactly the flux that inpainting `mask` removes.
    SunMask mask;
};

/// `coarseClusters` is RadianceTree::coarseClusters of `sky`.
[[nodiscard]] std::optional<DetectedSun> findSun(const SphericalImageViews& sky,
                                                 std::span<const RadianceCluster> coarseClusters);

/// Inpaints the sun that `bake` detects under `rotation`, if any.
void removeSun(Cubemap& sky, SkyRotation rotation);
void removeSun(Image& panorama, SkyRotation rotation);

/// `region` must extend `borderWidth` beyond `cone`.
[[nodiscard]] SunMask buildSunMask(const DirectionCone& cone, std::span<const RadianceCluster> region,
                                   float borderWidth);

/// The flux that inpainting removes from one image, and the flux-weighted sum of its directions.
struct RemovedFlux {
    glm::dvec3 flux{}, direction{};
};

/// Writes the new texels to `inpainted`, which is `view.image` or a copy of it. If it is null, only measures.
RemovedFlux inpaintSunMask(const SunMask& mask, const SphericalImageView& view, Image* inpainted);

/// Returns the cluster of median radiance, or null if `clusters` is empty.
[[nodiscard]] const RadianceCluster* findMedianCluster(std::vector<const RadianceCluster*> clusters);

[[nodiscard]] std::vector<const RadianceCluster*> findClustersInAnnulus(
    std::span<const RadianceCluster> clusters, const DirectionCone& inner, float width);

}  // namespace skylume
