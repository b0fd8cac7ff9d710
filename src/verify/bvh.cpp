#include "verify/bvh.hpp"

namespace skylume::oracle {

Bvh::Bvh(std::span<const Aabb> items) {
    std::vector<Node> leaves;
    leaves.reserve(items.size());
    for (const Aabb& bounds : items) {
        leaves.push_back({bounds, 1, static_cast<std::uint32_t>(leaves.size())});
    }
    if (!leaves.empty()) {
        nodes_.reserve(2 * leaves.size());
        buildSubtree(leaves);
    }
}

void Bvh::buildSubtree(std::span<Node> leaves) {
    Node node = leaves[0];
    Aabb lowerCornerBounds{node.bounds.lower, node.bounds.lower};
    for (const Node& leaf : leaves) {
        node.bounds = {glm::min(node.bounds.lower, leaf.bounds.lower),
                       glm::max(node.bounds.upper, leaf.bounds.upper)};
        lowerCornerBounds = {glm::min(lowerCornerBounds.lower, leaf.bounds.lower),
                             glm::max(lowerCornerBounds.upper, leaf.bounds.lower)};
    }
    node.subtreeSize = static_cast<std::uint32_t>(2 * leaves.size() - 1);
    nodes_.push_back(node);
    if (leaves.size() == 1) {
        return;
    }
    const Double3 extent = lowerCornerBounds.upper - lowerCornerBounds.lower;
    const int axis = extent.x == getMaxComponent(extent) ? 0 : (extent.y == getMaxComponent(extent) ? 1 : 2);
    const std::size_t medianIndex = leaves.size() / 2;
    std::ranges::nth_element(leaves, leaves.begin() + static_cast<std::ptrdiff_t>(medianIndex), {},
                             [axis](const Node& leaf) { return leaf.bounds.lower[axis]; });
    buildSubtree(leaves.first(medianIndex));
    buildSubtree(leaves.subspan(medianIndex));
}

}  // namespace skylume::oracle
