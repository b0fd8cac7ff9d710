#include "core/cubemap/face_order.hpp"

#include <algorithm>
#include <vector>

namespace skylume {
namespace {

/// A seam cost below this is a clear match; the mean over all pairs of sides is 0.
constexpr float maxMatchingCost = -0.25F;
/// The cost that a different order must save; a misplaced or rotated face breaks four edges.
constexpr float minOrderGain = 2;

/// `storedFaces` lists the face that each image shows.
constexpr FaceConvention makeFaceOrder(std::string_view name, const std::array<Face, 6>& storedFaces) {
    FaceConvention order{name, {}};
    for (std::size_t index = 0; index < storedFaces.size(); ++index) {
        order.arrangement.at(getFaceIndex(storedFaces.at(index))).source = allFaces.at(index);
    }
    return order;
}

}  // namespace

std::span<const FaceConvention> getSequenceOrders() {
    using enum Face;
    static constexpr std::array orders{
        makeFaceOrder("face order", allFaces),
        makeFaceOrder("Pano2VR, Pannellum and Minecraft", {pz, px, nz, nx, py, ny}),
        makeFaceOrder("krpano", {nx, pz, px, nz, py, ny}),
        makeFaceOrder("Marzipano", {nz, ny, pz, nx, px, py}),
        makeFaceOrder("Unity", {pz, nz, px, nx, py, ny}),
        openExrConvention,
    };
    return orders;
}

std::span<const FaceConvention> getGridOrders() {
    using enum Face;
    static constexpr std::array orders{
        makeFaceOrder("face order", allFaces),
        makeFaceOrder("Minecraft and OptiFine", {ny, py, nz, nx, pz, px}),
        makeFaceOrder("Blender", {nx, nz, px, ny, py, pz}),
    };
    return orders;
}

EdgeEvidence evaluateEdges(const SeamTable& seams, const Arrangement& arrangement) {
    constexpr float maxUniformRatio = 0.1F;
    EdgeEvidence evidence;
    int matchingCount = 0;
    bool isUniform = true;
    for (const CubeEdge& edge : getCubeEdges()) {
        const SeamMetrics& seam = seams.getSeam(edge, arrangement);
        const bool bordersBottom = edge.first.face == Face::ny || edge.second.face == Face::ny;
        evidence.brokenCount += seam.isBroken() ? 1 : 0;
        evidence.brokenUpperCount += seam.isBroken() && !bordersBottom ? 1 : 0;
        matchingCount += !seam.isBroken() && seam.cost < maxMatchingCost ? 1 : 0;
        isUniform = isUniform && seam.ratio < maxUniformRatio;
    }
    evidence.isContinuous = matchingCount > 6 || isUniform;
    return evidence;
}

const FaceConvention& selectFaceOrder(std::span<const FaceConvention> orders, const SeamTable& seams) {
    std::vector<Arrangement> candidates(orders.size());
    std::ranges::transform(orders, candidates.begin(), &FaceConvention::arrangement);
    const FaceConvention& best = orders[selectBestArrangement(candidates, seams, minOrderGain)];
    const EdgeEvidence evidence = evaluateEdges(seams, best.arrangement);
    return evidence.isContinuous && !evidence.isContradicted() ? best : orders[0];
}

bool isContinuousSequence(const SeamTable& seams) {
    constexpr CubeEdge rightToLeft{{Face::pz, 1}, {Face::px, 3}};
    float costSum = 0;
    for (std::size_t index = 1; index < allFaces.size(); ++index) {
        const SeamMetrics& seam = seams.getSeam(rightToLeft, {allFaces.at(index - 1)}, {allFaces.at(index)});
        if (seam.isBroken()) {
            return false;
        }
        costSum += seam.cost;
    }
    return costSum < 5 * maxMatchingCost;
}

bool hasMatchingBottomDetail(const SeamTable& seams, const Arrangement& arrangement) {
    Arrangement opposite = arrangement;
    Orientation& bottom = opposite[getFaceIndex(Face::ny)].orientation;
    bottom = bottom.composeWith({2});
    const EdgeEvidence evidence = evaluateEdges(seams, arrangement);
    return evidence.brokenCount == evidence.brokenUpperCount &&
           seams.computeCost(arrangement) < seams.computeCost(opposite) - minOrderGain;
}

}  // namespace skylume
