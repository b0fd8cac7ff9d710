#pragma once

#include <array>
#include <vector>

#include "core/ibl/radiance_cluster.hpp"

namespace skylume {

/// Four sibling clusters in structure-of-arrays layout, so that one SIMD vector tests all of them. An unused
/// slot has zero flux.
struct alignas(16) ClusterQuad {
    /// Offsets into `values` of each attribute's four slots. `variance` is the trace of the covariance. For a
    /// unit normal N, the variance of N.L over the cluster is
    ///     zz + xx N.x^2 + yy N.y^2 + xy N.x N.y + yz N.y N.z + zx N.z N.x.
    static constexpr int meanX = 0, meanY = 4, meanZ = 8, variance = 12;
    static constexpr int xx = 16, yy = 20, zz = 24, xy = 28, yz = 32, zx = 36;
    static constexpr int red = 40, green = 44, blue = 48, radius = 52;
    static constexpr int redCentroidOffset = 56;  ///< Green and blue follow.
    static constexpr int valueCount = 68;

    std::array<float, valueCount> values;
    std::array<ClusterQuad*, 4> children;
    unsigned childMask;  ///< Bit i is set if slot i has children.

    /// `slot` is the row-major index in the 2x2 block.
    void setCluster(std::size_t slot, const RadianceCluster& cluster);
    void setChildren(std::size_t slot, ClusterQuad* quad) {
        children[slot] = quad;
        childMask |= 1U << slot;
    }
    [[nodiscard]] glm::vec3 getVec3(int firstOffset, std::size_t slot) const {
        return {values[firstOffset + slot], values[firstOffset + 4 + slot], values[firstOffset + 8 + slot]};
    }
};

/// A quadtree of radiance clusters for each image of a sky.
struct RadianceTree {
    std::vector<const ClusterQuad*> roots;
    /// The tree level whose clusters are 1 to 2 degrees wide; it covers the sphere.
    std::vector<RadianceCluster> coarseClusters;
    glm::vec3 flux{};
    std::vector<std::vector<ClusterQuad>> storage;
};

/// Builds a tree whose leaves resolve lobes of `lobeWidth` radians or wider. Throws Error if `sky` contains
/// NaN or infinity.
[[nodiscard]] RadianceTree buildRadianceTree(const SphericalImageViews& sky, float lobeWidth);

}  // namespace skylume
