#pragma once

#include <bit>
#include <cstdint>
#include <glm/common.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>
#include <limits>
#include <memory_resource>
#include <span>
#include <vector>

#include "skylume/occluder_layout.hlsli"

namespace skylume::runtime {

struct Aabb {
    glm::vec3 lower{std::numeric_limits<float>::max()};
    glm::vec3 upper{std::numeric_limits<float>::lowest()};

    void includeBox(const Aabb& box) {
        lower = glm::min(lower, box.lower);
        upper = glm::max(upper, box.upper);
    }
    [[nodiscard]] glm::vec3 getCenter() const { return 0.5F * lower + 0.5F * upper; }
    [[nodiscard]] double computeHalfArea() const {
        const glm::dvec3 size = glm::max(upper - lower, 0.0F);
        return size.x * size.y + size.y * size.z + size.z * size.x;
    }
};

[[nodiscard]] inline float encodeAddress(std::size_t address) {
    return std::bit_cast<float>(static_cast<std::uint32_t>(address) | SKYLUME_ADDRESS_BIAS);
}

struct BvhPrimitive {
    Aabb bounds;
    std::uint32_t index = 0;
};

/// Builds a BVH by the binned surface area heuristic (SAH; Wald 2007), for the layout of
/// occluder_layout.hlsli. It allocates only in its constructor.
class BvhBuilder {
public:
    BvhBuilder(std::size_t maxPrimitiveCount, std::uint32_t maxLeafSize,
               std::pmr::memory_resource& allocator);

    /// Reorders `primitives`; refitTree must follow. If there are none, the tree is one empty node.
    void buildTree(std::span<BvhPrimitive> primitives);
    /// Computes the nodes' bounds for the primitives of buildTree, in its order. Returns the SAH cost.
    double refitTree(std::span<const BvhPrimitive> primitives);

    [[nodiscard]] std::size_t getTexelCount(std::size_t texelsPerPrimitive) const {
        return computeSubtreeTexelCount(nodes_.front(), texelsPerPrimitive);
    }

    /// Writes the tree from `address`. `writePrimitive(primitive.index, texels)` fills a primitive's texels.
    template <typename WritePrimitive>
    void writeTexels(std::span<const BvhPrimitive> primitives, std::size_t texelsPerPrimitive,
                     std::span<glm::vec4> texels, std::size_t address, WritePrimitive writePrimitive) const {
        for (const Node& node : nodes_) {
            texels[address] = {node.bounds.lower,
                               encodeAddress(address + computeSubtreeTexelCount(node, texelsPerPrimitive))};
            texels[address + 1] = {node.bounds.upper, 0};
            address += SKYLUME_NODE_TEXELS;
            for (const BvhPrimitive& primitive : node.getLeafPrimitives(primitives)) {
                writePrimitive(primitive.index, texels.subspan(address, texelsPerPrimitive));
                address += texelsPerPrimitive;
            }
        }
    }

private:
    /// In depth-first order. The counts are those of its subtree.
    struct Node {
        Aabb bounds;
        std::uint32_t firstPrimitive = 0;
        std::uint32_t primitiveCount = 0;
        std::uint32_t nodeCount = 1;

        [[nodiscard]] std::span<const BvhPrimitive> getLeafPrimitives(
            std::span<const BvhPrimitive> primitives) const {
            return primitives.subspan(firstPrimitive, nodeCount == 1 ? primitiveCount : 0);
        }
    };

    [[nodiscard]] static std::size_t computeSubtreeTexelCount(const Node& node,
                                                              std::size_t texelsPerPrimitive) {
        return std::size_t{node.nodeCount} * SKYLUME_NODE_TEXELS + node.primitiveCount * texelsPerPrimitive;
    }
    void buildSubtree(std::span<BvhPrimitive> primitives, std::uint32_t firstPrimitive, int depth);

    std::uint32_t maxLeafSize_;
    std::pmr::vector<Node> nodes_;
};

}  // namespace skylume::runtime
