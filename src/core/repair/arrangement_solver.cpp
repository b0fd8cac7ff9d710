#include "core/repair/arrangement_solver.hpp"

#include <algorithm>
#include <bitset>
#include <ranges>

#include "core/repair/arrangement_search.hpp"
#include "core/repair/symmetry_selection.hpp"

namespace skylume {
namespace {

// In the unit of SeamMetrics::cost, where halving the difference across one edge gains ln 2 = 0.7.
constexpr float minRepairGain = 1.5F;        ///< Over the input arrangement.
constexpr float faceChangePenalty = 0.5F;    ///< Per moved or reoriented face.
constexpr float candidateCostWindow = 1.5F;  ///< Candidates cost at most this much more than the best.

constexpr std::size_t maxCandidateCount = 10000;

using FaceMask = std::bitset<6>;

/// The penalty for changing faces, under the one of the 48 cube symmetries that changes the input least.
class ChangePenaltyTable {
public:
    explicit ChangePenaltyTable(const FaceFeatures& features) {
        const std::span symmetries = getCubeSymmetries();
        for (std::size_t symmetryIndex = 0; symmetryIndex < symmetries.size(); ++symmetryIndex) {
            for (const Face targetFace : allFaces) {
                const Placement symmetry = symmetries[symmetryIndex].at(getFaceIndex(targetFace));
                for (int placementIndex = 0; placementIndex < 48; ++placementIndex) {
                    Placement transformed = decodePlacement(placementIndex);
                    transformed.orientation = transformed.orientation.composeWith(symmetry.orientation);
                    penalties_.at(getFaceIndex(symmetry.source) * 48 + placementIndex).at(symmetryIndex) =
                        computePenalty(targetFace, transformed, features);
                }
            }
        }
    }

    /// The lowest total penalty among the symmetries of `arrangement`.
    [[nodiscard]] float findMinPenalty(const Arrangement& arrangement) const {
        std::array<float, 48> sums{};
        for (std::size_t face = 0; face < arrangement.size(); ++face) {
            const auto [source, orientation] = arrangement[face];
            const auto& penalties = penalties_[face * 48 + getFaceIndex(source) * 8 + orientation.getIndex()];
            std::ranges::transform(sums, penalties, sums.begin(), std::plus());
        }
        return std::ranges::min(sums);
    }

private:
    static float computePenalty(Face face, Placement placement, const FaceFeatures& features) {
        const bool isMoved = placement.source != face;
        if (isMoved && features.isSynthesized(placement.source)) {
            return 100;  // A synthesized bottom face must stay on -Y.
        }
        const bool isReoriented = placement.orientation != Orientation{};
        const float moveWeight = features.namesAreUnordered ? 0.05F : 1;
        const float changeWeight = isMoved && isReoriented ? 1 + moveWeight / 2
                                   : isMoved               ? moveWeight
                                   : isReoriented          ? 1
                                                           : 0;
        return faceChangePenalty * (changeWeight + (placement.orientation.mirrored ? 0.1F : 0));
    }

    std::vector<std::array<float, 48>> penalties_{6 * 48};
};

class ArrangementSolver {
public:
    ArrangementSolver(const FaceFeatures& features, const SeamTable& seams)
        : features_(features), seams_(seams) {}

    ArrangementSolution solveArrangement() {
        const float identityCost = seams_.computeCost(identityArrangement);
        ArrangementSearch search(seams_, selectPinnedFace());
        const std::optional cheapest = search.findCheapest(identityCost - minRepairGain);
        if (!cheapest && !features_.namesAreUnordered) {
            return makeUnchangedSolution();
        }
        const float limit = (cheapest ? cheapest->cost : identityCost) + candidateCostWindow;
        auto candidates = search.findAllBelow(limit, maxCandidateCount);
        if (!candidates && !features_.namesAreUnordered) {
            // Most edges are featureless, so consider only repairs that stay close to the file names.
            candidates = findSmallChanges(limit, seams_);
        }
        if (!candidates || candidates->empty()) {
            return features_.namesAreUnordered || countBrokenEdges(identityArrangement) > 0
                       ? makeUndecidedSolution()
                       : ArrangementSolution{};
        }

        const ChangePenaltyTable penaltyTable(features_);
        std::vector<float> totalCosts(candidates->size());
        std::ranges::transform(*candidates, totalCosts.begin(), [&](const ArrangementCandidate& candidate) {
            return candidate.cost + penaltyTable.findMinPenalty(candidate.arrangement);
        });
        const std::size_t best = std::ranges::min_element(totalCosts) - totalCosts.begin();
        const ArrangementCandidate& winner = (*candidates)[best];
        const SymmetrySelection selection = selectSymmetry(winner.arrangement, features_, seams_);
        const Arrangement& repair = selection.arrangement;
        if (!features_.namesAreUnordered &&
            (identityCost - totalCosts[best] < minRepairGain - faceChangePenalty ||
             !seams_.removesVisibleSeam(identityArrangement, winner.arrangement))) {
            return makeUnchangedSolution();
        }

        // If few faces change, the file names remain a useful prior; otherwise only the seam costs count.
        const auto changedFaceCount = std::ranges::count_if(
            allFaces, [&](Face face) { return repair[getFaceIndex(face)] != Placement{face}; });
        const bool trustsNames = !features_.namesAreUnordered && changedFaceCount <= 2 &&
                                 totalCosts[best] - winner.cost < 2.5F * faceChangePenalty;
        const FaceMask ignoredFaces = trustsNames ? FaceMask{} : findAmbiguousFaces(winner.arrangement);
        float margin = candidateCostWindow;
        for (const auto [candidate, totalCost] : std::views::zip(*candidates, totalCosts)) {
            const float costDifference =
                trustsNames ? totalCost - totalCosts[best] : candidate.cost - winner.cost;
            if (costDifference < margin &&
                !isEquivalent(candidate.arrangement, winner.arrangement, ignoredFaces)) {
                margin = costDifference;
            }
        }
        if (margin < minRepairMargin || countBrokenEdges(repair) > maxContentSeamCount + 1) {
            return makeUndecidedSolution();
        }
        return makeSolution(selection, margin);
    }

private:
    /// With more broken edges than this, a whole face may be wrong.
    static constexpr int maxContentSeamCount = 3;

    static ArrangementSolution makeUndecidedSolution() { return {SkyCheck::Verdict::undecided}; }

    [[nodiscard]] ArrangementSolution makeUnchangedSolution() {
        const int brokenCount = countBrokenEdges(identityArrangement);
        const auto isDiscontinuous = [&](const CubeEdge& edge) {
            return seams_.getSeam(edge, identityArrangement).normalizedDiscontinuity > 1.5F;
        };
        const bool differsOnlyInTint = std::ranges::none_of(getCubeEdges(), isDiscontinuous) &&
                                       findAmbiguousFaces(identityArrangement).count() <= 1;
        return brokenCount > maxContentSeamCount && !differsOnlyInTint ? makeUndecidedSolution()
                                                                       : ArrangementSolution{};
    }

    [[nodiscard]] ArrangementSolution makeSolution(const SymmetrySelection& selection, float seamMargin) {
        const Arrangement& repair = selection.arrangement;
        const auto toLead = [](float margin) { return std::exp(std::min(margin, candidateCostWindow)); };
        ArrangementSolution result{
            .verdict = repair == identityArrangement ? SkyCheck::Verdict::keep : SkyCheck::Verdict::rearrange,
            .arrangement = repair,
            .lead = toLead(std::min({seamMargin, selection.upMargin, selection.handednessMargin})),
            .upLead = toLead(selection.upMargin),
            .handednessLead = toLead(selection.handednessMargin)};
        const FaceMask ambiguousFaces = findAmbiguousFaces(repair);
        std::ranges::copy_if(allFaces, std::back_inserter(result.ambiguousFaces),
                             [&](Face face) { return ambiguousFaces[getFaceIndex(face)]; });
        return result;
    }

    [[nodiscard]] int countBrokenEdges(const Arrangement& arrangement) const {
        return static_cast<int>(std::ranges::count_if(getCubeEdges(), [&](const CubeEdge& edge) {
            return isEdgeBroken(edge, arrangement, features_, seams_);
        }));
    }

    /// The face with the most distinctive sides (the lowest best-match costs). Pinning it prunes the most.
    [[nodiscard]] Face selectPinnedFace() const {
        const CubeEdge& edge = getCubeEdges()[0];
        const auto sumBestCosts = [&](Face face) {
            float sum = 0;
            for (int quarterTurns = 0; quarterTurns < 4; ++quarterTurns) {
                float best = 0;
                for (int other = 0; other < 48; ++other) {
                    best = std::min(
                        best, seams_.getSeam(edge, {face, {quarterTurns}}, decodePlacement(other)).cost);
                }
                sum += best;
            }
            return sum;
        };
        return *std::ranges::min_element(allFaces, {}, [&](Face face) {
            return features_.thumbnails.at(getFaceIndex(face)).isUniform() ? 1 : sumBestCosts(face);
        });
    }

    /// Flags the faces that have a visibly different orientation within `minRepairMargin` of the same cost.
    [[nodiscard]] FaceMask findAmbiguousFaces(const Arrangement& arrangement) {
        FaceMask ambiguousFaces;
        const float cost = seams_.computeCost(arrangement);
        for (std::size_t face = 0; face < ambiguousFaces.size(); ++face) {
            Arrangement other = arrangement;
            ambiguousFaces[face] = !features_.isSynthesized(other.at(face).source) &&
                                   std::ranges::any_of(allOrientations, [&](Orientation orientation) {
                                       other.at(face).orientation = orientation;
                                       return seams_.computeCost(other) < cost + minRepairMargin &&
                                              !arePlacementsSimilar(other.at(face), arrangement.at(face));
                                   });
        }
        return ambiguousFaces;
    }

    /// Whether `candidate` looks the same as `winner`. The orientation of `ignoredFaces` is disregarded if
    /// there are at most two.
    [[nodiscard]] bool isEquivalent(const Arrangement& candidate, const Arrangement& winner,
                                    FaceMask ignoredFaces) {
        const bool canIgnore = ignoredFaces.count() <= 2;
        for (std::size_t face = 0; face < candidate.size(); ++face) {
            const bool isSameImage = candidate[face].source == winner[face].source;
            const bool isSynthesized = features_.isSynthesized(winner[face].source);
            if (!(isSameImage && (isSynthesized || (canIgnore && ignoredFaces[face]))) &&
                !arePlacementsSimilar(candidate[face], winner[face])) {
                return false;
            }
        }
        return true;
    }

    [[nodiscard]] bool arePlacementsSimilar(Placement a, Placement b) {
        std::optional<bool>& cached =
            similarityCache_.at((getFaceIndex(a.source) * 6 + getFaceIndex(b.source)) * 8 +
                                b.orientation.composeWith(a.orientation.getInverse()).getIndex());
        if (!cached) {
            cached = features_.thumbnails.at(getFaceIndex(a.source))
                         .isSimilarTo(a.orientation, features_.thumbnails.at(getFaceIndex(b.source)),
                                      b.orientation);
        }
        return *cached;
    }

    const FaceFeatures& features_;
    const SeamTable& seams_;
    std::array<std::optional<bool>, 6 * 6 * 8> similarityCache_;
};

}  // namespace

ArrangementSolution solveArrangement(const FaceFeatures& features, const SeamTable& seams) {
    return ArrangementSolver(features, seams).solveArrangement();
}

bool isEdgeBroken(const CubeEdge& edge, const Arrangement& arrangement, const FaceFeatures& features,
                  const SeamTable& seams) {
    const bool touchesBottom = edge.first.face == Face::ny || edge.second.face == Face::ny;
    const Face bottom = arrangement[getFaceIndex(Face::ny)].source;
    return seams.getSeam(edge, arrangement).isBroken() &&
           !(touchesBottom && features.thumbnails.at(getFaceIndex(bottom)).isNearlyUniform());
}

}  // namespace skylume
