#pragma once

#include "core/cubemap/face_border.hpp"
#include "core/cubemap/orientation.hpp"

namespace skylume {

/// `side` is 0 to 3, clockwise from the top.
struct FaceSide {
    Face face;
    int side;
};

struct CubeEdge {
    FaceSide first, second;
};

[[nodiscard]] const std::array<CubeEdge, 12>& getCubeEdges();

/// Continuity metrics of two face sides that are joined along an edge. Differences are perceptually encoded.
struct SeamMetrics {
    /// The mean difference across the edge, divided by the mean difference one texel inside plus 1/255, on
    /// faces downsampled to 64x64.
    float ratio = 0;
    /// The log of the relative difference across the edge, minus the two sides' mean over all pairings. It is
    /// additive over edges, and the most likely arrangement minimizes the sum.
    float cost = 0;
    /// `ratio` after a three-sample minimum filter along the edge, which removes stars.
    float sustainedRatio = 0;
    /// `ratio` of the difference at the edge itself, after compensating for a gradient across it.
    float discontinuity = 0;
    /// `discontinuity` after matching the mean and contrast of the two sides.
    float normalizedDiscontinuity = 0;
    /// The median difference between the edge rows, in units of 1/255; robust against stars.
    float medianDifference = 0;
    /// The 12.5th percentile of the same differences; near 0 if a part of the edge is continuous.
    float lowerOctileDifference = 0;

    [[nodiscard]] bool isBroken() const {
        return ratio > 2.5F && discontinuity > 1.5F && sustainedRatio > 1.5F;
    }
};

/// Precomputed metrics for every pair of sides of different images, in both directions.
class SeamTable {
public:
    /// All metrics of a missing face are 0, so it favors no arrangement.
    explicit SeamTable(std::span<const FaceBorder, 6> borders);

    /// The metrics of `edge` when its two faces have the placements `first` and `second`.
    [[nodiscard]] const SeamMetrics& getSeam(const CubeEdge& edge, Placement first, Placement second) const;
    [[nodiscard]] const SeamMetrics& getSeam(const CubeEdge& edge, const Arrangement& arrangement) const {
        return getSeam(edge, arrangement[getFaceIndex(edge.first.face)],
                       arrangement[getFaceIndex(edge.second.face)]);
    }
    [[nodiscard]] float computeCost(const Arrangement& arrangement) const;

    /// Whether `after` removes a visible seam of `before`. Stars and noise can give a wrong arrangement a
    /// lower cost by chance, but then `before` has no visible seam.
    [[nodiscard]] bool removesVisibleSeam(const Arrangement& before, const Arrangement& after) const;

private:
    std::vector<SeamMetrics> seams_;
};

/// The index of the best of `candidates`. A later one wins only if it costs `minGain` less than the best so
/// far and removes a visible seam of candidate 0.
[[nodiscard]] std::size_t selectBestArrangement(std::span<const Arrangement> candidates,
                                                const SeamTable& seams, float minGain);

/// Whether every side of the -Y image is continuous with some side of another image. The other five may be in
/// any order and orientation.
[[nodiscard]] bool isBottomFaceContinuous(std::span<const Image, 6> images);

}  // namespace skylume
