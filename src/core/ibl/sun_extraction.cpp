#include <algorithm>
#include <numbers>

#include "core/ibl/sun_extraction.hpp"

namespace skylume {
namespace {

/// Inverse distance weighting (Shepard interpolation) of the border samples, with exponent 2.
glm::vec3 interpolateBorder(const SunMask& mask, glm::vec3 direction) {
    const float epsilon = 0.01F * mask.cone.radius * mask.cone.radius;
    glm::vec4 sum(0);
    for (const SunMask::BorderSample& sample : mask.border) {
        const glm::vec3 offset = sample.direction - direction;
        sum += glm::vec4(sample.radiance, 1) * (1 / (glm::dot(offset, offset) + epsilon));
    }
    return glm::vec3(sum) / sum.w;
}

glm::vec3 inpaintTexel(const SunMask& mask, glm::vec3 direction, glm::vec3 value) {
    const glm::vec3 borderRadiance = interpolateBorder(mask, direction);
    if (!mask.clipped) {
        // Replace darker texels too: they are ringing around the sun from resampling or compression.
        return borderRadiance;
    }
    // Subtracting an orange border from clipped white would give a cyan sun, so scale the texel instead.
    const float maxRadiance = averageRgb(borderRadiance);
    return averageRgb(value) > maxRadiance ? value * (maxRadiance / averageRgb(value)) : value;
}

}  // namespace

std::vector<const RadianceCluster*> findClustersInAnnulus(std::span<const RadianceCluster> clusters,
                                                          const DirectionCone& inner, float width) {
    std::vector<const RadianceCluster*> annulus;
    for (const RadianceCluster& cluster : clusters) {
        const float signedDistance = glm::distance(cluster.meanDirection, inner.center) - inner.radius;
        if (signedDistance >= 0 && signedDistance < width) {
            annulus.push_back(&cluster);
        }
    }
    return annulus;
}

const RadianceCluster* findMedianCluster(std::vector<const RadianceCluster*> clusters) {
    if (clusters.empty()) {
        return nullptr;
    }
    const auto median = clusters.begin() + std::ssize(clusters) / 2;
    std::nth_element(clusters.begin(), median, clusters.end(),
                     [](auto* a, auto* b) { return a->getScalarRadiance() < b->getScalarRadiance(); });
    return *median;
}

SunMask buildSunMask(const DirectionCone& cone, std::span<const RadianceCluster> region, float borderWidth) {
    // A median per sector preserves a horizon that crosses the mask and rejects lens flare streaks.
    constexpr std::size_t sectorCount = 12;
    const glm::vec3 up = std::abs(cone.center.y) < 0.9F ? glm::vec3(0, 1, 0) : glm::vec3(1, 0, 0);
    const glm::vec3 tangent = glm::normalize(glm::cross(up, cone.center));
    const glm::vec3 bitangent = glm::cross(cone.center, tangent);
    std::array<std::vector<const RadianceCluster*>, sectorCount> sectors;
    for (const RadianceCluster* cluster : findClustersInAnnulus(region, cone, borderWidth)) {
        const float angle = std::atan2(glm::dot(cluster->meanDirection, bitangent),
                                       glm::dot(cluster->meanDirection, tangent));
        const float normalizedAngle = 1 + angle / (2 * std::numbers::pi_v<float>);
        sectors[static_cast<std::size_t>(normalizedAngle * sectorCount) % sectorCount].push_back(cluster);
    }
    SunMask mask{cone};
    for (const std::vector<const RadianceCluster*>& sector : sectors) {
        if (const RadianceCluster* median = findMedianCluster(sector)) {
            glm::vec3 directionSum(0);
            for (const RadianceCluster* cluster : sector) {
                directionSum += cluster->meanDirection;
            }
            mask.border.push_back({glm::normalize(directionSum), median->getRadiance()});
        }
    }
    return mask;
}

RemovedFlux inpaintSunMask(const SunMask& mask, const SphericalImageView& view, Image* inpainted) {
    constexpr std::uint32_t tileSize = 32;
    RemovedFlux removed;
    std::array<Rgba, tileSize> storage;
    for (const TexelRect& rect : view.findTilesNear(mask.cone, tileSize)) {
        const std::span texels = std::span(storage).first(rect.width);
        for (std::uint32_t y = rect.y; y < rect.y + rect.height; ++y) {
            view.image->read(rect.x, y, texels);
            const float rowWeight = view.getRowWeight(y);
            for (std::uint32_t x = 0; x < rect.width; ++x) {
                const TexelFrame frame = view.computeFrame(glm::vec2(rect.x + x, y) + 0.5F);
                if (glm::distance(frame.direction, mask.cone.center) >= mask.cone.radius) {
                    continue;
                }
                const glm::vec3 original = toGlm(texels[x]);
                const glm::vec3 replacement = inpaintTexel(mask, frame.direction, original);
                const glm::vec3 flux = (original - replacement) * (frame.weight * rowWeight);
                removed.flux += flux;
                removed.direction += averageRgb(flux) * frame.direction;
                if (inpainted != nullptr) {
                    inpainted->setPixel(rect.x + x, y, toRgba(replacement, texels[x].a));
                }
            }
        }
    }
    return removed;
}

}  // namespace skylume
