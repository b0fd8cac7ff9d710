#include "core/repair/arrangement_search.hpp"

#include <algorithm>
#include <limits>

namespace skylume {
namespace {

/// Each face is adjacent to as many earlier faces as possible, so that the bound prunes early.
constexpr std::array searchOrder{Face::pz, Face::px, Face::py, Face::nx, Face::ny, Face::nz};

std::size_t getSearchDepth(Face face) {
    return std::ranges::find(searchOrder, face) - searchOrder.begin();
}

/// For each placement of `edge.first`, half of its minimum cost over all placements of `edge.second`.
std::array<float, 48> computeCostReductions(const SeamTable& seams, const CubeEdge& edge) {
    std::array<float, 48> reductions{};
    for (int index = 0; index < 48; ++index) {
        float best = std::numeric_limits<float>::max();
        const Placement placement = decodePlacement(index);
        for (int other = 0; other < 48; ++other) {
            if (index / 8 != other / 8) {
                best = std::min(best, seams.getSeam(edge, placement, decodePlacement(other)).cost);
            }
        }
        reductions.at(index) = best / 2;
    }
    return reductions;
}

Arrangement decodeArrangement(const std::array<int, 6>& indices) {
    Arrangement arrangement;
    for (std::size_t depth = 0; depth < indices.size(); ++depth) {
        arrangement.at(getFaceIndex(searchOrder.at(depth))) = decodePlacement(indices.at(depth));
    }
    return arrangement;
}

}  // namespace

ArrangementSearch::ArrangementSearch(const SeamTable& seams, Face pinned) {
    // Every arrangement uses each image side exactly once. Subtracting half of a side's minimum cost from all
    // its seams therefore shifts all arrangements equally and makes every cost non-negative, so a partial sum
    // is a lower bound.
    for (CubeEdge edge : getCubeEdges()) {
        if (getSearchDepth(edge.first.face) > getSearchDepth(edge.second.face)) {
            std::swap(edge.first, edge.second);
        }
        const Costs earlierReductions = computeCostReductions(seams, edge);
        const Costs laterReductions = computeCostReductions(seams, {edge.second, edge.first});
        costOffset_ += earlierReductions.at(8 * getFaceIndex(edge.first.face)) +
                       laterReductions.at(8 * getFaceIndex(edge.second.face));
        EdgeCostTable& edgeCosts = edgeCosts_.at(getSearchDepth(edge.second.face))
                                       .emplace_back(EdgeCostTable{getSearchDepth(edge.first.face), {}});
        for (int earlier = 0; earlier < placementCount; ++earlier) {
            for (int later = 0; later < placementCount; ++later) {
                const float cost = seams.getSeam(edge, decodePlacement(earlier), decodePlacement(later)).cost;
                edgeCosts.costs.at(earlier).at(later) =
                    cost - earlierReductions.at(earlier) - laterReductions.at(later);
            }
        }
    }
    placementIndices_[0] = 8 * static_cast<int>(pinned);
}

template <typename Visitor>
void ArrangementSearch::searchSubtree(std::size_t depth, unsigned usedImageMask, float cost,
                                      Visitor& visitCandidate) {
    if (depth == placementIndices_.size()) {
        visitCandidate(ArrangementCandidate{decodeArrangement(placementIndices_), cost});
        return;
    }
    for (int first = 0; first < placementCount; first += 8) {
        const unsigned imageBit = 1U << static_cast<unsigned>(first / 8);
        if ((usedImageMask & imageBit) != 0) {
            continue;
        }
        std::array<float, 8> added{};
        for (const EdgeCostTable& edgeCosts : edgeCosts_[depth]) {
            const float* costs = &edgeCosts.costs[placementIndices_[edgeCosts.earlierDepth]][first];
            for (int i = 0; i < 8; ++i) {
                added[i] += costs[i];
            }
        }
        for (int i = 0; i < 8; ++i) {
            if (cost + added[i] < upperBound_) {
                placementIndices_[depth] = first + i;
                searchSubtree(depth + 1, usedImageMask | imageBit, cost + added[i], visitCandidate);
            }
        }
    }
}

std::optional<ArrangementCandidate> ArrangementSearch::findCheapest(float limit) {
    std::optional<ArrangementCandidate> best;
    auto visitCandidate = [&](const ArrangementCandidate& candidate) {
        best = candidate;
        upperBound_ = candidate.cost - 1e-3F;
    };
    upperBound_ = limit;
    searchSubtree(1, 1U << static_cast<unsigned>(placementIndices_[0] / 8), costOffset_, visitCandidate);
    return best;
}

std::optional<std::vector<ArrangementCandidate>> ArrangementSearch::findAllBelow(float limit,
                                                                                 std::size_t maxCount) {
    std::vector<ArrangementCandidate> all;
    auto visitCandidate = [&](const ArrangementCandidate& candidate) {
        all.push_back(candidate);
        upperBound_ = all.size() > maxCount ? std::numeric_limits<float>::lowest() : upperBound_;
    };
    upperBound_ = limit;
    searchSubtree(1, 1U << static_cast<unsigned>(placementIndices_[0] / 8), costOffset_, visitCandidate);
    return all.size() > maxCount ? std::nullopt : std::optional(std::move(all));
}

std::vector<ArrangementCandidate> findSmallChanges(float limit, const SeamTable& seams) {
    std::vector<ArrangementCandidate> found;
    for (std::size_t first = 0; first < allFaces.size(); ++first) {
        for (std::size_t second = 0; second < first; ++second) {
            for (std::size_t variant = 0; variant < 2 * 8 * 8; ++variant) {
                Arrangement changed = identityArrangement;
                changed.at(first).orientation = allOrientations.at(variant % 8);
                changed.at(second).orientation = allOrientations.at(variant / 8 % 8);
                if (variant >= 8 * 8) {
                    std::swap(changed.at(first), changed.at(second));
                }
                if (const float cost = seams.computeCost(changed); cost < limit) {
                    found.push_back({changed, cost});
                }
            }
        }
    }
    return found;
}

}  // namespace skylume
