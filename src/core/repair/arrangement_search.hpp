#pragma once

#include <optional>

#include "core/cubemap/seams.hpp"

namespace skylume {

/// `index` is 8 * source face + orientation index, in [0, 48).
inline Placement decodePlacement(int index) {
    return {allFaces.at(index / 8), allOrientations.at(index % 8)};
}

struct ArrangementCandidate {
    Arrangement arrangement;
    float cost;
};

/// Branch and bound over the 5! * 8^5 arrangements that keep the image `pinned` upright on +Z. Every other
/// arrangement is a cube symmetry of one of these and has the same seams.
class ArrangementSearch {
public:
    ArrangementSearch(const SeamTable& seams, Face pinned);

    /// The arrangement of lowest cost, or nullopt if none costs less than `limit`.
    [[nodiscard]] std::optional<ArrangementCandidate> findCheapest(float limit);

    /// All arrangements that cost less than `limit`, or nullopt if there are more than `maxCount`.
    [[nodiscard]] std::optional<std::vector<ArrangementCandidate>> findAllBelow(float limit,
                                                                                std::size_t maxCount);

private:
    static constexpr int placementCount = 48;
    using Costs = std::array<float, placementCount>;

    /// The reduced costs of the edge between the face at one search depth and the face at `earlierDepth`.
    struct EdgeCostTable {
        std::size_t earlierDepth;
        std::array<Costs, placementCount> costs;  ///< Indexed by [earlier placement][new placement].
    };

    template <typename Visitor>
    void searchSubtree(std::size_t depth, unsigned usedImageMask, float cost, Visitor& visitCandidate);

    std::array<std::vector<EdgeCostTable>, 6> edgeCosts_;
    std::array<int, 6> placementIndices_{};
    float upperBound_ = 0;
    float costOffset_ = 0;
};

/// The arrangements that change one or two faces and cost less than `limit`.
[[nodiscard]] std::vector<ArrangementCandidate> findSmallChanges(float limit, const SeamTable& seams);

}  // namespace skylume
