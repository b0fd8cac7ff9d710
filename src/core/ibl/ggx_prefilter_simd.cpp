// Integrates a GGX lobe over a cut through the radiance tree. As in Lightcuts (Walter et al. 2005), a node is
// refined while its estimated error exceeds a fraction of the result. Unlike Lightcuts, a node is evaluated
// from its moments rather than from a representative light, and the error is an estimate rather than a bound.
//
// Let c = NoL = 1 - t / 2 and q = 1 / (t + offset), so that the weight is w = c q^2 (ggx_prefilter.hpp) and
// dq/dc = 2 q^2. For a cluster with mean direction m and covariance C,
//
//     E[t] = |n - m|^2 + trace(C),   Var[c] = n^T C n
//     w'' = 8 q^3 + 24 c q^4
//
// and the second-order Taylor expansion about E[t] gives
//
//     E[w] ~= w + w'' Var[c] / 2 = q^2 (c + Var[c] q (4 + 12 c q)).
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/ibl/ggx_prefilter_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include <algorithm>

#include "core/ibl/ggx_prefilter.hpp"

HWY_BEFORE_NAMESPACE();
namespace skylume::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

/// Maximum estimated error of one cluster, relative to the tile's minimum radiance.
constexpr float relativeTolerance = 3e-4F;

constexpr std::size_t probeCount = 16;
using TexelTag = hn::CappedTag<float, probeCount>;
using TexelVector = hn::Vec<TexelTag>;
using SiblingTag = hn::CappedTag<float, 4>;
using SiblingVector = hn::Vec<SiblingTag>;

HWY_INLINE TexelVector broadcastTexels(float value) {
    return hn::Set(TexelTag(), value);
}
HWY_INLINE SiblingVector broadcastSiblings(float value) {
    return hn::Set(SiblingTag(), value);
}

/// A list with a branchless conditional append, because refinement decisions defeat branch prediction.
template <typename Item>
class BranchlessList {
public:
    void clear() { size_ = 0; }
    HWY_INLINE void reserveQuad() {
        if (HWY_UNLIKELY(size_ + 4 > items_.size())) {
            items_.resize(2 * size_ + 1024);
        }
    }
    HWY_INLINE void appendIf(unsigned condition, Item item) {
        items_[size_] = item;
        size_ += condition;
    }
    [[nodiscard]] std::span<const Item> getItems() const { return {items_.data(), size_}; }

private:
    std::vector<Item> items_;
    std::size_t size_ = 0;
};

/// Clusters that together contain all flux above the horizon of any texel of a tile. Each is a pointer to its
/// slot in ClusterQuad::values.
struct TreeCut {
    BranchlessList<const float*> aboveHorizon;
    BranchlessList<const float*> crossingHorizon;  ///< Clusters that may intersect the horizon of some texel.
    BranchlessList<const ClusterQuad*> queue;
};

/// With `errorWeights`, a cluster is refined if its weighted error estimate exceeds 1. Without (the coarse
/// first pass), it is refined if it is wide relative to the lobe.
struct RefinementCriterion {
    DirectionCone tileBounds;
    float lobeOffset;
    std::optional<glm::vec3> errorWeights;
};

HWY_INLINE SiblingVector getMaxWeightedChannel(const float* channels, glm::vec3 weights) {
    const SiblingTag tag;
    const SiblingVector red = hn::Mul(hn::LoadU(tag, channels), broadcastSiblings(weights.r));
    const SiblingVector green = hn::Mul(hn::LoadU(tag, channels + 4), broadcastSiblings(weights.g));
    return hn::Max(hn::Max(red, green), hn::Mul(hn::LoadU(tag, channels + 8), broadcastSiblings(weights.b)));
}

HWY_INLINE unsigned getMaskBits(hn::Mask<SiblingTag> mask) {
    std::array<std::uint8_t, 8> bits{};
    hn::StoreMaskBits(SiblingTag(), mask, bits.data());
    return bits[0];
}

/// Bit i describes sibling i.
struct SiblingMasks {
    unsigned contributes, crossesHorizon, needsRefinement;
};

HWY_INLINE SiblingMasks classifySiblings(const float* values, const RefinementCriterion& criterion) {
    const SiblingTag tag;
    const glm::vec3& center = criterion.tileBounds.center;
    const SiblingVector x = hn::Sub(hn::LoadU(tag, values + ClusterQuad::meanX), broadcastSiblings(center.x));
    const SiblingVector y = hn::Sub(hn::LoadU(tag, values + ClusterQuad::meanY), broadcastSiblings(center.y));
    const SiblingVector z = hn::Sub(hn::LoadU(tag, values + ClusterQuad::meanZ), broadcastSiblings(center.z));
    const SiblingVector distance = hn::Sqrt(hn::MulAdd(x, x, hn::MulAdd(y, y, hn::Mul(z, z))));
    const SiblingVector radius = hn::LoadU(tag, values + ClusterQuad::radius);
    const SiblingVector combinedRadius = hn::Add(radius, broadcastSiblings(criterion.tileBounds.radius));
    const SiblingVector minDistance = hn::ZeroIfNegative(hn::Sub(distance, combinedRadius));
    // Distances are chord lengths, so 90 degrees is sqrt(2).
    const SiblingVector horizonDistance = broadcastSiblings(1.41421356F);
    const auto crossesHorizon = hn::Gt(hn::Add(distance, combinedRadius), horizonDistance);

    // The weight at the nearest point is at most q^2, and each derivative multiplies that by about sqrt(q).
    const SiblingVector q = hn::Div(
        broadcastSiblings(1), hn::MulAdd(minDistance, minDistance, broadcastSiblings(criterion.lobeOffset)));
    const SiblingVector sqrtQ = hn::Sqrt(q);
    const SiblingVector flux =
        getMaxWeightedChannel(values + ClusterQuad::red, criterion.errorWeights.value_or(glm::vec3(1)));
    SiblingVector error = hn::Mul(radius, hn::Add(sqrtQ, broadcastSiblings(1)));
    if (criterion.errorWeights) {
        // The expansion omits the third moment, the derivative discontinuity of max(NoL, 0) at the horizon,
        // and the offset of each color channel's centroid from the shared mean.
        const SiblingVector totalVariance = hn::LoadU(tag, values + ClusterQuad::variance);
        const SiblingVector thirdOrderError =
            hn::Mul(hn::Mul(totalVariance, radius), hn::Mul(hn::Add(q, q), sqrtQ));
        const SiblingVector horizonError =
            hn::IfThenElseZero(crossesHorizon, hn::Mul(hn::Sqrt(totalVariance), broadcastSiblings(0.4F)));
        const SiblingVector colorError =
            hn::Mul(getMaxWeightedChannel(values + ClusterQuad::redCentroidOffset, *criterion.errorWeights),
                    hn::MulAdd(sqrtQ, broadcastSiblings(4), broadcastSiblings(1)));
        error = hn::Mul(hn::Mul(q, q), hn::MulAdd(flux, hn::Add(thirdOrderError, horizonError), colorError));
    }
    return {getMaskBits(hn::And(hn::Lt(minDistance, horizonDistance), hn::Gt(flux, hn::Zero(tag)))),
            getMaskBits(crossesHorizon), getMaskBits(hn::Gt(error, broadcastSiblings(1)))};
}

void findCut(const RadianceTree& tree, const RefinementCriterion& criterion, TreeCut& cut) {
    cut.aboveHorizon.clear();
    cut.crossingHorizon.clear();
    cut.queue.clear();
    for (const ClusterQuad* root : tree.roots) {
        cut.queue.reserveQuad();
        cut.queue.appendIf(1, root);
    }
    const std::size_t laneCount = hn::Lanes(SiblingTag());
    for (std::size_t queueIndex = 0; queueIndex < cut.queue.getItems().size(); ++queueIndex) {
        const ClusterQuad& quad = *cut.queue.getItems()[queueIndex];
        cut.aboveHorizon.reserveQuad();
        cut.crossingHorizon.reserveQuad();
        cut.queue.reserveQuad();
        for (std::size_t firstSlot = 0; firstSlot < 4; firstSlot += laneCount) {
            const SiblingMasks masks = classifySiblings(&quad.values[firstSlot], criterion);
            const unsigned refined = masks.contributes & masks.needsRefinement & quad.childMask >> firstSlot;
            const unsigned accepted = masks.contributes & ~refined;
            for (std::size_t lane = 0; lane < laneCount; ++lane) {
                cut.queue.appendIf(refined >> lane & 1U, quad.children[firstSlot + lane]);
                cut.aboveHorizon.appendIf((accepted & ~masks.crossesHorizon) >> lane & 1U,
                                          &quad.values[firstSlot + lane]);
                cut.crossingHorizon.appendIf((accepted & masks.crossesHorizon) >> lane & 1U,
                                             &quad.values[firstSlot + lane]);
            }
        }
    }
}

using NormalPointers = std::array<const float*, 3>;
using ColorPointers = std::array<float*, 3>;

/// Adds the contribution of `clusters` to one SIMD vector of texels.
template <bool CrossesHorizon>
HWY_INLINE void accumulateClusters(std::span<const float* const> clusters, float lobeOffset,
                                   NormalPointers normal, ColorPointers sums) {
    const TexelTag tag;
    const TexelVector x = hn::LoadU(tag, normal[0]);
    const TexelVector y = hn::LoadU(tag, normal[1]);
    const TexelVector z = hn::LoadU(tag, normal[2]);
    const TexelVector xx = hn::Mul(x, x);
    const TexelVector yy = hn::Mul(y, y);
    const TexelVector xy = hn::Mul(x, y);
    const TexelVector yz = hn::Mul(y, z);
    const TexelVector zx = hn::Mul(z, x);
    TexelVector red = hn::LoadU(tag, sums[0]);
    TexelVector green = hn::LoadU(tag, sums[1]);
    TexelVector blue = hn::LoadU(tag, sums[2]);
    for (const float* cluster : clusters) {
        // E[t]. Subtracting first avoids the cancellation in 2 - 2 NoL near the lobe's axis.
        const TexelVector dx = hn::Sub(x, broadcastTexels(cluster[ClusterQuad::meanX]));
        const TexelVector dy = hn::Sub(y, broadcastTexels(cluster[ClusterQuad::meanY]));
        const TexelVector dz = hn::Sub(z, broadcastTexels(cluster[ClusterQuad::meanZ]));
        const TexelVector t = hn::MulAdd(
            dx, dx, hn::MulAdd(dy, dy, hn::MulAdd(dz, dz, broadcastTexels(cluster[ClusterQuad::variance]))));
        const TexelVector q = hn::Div(broadcastTexels(1), hn::Add(t, broadcastTexels(lobeOffset)));
        TexelVector nDotL = hn::NegMulAdd(t, broadcastTexels(0.5F), broadcastTexels(1));

        TexelVector variance = hn::MulAdd(xx, broadcastTexels(cluster[ClusterQuad::xx]),
                                          broadcastTexels(cluster[ClusterQuad::zz]));
        variance = hn::MulAdd(yy, broadcastTexels(cluster[ClusterQuad::yy]), variance);
        variance = hn::MulAdd(xy, broadcastTexels(cluster[ClusterQuad::xy]), variance);
        variance = hn::MulAdd(yz, broadcastTexels(cluster[ClusterQuad::yz]), variance);
        variance = hn::MulAdd(zx, broadcastTexels(cluster[ClusterQuad::zx]), variance);
        TexelVector secondOrderTerm = hn::Mul(
            hn::Mul(variance, q), hn::MulAdd(hn::Mul(nDotL, q), broadcastTexels(12), broadcastTexels(4)));
        if constexpr (CrossesHorizon) {
            // Model c as uniform with half range r = sqrt(3 Var[c]). Then
            //     E[max(c, 0)] = max(E[c], 0) + max(r - |E[c]|, 0)^2 / (4 r).
            const TexelVector halfRange2 =
                hn::Max(hn::Mul(variance, broadcastTexels(3)), broadcastTexels(1e-12F));
            const TexelVector inverseHalfRange = hn::ApproximateReciprocalSqrt(halfRange2);
            const TexelVector overlap =
                hn::Max(hn::MulSub(halfRange2, inverseHalfRange, hn::Abs(nDotL)), hn::Zero(tag));
            secondOrderTerm = hn::IfThenElseZero(hn::Gt(nDotL, hn::Zero(tag)), secondOrderTerm);
            nDotL = hn::MulAdd(hn::Mul(overlap, overlap), hn::Mul(inverseHalfRange, broadcastTexels(0.25F)),
                               hn::Max(nDotL, hn::Zero(tag)));
        }
        const TexelVector weight = hn::Mul(hn::Mul(q, q), hn::Add(nDotL, secondOrderTerm));
        red = hn::MulAdd(weight, broadcastTexels(cluster[ClusterQuad::red]), red);
        green = hn::MulAdd(weight, broadcastTexels(cluster[ClusterQuad::green]), green);
        blue = hn::MulAdd(weight, broadcastTexels(cluster[ClusterQuad::blue]), blue);
    }
    hn::StoreU(red, tag, sums[0]);
    hn::StoreU(green, tag, sums[1]);
    hn::StoreU(blue, tag, sums[2]);
}

/// Computes the first `texelCount` colors of `tile`.
void integrateCut(const TreeCut& cut, const GgxLobe& lobe, PrefilterTile& tile, std::size_t texelCount) {
    tile.color = {};
    for (std::size_t i = 0; i < texelCount; i += hn::Lanes(TexelTag())) {
        const NormalPointers normal{&tile.normal[0][i], &tile.normal[1][i], &tile.normal[2][i]};
        const ColorPointers sums{&tile.color[0][i], &tile.color[1][i], &tile.color[2][i]};
        accumulateClusters<false>(cut.aboveHorizon.getItems(), lobe.offset, normal, sums);
        accumulateClusters<true>(cut.crossingHorizon.getItems(), lobe.offset, normal, sums);
    }
    for (PrefilterTile::Plane& channel : tile.color) {
        for (float& value : channel) {
            value = std::max(value * lobe.normalization, 0.0F);
        }
    }
}

DirectionCone computeBoundingCone(const PrefilterTile& tile) {
    constexpr std::size_t last = PrefilterTile::size - 1;
    std::array<glm::vec3, 4> corners{};
    glm::vec3 center(0);
    for (std::size_t corner = 0; corner < 4; ++corner) {
        const std::size_t i = corner / 2 * last * PrefilterTile::size + corner % 2 * last;
        center += corners[corner] = {tile.normal[0][i], tile.normal[1][i], tile.normal[2][i]};
    }
    DirectionCone cone{glm::normalize(center), 0};
    for (const glm::vec3& corner : corners) {
        cone.radius = std::max(cone.radius, glm::distance(corner, cone.center));
    }
    return cone;
}

/// Estimates the minimum of each channel over the tile from a 4x4 grid of its texels.
glm::vec3 estimateMinRadiance(const TreeCut& cut, const GgxLobe& lobe, const PrefilterTile& tile) {
    constexpr std::array<std::size_t, 4> probeIndices{0, 2, 5, 7};
    PrefilterTile probes;
    for (std::size_t i = 0; i < probeCount; ++i) {
        for (std::size_t axis = 0; axis < 3; ++axis) {
            probes.normal[axis][i] =
                tile.normal[axis][probeIndices[i / 4] * PrefilterTile::size + probeIndices[i % 4]];
        }
    }
    integrateCut(cut, lobe, probes, probeCount);
    glm::vec3 minRadiance;
    for (int channel = 0; channel < 3; ++channel) {
        minRadiance[channel] = std::ranges::min(std::span(probes.color[channel]).first(probeCount));
    }
    return minRadiance;
}

}  // namespace

void integrateTile(const RadianceTree& tree, const GgxLobe& lobe, PrefilterTile& tile) {
    TreeCut cut;
    RefinementCriterion criterion{computeBoundingCone(tile), lobe.offset};
    findCut(tree, criterion, cut);

    // Without a floor, a channel that is zero would have zero tolerance.
    const glm::vec3 minRadiance = estimateMinRadiance(cut, lobe, tile);
    const float radianceFloor =
        std::max({0.05F * averageRgb(minRadiance), 1e-6F * averageRgb(tree.flux), 1e-20F});
    criterion.errorWeights = lobe.normalization / (relativeTolerance * glm::max(minRadiance, radianceFloor));
    findCut(tree, criterion, cut);
    integrateCut(cut, lobe, tile, tile.color[0].size());
}

}  // namespace skylume::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace skylume {

HWY_EXPORT(integrateTile);

void prefilterTile(const RadianceTree& tree, const GgxLobe& lobe, PrefilterTile& tile) {
    HWY_DYNAMIC_DISPATCH(integrateTile)(tree, lobe, tile);
}

}  // namespace skylume
#endif
