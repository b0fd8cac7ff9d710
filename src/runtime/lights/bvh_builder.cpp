#include "runtime/lights/bvh_builder.hpp"

#include <algorithm>
#include <array>

namespace skylume::runtime {
namespace {

constexpr std::size_t sahBinCount = 16;
/// Deeper nodes are split in half, which bounds the recursion.
constexpr int maxSahDepth = 48;

/// The partition functions return the size of the first part.
template <typename Predicate>
std::size_t partitionPrimitives(std::span<BvhPrimitive> primitives, Predicate isInFirstPart) {
    return primitives.size() - std::ranges::partition(primitives, isInFirstPart).size();
}

std::size_t partitionBySah(std::span<BvhPrimitive> primitives, const Aabb& centerBounds) {
    const glm::vec3 size = centerBounds.upper - centerBounds.lower;
    const int lastAxis = size.y > size.z ? 1 : 2;
    const int axis = size.x > size[lastAxis] ? 0 : lastAxis;
    if (!(size[axis] > 1e-30F)) {
        return 0;
    }
    const auto computeBin = [&, scale = (sahBinCount - 0.01F) / size[axis]](const BvhPrimitive& primitive) {
        return static_cast<std::size_t>((primitive.bounds.getCenter()[axis] - centerBounds.lower[axis]) *
                                        scale);
    };
    std::array<Aabb, sahBinCount> binBounds;
    std::array<std::size_t, sahBinCount> binCounts{};
    for (const BvhPrimitive& primitive : primitives) {
        const std::size_t bin = computeBin(primitive);
        binBounds[bin].includeBox(primitive.bounds);
        ++binCounts[bin];
    }

    // costs[i] is for a split after bin i.
    std::array<double, sahBinCount - 1> costs{};
    Aabb firstBounds;
    Aabb secondBounds;
    std::size_t firstCount = 0;
    std::size_t secondCount = 0;
    for (std::size_t bin = 0; bin < costs.size(); ++bin) {
        const std::size_t mirroredBin = costs.size() - bin;
        firstBounds.includeBox(binBounds[bin]);
        secondBounds.includeBox(binBounds[mirroredBin]);
        firstCount += binCounts[bin];
        secondCount += binCounts[mirroredBin];
        costs[bin] += firstBounds.computeHalfArea() * static_cast<double>(firstCount);
        costs[mirroredBin - 1] += secondBounds.computeHalfArea() * static_cast<double>(secondCount);
    }
    const auto lastBin = static_cast<std::size_t>(std::ranges::min_element(costs) - costs.begin());
    return partitionPrimitives(
        primitives, [&](const BvhPrimitive& primitive) { return computeBin(primitive) <= lastBin; });
}

std::size_t partitionNode(std::span<BvhPrimitive> primitives) {
    Aabb bounds;
    Aabb centerBounds;
    double minArea = std::numeric_limits<double>::max();
    double maxArea = 0;
    for (const BvhPrimitive& primitive : primitives) {
        bounds.includeBox(primitive.bounds);
        centerBounds.includeBox({primitive.bounds.getCenter(), primitive.bounds.getCenter()});
        minArea = std::min(minArea, primitive.bounds.computeHalfArea());
        maxArea = std::max(maxArea, primitive.bounds.computeHalfArea());
    }
    // Binning by centers would leave a floor among small objects, where it enlarges a node at every depth.
    const double largeArea = 0.5 * bounds.computeHalfArea();
    if (maxArea > largeArea && minArea < 0.25 * largeArea) {
        return partitionPrimitives(primitives, [&](const BvhPrimitive& primitive) {
            return primitive.bounds.computeHalfArea() > largeArea;
        });
    }
    return partitionBySah(primitives, centerBounds);
}

}  // namespace

BvhBuilder::BvhBuilder(std::size_t maxPrimitiveCount, std::uint32_t maxLeafSize,
                       std::pmr::memory_resource& allocator)
    : maxLeafSize_(maxLeafSize), nodes_(&allocator) {
    nodes_.reserve(2 * maxPrimitiveCount + 1);
}

void BvhBuilder::buildSubtree(std::span<BvhPrimitive> primitives, std::uint32_t firstPrimitive, int depth) {
    const std::size_t nodeIndex = nodes_.size();
    nodes_.push_back(
        {.firstPrimitive = firstPrimitive, .primitiveCount = static_cast<std::uint32_t>(primitives.size())});
    if (primitives.size() <= maxLeafSize_) {
        return;
    }
    std::size_t firstCount = depth < maxSahDepth && primitives.size() > 2 ? partitionNode(primitives) : 0;
    if (firstCount == 0 || firstCount == primitives.size()) {
        firstCount = primitives.size() / 2;
    }
    buildSubtree(primitives.first(firstCount), firstPrimitive, depth + 1);
    buildSubtree(primitives.subspan(firstCount), firstPrimitive + static_cast<std::uint32_t>(firstCount),
                 depth + 1);
    nodes_[nodeIndex].nodeCount = static_cast<std::uint32_t>(nodes_.size() - nodeIndex);
}

void BvhBuilder::buildTree(std::span<BvhPrimitive> primitives) {
    nodes_.clear();
    buildSubtree(primitives, 0, 0);
}

double BvhBuilder::refitTree(std::span<const BvhPrimitive> primitives) {
    double cost = 0;
    for (std::size_t index = nodes_.size(); index-- > 0;) {
        Aabb bounds;
        for (const BvhPrimitive& primitive : nodes_[index].getLeafPrimitives(primitives)) {
            bounds.includeBox(primitive.bounds);
        }
        if (nodes_[index].nodeCount > 1) {
            bounds = nodes_[index + 1].bounds;
            bounds.includeBox(nodes_[index + 1 + nodes_[index + 1].nodeCount].bounds);
        }
        nodes_[index].bounds = bounds;
        cost += bounds.computeHalfArea();
    }
    return cost;
}

}  // namespace skylume::runtime
