#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "verify/double_math.hpp"

namespace skylume::oracle {

struct Aabb {
    Double3 lower, upper;
};

/// Bounding volume hierarchy with median splits. It deliberately differs from the renderer's light grid, so
/// that the two cannot share a culling bug.
class Bvh {
public:
    explicit Bvh(std::span<const Aabb> items = {});

    /// Calls `visit(index)` for each item whose bounds satisfy `overlaps`. If `overlaps` is true for a box,
    /// it must be true for every enclosing box.
    void traverse(auto overlaps, auto visit) const {
        for (std::size_t nodeIndex = 0; nodeIndex < nodes_.size();) {
            const Node& node = nodes_[nodeIndex];
            const bool isOverlapping = overlaps(node.bounds);
            if (isOverlapping && node.subtreeSize == 1) {
                visit(node.itemIndex);
            }
            nodeIndex += isOverlapping ? 1 : node.subtreeSize;
        }
    }

private:
    /// Stored in depth-first order, so advancing by `subtreeSize` skips the subtree.
    struct Node {
        Aabb bounds;
        std::uint32_t subtreeSize = 1;
        std::uint32_t itemIndex = 0;
    };

    void buildSubtree(std::span<Node> leaves);

    std::vector<Node> nodes_;
};

}  // namespace skylume::oracle
