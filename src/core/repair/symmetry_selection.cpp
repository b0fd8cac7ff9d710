#include "core/repair/symmetry_selection.hpp"

#include <algorithm>
#include <limits>
#include <vector>

#include "core/repair/up_estimation.hpp"

namespace skylume {
namespace {

// Costs in this file are negative log probabilities in nats, relative to a sky without a mistake.

/// High confidence needs odds of e^5, or 150 to 1. The up direction needs more, because the cues' errors have
/// heavy tails.
constexpr float seamCostPerNat = highConfidenceMargin / 5;
constexpr float seamCostPerUpNat = highConfidenceMargin / 6.5F;

/// Of the same orientation on every face, by `Orientation::getIndex`. A vertical flip, as from an OpenGL
/// read-back, is the most common.
constexpr std::array<float, 8> commonOrientationCosts{0, 6, 5, 6, 3.5F, 6, 2.5F, 6};
/// Of a face that deviates from the common orientation. Engines differ in the rotation of top and bottom.
constexpr float poleRotationCost = 2.5F;
constexpr float faceOrientationCost = 5;

/// A costlier explanation is no likelier than a random scramble, so the excess only breaks ties.
constexpr float scrambleCost = 18;
/// The same limit for the margins. It is lower, because a scramble can resemble a few mistakes by chance.
constexpr float confidentScrambleCost = 14.5F;

/// The cues can be wrong by any amount, as in a view from orbit. The limit is below the cost of inverting a
/// sky, so the image never overrules faces that are correct.
constexpr float maxImageCost = 5.1F;

constexpr float infiniteCost = std::numeric_limits<float>::infinity();

bool isPole(Face face) {
    return face == Face::py || face == Face::ny;
}

float computeOrderCost(const Arrangement& repair, bool namesAreUnordered) {
    const auto getSource = [&](Face face) { return repair[getFaceIndex(face)].source; };
    const auto movedCount =
        std::ranges::count_if(allFaces, [&](Face face) { return getSource(face) != face; });
    if (movedCount == 0) {
        return 0;
    }
    const bool swapsOppositeSides = getSource(Face::px) == Face::nx || getSource(Face::pz) == Face::nz;
    const bool swapsOnlyOppositeSides = movedCount == 2 && swapsOppositeSides;
    if (namesAreUnordered || swapsOnlyOppositeSides) {
        return 3;  // Engines disagree on left and right, and on front and back.
    }
    if (movedCount == 2 && getSource(Face::py) == Face::ny) {
        return 4.5F;
    }
    const bool keepsPoles = getSource(Face::py) == Face::py && getSource(Face::ny) == Face::ny;
    return movedCount == 2 ? 5.5F : keepsPoles ? 6 : 9;
}

/// For each source image, the cost of each further orientation of it; infinite if that breaks a seam.
using ReorientationCosts = std::array<std::array<float, 8>, 6>;

/// The seams leave the orientation of a face with featureless edges open, so the prior may choose it.
ReorientationCosts computeReorientationCosts(const Arrangement& continuous, const SeamTable& seams) {
    ReorientationCosts costs{};
    const float baseCost = seams.computeCost(continuous);
    for (std::size_t face = 0; face < continuous.size(); ++face) {
        for (const Orientation change : allOrientations) {
            Arrangement changed = continuous;
            changed[face].orientation = change.composeWith(continuous[face].orientation);
            const float increase = std::max(seams.computeCost(changed) - baseCost, 0.0F);
            costs[getFaceIndex(continuous[face].source)][change.getIndex()] =
                increase < minRepairMargin ? increase / seamCostPerNat : infiniteCost;
        }
    }
    return costs;
}

/// A repair, and the cost of the mistakes that it undoes.
struct Explanation {
    Arrangement repair;
    float cost;
};

Explanation explainWithCommonOrientation(const Arrangement& variant, Orientation common,
                                         const ReorientationCosts& reorientationCosts,
                                         const FaceFeatures& features) {
    Explanation result{variant, commonOrientationCosts.at(common.getIndex()) +
                                    computeOrderCost(variant, features.namesAreUnordered)};
    for (const Face face : allFaces) {
        const Placement placement = variant[getFaceIndex(face)];
        Orientation& selected = result.repair[getFaceIndex(face)].orientation;
        if (features.isSynthesized(placement.source)) {
            selected = {};
            continue;
        }
        float minCost = infiniteCost;
        for (const Orientation change : allOrientations) {
            const Orientation orientation = change.composeWith(placement.orientation);
            const bool isPoleRotation = isPole(face) && orientation.mirrored == common.mirrored;
            const float deviationCost = isPoleRotation ? poleRotationCost : faceOrientationCost;
            const float cost = reorientationCosts[getFaceIndex(placement.source)][change.getIndex()] +
                               (orientation == common ? 0 : deviationCost);
            if (cost < minCost) {
                minCost = cost;
                selected = orientation;
            }
        }
        result.cost += minCost;
    }
    return result;
}

struct SymmetryVariant {
    Explanation explanation;
    Placement top;  ///< The face of the continuous cubemap that the symmetry moves to +Y.
    float imageCost;

    [[nodiscard]] float computeTotalCost(float maxExplanationCost) const {
        return imageCost + std::min(explanation.cost, maxExplanationCost);
    }
};

std::vector<SymmetryVariant> makeSymmetryVariants(const Arrangement& continuous, const FaceFeatures& features,
                                                  const SeamTable& seams) {
    std::array<FaceThumbnail, 6> thumbnails;
    std::ranges::transform(continuous, thumbnails.begin(), [&](Placement placement) {
        return features.thumbnails.at(getFaceIndex(placement.source)).makeReoriented(placement.orientation);
    });
    const std::array upLogLikelihoods = estimateUpLogLikelihoods(thumbnails);
    const ReorientationCosts reorientationCosts = computeReorientationCosts(continuous, seams);
    std::vector<SymmetryVariant> variants;
    for (const Arrangement& symmetry : getCubeSymmetries()) {
        const Arrangement variant = composeArrangements(continuous, symmetry);
        if (features.isSynthesized(Face::ny) && variant[getFaceIndex(Face::ny)].source != Face::ny) {
            continue;
        }
        std::array<Explanation, 8> explanations{};
        std::ranges::transform(allOrientations, explanations.begin(), [&](Orientation common) {
            return explainWithCommonOrientation(variant, common, reorientationCosts, features);
        });
        const Placement top = symmetry[getFaceIndex(Face::py)];
        variants.push_back({std::ranges::min(explanations, {}, &Explanation::cost), top,
                            std::min(-upLogLikelihoods.at(getFaceIndex(top.source)), maxImageCost)});
    }
    return variants;
}

}  // namespace

SymmetrySelection selectSymmetry(const Arrangement& continuous, const FaceFeatures& features,
                                 const SeamTable& seams) {
    const std::vector variants = makeSymmetryVariants(continuous, features, seams);
    const SymmetryVariant best = std::ranges::min(variants, {}, [](const SymmetryVariant& variant) {
        return variant.computeTotalCost(scrambleCost) + 0.01F * variant.explanation.cost;
    });
    SymmetrySelection selection{best.explanation.repair, infiniteCost, infiniteCost};
    for (const SymmetryVariant& variant : variants) {
        const float difference =
            variant.computeTotalCost(confidentScrambleCost) - best.computeTotalCost(confidentScrambleCost);
        const float nats = std::max(difference, 0.0F);
        if (variant.top.source != best.top.source) {
            selection.upMargin = std::min(selection.upMargin, seamCostPerUpNat * nats);
        } else if (variant.top.orientation.mirrored != best.top.orientation.mirrored) {
            selection.handednessMargin = std::min(selection.handednessMargin, seamCostPerNat * nats);
        }
    }
    return selection;
}

}  // namespace skylume
