#include "core/ibl/radiance_tree.hpp"

#include <algorithm>
#include <deque>
#include <mutex>

#include "base/fail.hpp"
#include "base/parallel.hpp"

namespace skylume {
namespace {

/// Maximum angular size of RadianceTree::coarseClusters, in radians.
constexpr float coarseClusterAngle = 0.035F;

/// In radians. Uniformly smaller leaves would need gigabytes; splitLeaf refines locally instead.
constexpr float minLeafAngle = 0.004F;

/// Leaf splits per sky after which isTooCoarse relaxes its color criterion.
constexpr std::size_t splitBudget = 60000;

/// One row of clusters of one level. `quads[i]` holds the children of `clusters[i]`; `quads` is null for
/// leaves.
struct ClusterRow {
    std::vector<RadianceCluster> clusters;
    ClusterQuad* quads = nullptr;
};

/// Builds each row from its two child rows, depth first, so that only a few rows of clusters are in memory.
class QuadtreeBuilder {
public:
    QuadtreeBuilder(const SphericalImageView& view, float lobeWidth) : view_(view), lobeWidth_(lobeWidth) {
        const float leafAngle = std::clamp(0.4F * lobeWidth, minLeafAngle, coarseClusterAngle);
        const float texelAngle = view.getTexelAngle();
        leafSize_ = std::max(static_cast<std::uint32_t>(leafAngle / texelAngle), 1U);
        while (static_cast<float>(2 * leafSize_ << coarseLevel_) * texelAngle <= coarseClusterAngle) {
            ++coarseLevel_;
        }
        coarseRows_.resize((view.image->height() - 1) / (leafSize_ << coarseLevel_) + 1);
    }

    void buildLevels(std::vector<RadianceCluster>& coarseClusters) {
        while ((leafSize_ << rootLevel_) < std::max(view_.image->width(), view_.image->height())) {
            ++rootLevel_;
        }
        root_ = buildRow(rootLevel_, 0).quads;
        for (const std::vector<RadianceCluster>& clusters : coarseRows_) {
            coarseClusters.insert(coarseClusters.end(), clusters.begin(), clusters.end());
        }
    }

    /// `tree.flux` must already be the flux of the whole sky.
    void refineAndAppend(RadianceTree& tree) {
        skyFlux_ = averageRgb(tree.flux);
        refineLeaves(*root_, {0, 0}, rootLevel_ - 1, tree.flux);
        tree.roots.push_back(root_);
        std::ranges::move(storage_, std::back_inserter(tree.storage));
    }

private:
    ClusterRow buildRow(std::uint32_t level, std::uint32_t rowIndex) {
        const Image& image = *view_.image;
        const std::uint32_t y = rowIndex * leafSize_ << level;
        if (y >= image.height()) {
            return {};
        }
        ClusterRow result;
        if (level == 0) {
            const TexelRect rect{0, y, image.width(), std::min(leafSize_, image.height() - y)};
            result.clusters = computeClusters(view_, rect, leafSize_);
        } else {
            std::array<ClusterRow, 2> childRows;
            parallelFor(2, level > 1 ? 1 : 2, [&](std::size_t begin, std::size_t end) {
                for (std::size_t i = begin; i < end; ++i) {
                    childRows[i] = buildRow(level - 1, 2 * rowIndex + static_cast<std::uint32_t>(i));
                }
            });
            result = mergeRows(childRows);
        }
        if (level == coarseLevel_) {
            coarseRows_[rowIndex] = result.clusters;
        }
        return result;
    }

    ClusterRow mergeRows(const std::array<ClusterRow, 2>& childRows) {
        std::vector<ClusterQuad> quads((childRows[0].clusters.size() + 1) / 2);
        ClusterRow result{.quads = quads.data()};
        result.clusters.reserve(quads.size());
        for (std::size_t i = 0; i < quads.size(); ++i) {
            std::array<const RadianceCluster*, 4> children{};
            std::size_t childCount = 0;
            for (std::size_t slot = 0; slot < 4; ++slot) {
                const ClusterRow& source = childRows[slot / 2];
                if (const std::size_t x = 2 * i + slot % 2; x < source.clusters.size()) {
                    quads[i].setCluster(slot, source.clusters[x]);
                    children[childCount++] = &source.clusters[x];
                    if (source.quads != nullptr) {
                        quads[i].setChildren(slot, &source.quads[x]);
                    }
                }
            }
            result.clusters.push_back(mergeClusters(std::span(children).first(childCount)));
        }
        const std::lock_guard lock(mutex_);
        storage_.push_back(std::move(quads));
        return result;
    }

    /// `neighborhoodFlux` is the flux of the 4x4 block of leaves that contains a leaf.
    void refineLeaves(ClusterQuad& quad, glm::uvec2 origin, std::uint32_t level, glm::vec3 neighborhoodFlux) {
        const std::uint32_t clusterSize = leafSize_ << level;
        if (level == 1) {
            neighborhoodFlux = quad.getVec3(ClusterQuad::red, 0) + quad.getVec3(ClusterQuad::red, 1) +
                               quad.getVec3(ClusterQuad::red, 2) + quad.getVec3(ClusterQuad::red, 3);
        }
        for (std::uint32_t slot = 0; slot < 4; ++slot) {
            const glm::uvec2 childOrigin = origin + clusterSize * glm::uvec2(slot % 2, slot / 2);
            if (quad.children[slot] != nullptr) {
                refineLeaves(*quad.children[slot], childOrigin, level - 1, neighborhoodFlux);
            } else if (isTooCoarse(quad, slot, neighborhoodFlux)) {
                const Image& image = *view_.image;
                splitLeaf(quad, slot,
                          {childOrigin.x, childOrigin.y, std::min(clusterSize, image.width() - childOrigin.x),
                           std::min(clusterSize, image.height() - childOrigin.y)},
                          neighborhoodFlux);
            }
        }
    }

    /// Whether a leaf must be split. Merging two lights into one leaf causes an error in the narrowest lobe,
    /// and merging a sun's texels causes one at its terminator. The weights and tolerances are empirical.
    [[nodiscard]] bool isTooCoarse(const ClusterQuad& quad, std::size_t slot,
                                   glm::vec3 neighborhoodFlux) const {
        const glm::vec3 flux = quad.getVec3(ClusterQuad::red, slot);
        const float variance = quad.values[ClusterQuad::variance + slot];
        const float thirdMomentBound =
            variance * quad.values[ClusterQuad::radius + slot] / (lobeWidth_ * lobeWidth_);
        // Centroid offsets along an edge between two colors are correlated, so they get a high weight.
        // Exceeding splitBudget indicates chroma noise instead, whose errors cancel.
        const float centroidOffsetWeight =
            splitCount_ < (view_.face ? splitBudget / 6 : splitBudget) ? 12 : 1;
        const glm::vec3 error = (2 * thirdMomentBound * flux +
                                 centroidOffsetWeight * quad.getVec3(ClusterQuad::redCentroidOffset, slot)) /
                                lobeWidth_;
        const glm::vec3 tolerance = 0.003F * (neighborhoodFlux + 0.01F * skyFlux_ * lobeWidth_ * lobeWidth_);
        return error.r > tolerance.r || error.g > tolerance.g || error.b > tolerance.b ||
               averageRgb(flux) * std::sqrt(variance) > 5e-5F * skyFlux_;
    }

    void splitLeaf(ClusterQuad& parent, std::size_t slot, const TexelRect& rect, glm::vec3 neighborhoodFlux) {
        const std::uint32_t childSize = (std::max(rect.width, rect.height) + 1) / 2;
        if (rect.width * rect.height == 1) {
            return;
        }
        ClusterQuad& quad = storage_.emplace_back(1).front();
        parent.setChildren(slot, &quad);
        ++splitCount_;
        for (std::uint32_t y = 0; y < rect.height; y += childSize) {
            const TexelRect strip{rect.x, rect.y + y, rect.width, std::min(childSize, rect.height - y)};
            std::uint32_t x = 0;
            for (const RadianceCluster& cluster : computeClusters(view_, strip, childSize)) {
                const std::size_t childSlot = 2 * (y / childSize) + x / childSize;
                quad.setCluster(childSlot, cluster);
                if (isTooCoarse(quad, childSlot, neighborhoodFlux)) {
                    splitLeaf(quad, childSlot,
                              {strip.x + x, strip.y, std::min(childSize, strip.width - x), strip.height},
                              neighborhoodFlux);
                }
                x += childSize;
            }
        }
    }

    SphericalImageView view_;
    float lobeWidth_;
    float skyFlux_ = 0;
    std::size_t splitCount_ = 0;
    std::uint32_t leafSize_ = 1;
    std::uint32_t coarseLevel_ = 0;
    std::uint32_t rootLevel_ = 1;
    ClusterQuad* root_ = nullptr;
    std::vector<std::vector<RadianceCluster>> coarseRows_;
    std::vector<std::vector<ClusterQuad>> storage_;
    std::mutex mutex_;
};

}  // namespace

void ClusterQuad::setCluster(std::size_t slot, const RadianceCluster& cluster) {
    float* slotValues = &values[slot];
    const DirectionCovariance& covariance = cluster.covariance;
    for (int i = 0; i < 3; ++i) {
        slotValues[meanX + 4 * i] = cluster.meanDirection[i];
        slotValues[xy + 4 * i] = 2 * covariance.offDiagonal[i];
        slotValues[red + 4 * i] = cluster.flux[i];
        slotValues[redCentroidOffset + 4 * i] = glm::length(cluster.channelCentroidOffset[i]);
    }
    slotValues[variance] = covariance.getTrace();
    // N.z^2 = 1 - N.x^2 - N.y^2 removes one term from the quadratic form N^T covariance N.
    slotValues[xx] = covariance.diagonal.x - covariance.diagonal.z;
    slotValues[yy] = covariance.diagonal.y - covariance.diagonal.z;
    slotValues[zz] = covariance.diagonal.z;
    slotValues[radius] = cluster.radius;
}

RadianceTree buildRadianceTree(const SphericalImageViews& sky, float lobeWidth) {
    RadianceTree tree;
    std::deque<QuadtreeBuilder> builders;
    for (const SphericalImageView& view : sky) {
        builders.emplace_back(view, lobeWidth).buildLevels(tree.coarseClusters);
    }
    glm::dvec3 flux(0);
    for (const RadianceCluster& cluster : tree.coarseClusters) {
        flux += cluster.flux;
    }
    tree.flux = flux;
    if (!std::isfinite(averageRgb(tree.flux))) {
        fail("the sky contains radiance values that are not finite");
    }
    for (QuadtreeBuilder& builder : builders) {
        builder.refineAndAppend(tree);
    }
    return tree;
}

}  // namespace skylume
