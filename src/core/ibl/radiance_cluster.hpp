#pragma once

#include <array>
#include <span>
#include <vector>

#include "core/ibl/spherical_image_view.hpp"

namespace skylume {

/// A symmetric 3x3 matrix.
struct DirectionCovariance {
    glm::vec3 diagonal{};     ///< xx, yy and zz.
    glm::vec3 offDiagonal{};  ///< xy, yz and zx.

    /// Adds `weight` times the symmetric part of a b^T.
    void addOuterProduct(float weight, glm::vec3 a, glm::vec3 b) {
        diagonal += weight * a * b;
        offDiagonal += 0.5F * weight * (a * glm::vec3(b.y, b.z, b.x) + b * glm::vec3(a.y, a.z, a.x));
    }
    [[nodiscard]] float getTrace() const { return diagonal.x + diagonal.y + diagonal.z; }
};

[[nodiscard]] inline float averageRgb(glm::vec3 color) {
    return (color.r + color.g + color.b) * (1.0F / 3);
}

/// The flux of a region of the sky, and the first two moments of its directions, weighted by
/// averageRgb(flux).
struct RadianceCluster {
    glm::vec3 flux{};  ///< Radiance times solid angle.
    float solidAngle = 0;
    glm::vec3 meanDirection{};  ///< The mean of unit vectors, so slightly shorter than 1.
    float radius = 0;           ///< Bounds the distance from `meanDirection` to any flux.
    DirectionCovariance covariance;
    /// Per color channel: its flux times the offset from `meanDirection` to that channel's own mean
    /// direction.
    std::array<glm::vec3, 3> channelCentroidOffset{};

    [[nodiscard]] glm::vec3 getRadiance() const { return flux / solidAngle; }
    [[nodiscard]] float getScalarRadiance() const { return averageRgb(getRadiance()); }
};

/// Combines `children`, which must not be empty, by the law of total covariance.
[[nodiscard]] RadianceCluster mergeClusters(std::span<const RadianceCluster* const> children);

/// Returns one cluster for each `blockSize` columns of `rect`, whose height must not exceed `blockSize`.
[[nodiscard]] std::vector<RadianceCluster> computeClusters(const SphericalImageView& view,
                                                           const TexelRect& rect, std::uint32_t blockSize);

/// Per column: the sums of weighted radiance times 1, y and y^2.
struct ColumnMoments {
    std::span<Rgba> sum, sumY, sumYY;
};

/// `row` and the spans of `moments` must have the same length, a multiple of `columnPadding`. Negative
/// radiance is clamped to 0.
void accumulateColumnMoments(std::span<const Rgba> row, float weight, float y, const ColumnMoments& moments);

inline constexpr std::size_t columnPadding = 4;

}  // namespace skylume
