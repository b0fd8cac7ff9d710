// Sun detection: classifies the brightest blob of a sky by the empirical thresholds listed in docs/bake.md.
#include "core/ibl/sun_extraction.hpp"

#include <algorithm>
#include <numbers>

namespace skylume {
namespace {

constexpr float radiansPerDegree = std::numbers::pi_v<float> / 180;
constexpr float sphereSolidAngle = 4 * std::numbers::pi_v<float>;

float sumFlux(std::span<const RadianceCluster> clusters) {
    double flux = 0;
    for (const RadianceCluster& cluster : clusters) {
        flux += averageRgb(cluster.flux);
    }
    return static_cast<float>(flux);
}

/// Returns the angular radius in radians, in the small-angle approximation.
float getDiscRadius(float solidAngle) {
    return std::sqrt(solidAngle / std::numbers::pi_v<float>);
}

/// The clusters inside a cone. Each is 1/40 of the cone's radius wide, and at least one texel.
struct ClusterRegion {
    std::vector<RadianceCluster> clusters;
    float clusterAngle = 0;
};

ClusterRegion sampleRegion(const SphericalImageViews& sky, const DirectionCone& cone) {
    const float texelAngle = sky.front().getTexelAngle();
    const std::uint32_t blockSize = std::max(static_cast<std::uint32_t>(cone.radius / 40 / texelAngle), 1U);
    ClusterRegion region{.clusterAngle = static_cast<float>(blockSize) * texelAngle};
    for (const SphericalImageView& view : sky) {
        for (const TexelRect& rect : view.findTilesNear(cone, 16 * blockSize)) {
            for (std::uint32_t y = 0; y < rect.height; y += blockSize) {
                const TexelRect row{rect.x, rect.y + y, rect.width, std::min(blockSize, rect.height - y)};
                for (const RadianceCluster& cluster : computeClusters(view, row, blockSize)) {
                    if (glm::distance(cluster.meanDirection, cone.center) < cone.radius) {
                        region.clusters.push_back(cluster);
                    }
                }
            }
        }
    }
    return region;
}

/// The clusters whose radiance is at least a given fraction of the peak.
struct BrightBlob {
    float peakRadiance = 0;
    std::vector<const RadianceCluster*> clusters;
    float solidAngle = 0;
    float flux = 0;
    glm::vec3 center{};

    /// Returns the fraction of the blob inside a disc of equal area: 1 for a disc and 0.91 for a square.
    [[nodiscard]] float computeCircularity() const {
        const float radius = getDiscRadius(solidAngle);
        float insideSolidAngle = 0;
        for (const RadianceCluster* cluster : clusters) {
            const float signedDistance = glm::distance(cluster->meanDirection, center) - radius;
            insideSolidAngle +=
                signedDistance < 0.25F * std::sqrt(cluster->solidAngle) ? cluster->solidAngle : 0;
        }
        return insideSolidAngle / solidAngle;
    }
};

BrightBlob thresholdClusters(std::span<const RadianceCluster> clusters, float peakFraction) {
    BrightBlob blob;
    for (const RadianceCluster& cluster : clusters) {
        blob.peakRadiance = std::max(blob.peakRadiance, cluster.getScalarRadiance());
    }
    for (const RadianceCluster& cluster : clusters) {
        if (cluster.getScalarRadiance() >= peakFraction * blob.peakRadiance) {
            blob.clusters.push_back(&cluster);
            blob.solidAngle += cluster.solidAngle;
            blob.flux += averageRgb(cluster.flux);
            blob.center += averageRgb(cluster.flux) * cluster.meanDirection;
        }
    }
    blob.center = glm::normalize(blob.center / blob.flux);
    return blob;
}

/// Returns the cone around the largest group of clusters in `blob`. A clipped sky may have several at its
/// peak.
DirectionCone findDensestCone(const BrightBlob& blob) {
    const float searchRadius = std::max(1.5F * getDiscRadius(blob.solidAngle), 3 * radiansPerDegree);
    DirectionCone best{};
    for (std::size_t i = 0; i < blob.clusters.size(); i += blob.clusters.size() / 64 + 1) {
        glm::vec3 center(0);
        float solidAngle = 0;
        for (const RadianceCluster* other : blob.clusters) {
            if (glm::distance(other->meanDirection, blob.clusters[i]->meanDirection) < searchRadius) {
                center += other->solidAngle * other->meanDirection;
                solidAngle += other->solidAngle;
            }
        }
        if (getDiscRadius(solidAngle) > best.radius) {
            best = {glm::normalize(center), getDiscRadius(solidAngle)};
        }
    }
    return best;
}

float getBorderWidth(float radius, const ClusterRegion& region) {
    return std::max(0.25F * radius, 2 * region.clusterAngle);
}

float getBorderRadiance(const DirectionCone& cone, const ClusterRegion& region) {
    const RadianceCluster* median =
        findMedianCluster(findClustersInAnnulus(region.clusters, cone, getBorderWidth(cone.radius, region)));
    return median != nullptr ? median->getScalarRadiance() : 0;
}

/// Expands `cone` until a step adds less than 1% to the flux in excess of the border's radiance.
DirectionCone expandOverGlare(DirectionCone cone, const ClusterRegion& region) {
    const auto computeExcessFlux = [&](const DirectionCone& candidate) {
        const float borderRadiance = getBorderRadiance(candidate, region);
        float sum = 0;
        for (const RadianceCluster* cluster :
             findClustersInAnnulus(region.clusters, {candidate.center, 0}, candidate.radius)) {
            sum += std::max(cluster->getScalarRadiance() - borderRadiance, 0.0F) * cluster->solidAngle;
        }
        return sum;
    };
    for (float currentFlux = computeExcessFlux(cone); cone.radius < 4 * radiansPerDegree;) {
        const DirectionCone expanded{cone.center, 1.3F * cone.radius};
        const float expandedFlux = computeExcessFlux(expanded);
        if (expandedFlux < 1.01F * currentFlux) {
            break;
        }
        cone = expanded;
        currentFlux = expandedFlux;
    }
    return cone;
}

/// Sums the flux of the clusters above the horizon and over 6 degrees from `sun` whose radiance exceeds
/// `minRadiance`. Clusters below the horizon are assumed to be reflections of the sun.
float sumCompetingFlux(std::span<const RadianceCluster> coarseClusters, const DirectionCone& sun,
                       float minRadiance) {
    float flux = 0;
    for (const RadianceCluster& cluster : coarseClusters) {
        if (cluster.getScalarRadiance() > minRadiance && cluster.meanDirection.y > -0.02F &&
            glm::distance(cluster.meanDirection, sun.center) > sun.radius + 6 * radiansPerDegree) {
            flux += averageRgb(cluster.flux);
        }
    }
    return flux;
}

/// Converts the flux that inpainting `mask` removes to a directional light. A white Lambertian surface that
/// faces flux F has radiance F / pi, which is SunLight's unit.
std::optional<DetectedSun> measureSun(const SphericalImageViews& sky, SunMask mask) {
    DetectedSun sun{.mask = std::move(mask)};
    if (sun.mask.border.empty()) {
        return std::nullopt;
    }
    RemovedFlux total;
    for (const SphericalImageView& view : sky) {
        const RemovedFlux removed = inpaintSunMask(sun.mask, view, nullptr);
        total.flux += removed.flux;
        total.direction += removed.direction;
    }
    const double maxChannel = std::max({total.flux.r, total.flux.g, total.flux.b});
    if (maxChannel <= 0) {
        return std::nullopt;
    }
    sun.light = {.direction = toVec3(glm::normalize(total.direction)),
                 .color = toRgb(glm::max(total.flux, 0.0) / maxChannel),
                 .intensity = static_cast<float>(maxChannel / std::numbers::pi)};
    return sun;
}

/// In a sky that is clipped at 1, the sun is a white disc that can be identified only by its shape.
std::optional<DetectedSun> detectClippedSun(const SphericalImageViews& sky,
                                            std::span<const RadianceCluster> coarseClusters,
                                            const DirectionCone& seed) {
    const float texelAngle = sky.front().getTexelAngle();
    const ClusterRegion region =
        sampleRegion(sky, {seed.center, 3.2F * seed.radius + 3 * radiansPerDegree + 5 * texelAngle});
    const BrightBlob disc = thresholdClusters(region.clusters, 0.9F);
    const float radius = getDiscRadius(disc.solidAngle);
    const DirectionCone cone{disc.center, 2 * radius + region.clusterAngle};
    const float haloRatio =
        getBorderRadiance({disc.center, radius + region.clusterAngle}, region) / disc.peakRadiance;
    const bool isRound = disc.computeCircularity() > (haloRatio > 0.6F ? 0.8F : 0.96F);
    const bool hasContrast = getBorderRadiance(cone, region) < 0.8F * disc.peakRadiance;
    // A day sky may have white clouds beside a circular disc. At night, other lights suggest a street light.
    const float nightThreshold = 10 * sumFlux(coarseClusters) / sphereSolidAngle;
    const float dayThreshold = 0.9F * disc.peakRadiance;
    const float competingFlux =
        sumCompetingFlux(coarseClusters, cone, std::min(nightThreshold, dayThreshold));
    const bool isDominant =
        competingFlux / disc.flux <
        (nightThreshold > dayThreshold && disc.computeCircularity() > 0.96F ? 1.5F : 0.5F);
    // An 8-bit sky may have been darkened after it was clipped. In an HDR format, a lower peak is only a
    // glow.
    const float minPeakRadiance = isHighDynamicRange(sky.front().image->format()) ? 0.98F : 0.7F;
    const bool isClipped = disc.peakRadiance >= minPeakRadiance && disc.peakRadiance < 1.01F;
    if (!isClipped || disc.center.y < 0 || !isRound || !hasContrast || !isDominant) {
        return std::nullopt;
    }
    SunMask mask = buildSunMask(cone, region.clusters, getBorderWidth(cone.radius, region));
    mask.clipped = true;
    std::optional<DetectedSun> sun = measureSun(sky, std::move(mask));
    if (sun) {
        // Clouds bias the centroid of the glare but not that of the disc.
        sun->light.direction = toVec3(disc.center);
        sun->light.angularDiameter = 2 * radius / radiansPerDegree;
    }
    return sun;
}

std::optional<DetectedSun> detectHdrSun(const SphericalImageViews& sky,
                                        std::span<const RadianceCluster> coarseClusters,
                                        const DirectionCone& seed) {
    const float texelAngle = sky.front().getTexelAngle();
    const ClusterRegion region =
        sampleRegion(sky, {seed.center, 2 * seed.radius + 7 * radiansPerDegree + 5 * texelAngle});
    const BrightBlob coarseBlob = thresholdClusters(region.clusters, 0.1F);
    const float searchRadius = 2 * getDiscRadius(coarseBlob.solidAngle) + 3 * region.clusterAngle;
    const ClusterRegion fineRegion = sampleRegion(sky, {coarseBlob.center, searchRadius});
    const BrightBlob disc = thresholdClusters(fineRegion.clusters, 0.1F);
    if (disc.clusters.empty()) {
        return std::nullopt;
    }
    // flux / peakRadiance weights edge texels by coverage, which is exact for a disc of uniform radiance.
    const float diameter = 2 * getDiscRadius(disc.flux / disc.peakRadiance);
    const float blobRadius = getDiscRadius(disc.solidAngle);
    const DirectionCone cone = expandOverGlare(
        {disc.center, std::max(1.3F * blobRadius + 2 * region.clusterAngle, 1.5F * radiansPerDegree)},
        region);
    std::optional<DetectedSun> sun =
        measureSun(sky, buildSunMask(cone, region.clusters, getBorderWidth(cone.radius, region)));
    if (!sun) {
        return std::nullopt;
    }
    sun->light.angularDiameter = diameter / radiansPerDegree;

    const float skyFlux = sumFlux(coarseClusters);
    const float flux = std::numbers::pi_v<float> * sun->light.intensity * averageRgb(toGlm(sun->light.color));
    const float meanSkyRadiance = std::max(skyFlux - flux, 0.0F) / sphereSolidAngle;
    const bool isSmall = diameter < 2 * radiansPerDegree + 2 * texelAngle ||
                         (diameter < 12 * radiansPerDegree && disc.computeCircularity() > 0.96F);
    const bool isBright = disc.peakRadiance > 50 * meanSkyRadiance && flux > 0.01F * skyFlux;
    const bool isDominant = sumCompetingFlux(coarseClusters, cone, 30 * meanSkyRadiance) < 0.25F * flux;
    const bool isAboveHorizon = disc.center.y > -0.05F || flux > 0.25F * skyFlux;
    return isSmall && isBright && isDominant && isAboveHorizon ? sun : std::nullopt;
}

}  // namespace

std::optional<DetectedSun> findSun(const SphericalImageViews& sky,
                                   std::span<const RadianceCluster> coarseClusters) {
    const BrightBlob brightest = thresholdClusters(coarseClusters, 0.95F);
    if (brightest.peakRadiance <= 0 || brightest.solidAngle > 0.03F * sphereSolidAngle) {
        return std::nullopt;
    }
    const DirectionCone seed = findDensestCone(brightest);
    if (brightest.peakRadiance < 1.01F) {
        if (std::optional<DetectedSun> sun = detectClippedSun(sky, coarseClusters, seed)) {
            return sun;
        }
    }
    return detectHdrSun(sky, coarseClusters, seed);
}

}  // namespace skylume
