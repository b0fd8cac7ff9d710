#pragma once

#include <span>
#include <string_view>

#include "core/cubemap/seams.hpp"

// The orders in which applications store six faces without naming them, and the choice among them by seams.
namespace skylume {

/// How one family of applications maps six images to cube faces.
struct FaceConvention {
    std::string_view name;
    Arrangement arrangement;  ///< `Placement::source` is the index of the image.
};

/// OpenEXR's cube is right-handed, so its +X image is the -X face.
inline constexpr FaceConvention openExrConvention{
    "OpenEXR", {{{Face::nx}, {Face::px}, {Face::py, {2}}, {Face::ny, {2}}, {Face::pz}, {Face::nz}}}};

/// For strips and numbered files. Face order is the first.
[[nodiscard]] std::span<const FaceConvention> getSequenceOrders();
/// For the cells of a grid, by rows. Face order is the first.
[[nodiscard]] std::span<const FaceConvention> getGridOrders();

/// What the twelve edges show about an arrangement.
struct EdgeEvidence {
    int brokenCount = 0;
    /// Of those, the edges that do not border -Y. Many skies have a placeholder as their bottom face.
    int brokenUpperCount = 0;
    /// Most edges match clearly better than other pairs of sides do, or the borders have a single color.
    /// False for noise and starfields, which have no broken edge in any arrangement.
    bool isContinuous = false;

    /// A straight line along an edge can look broken, but a misplaced face breaks more edges.
    [[nodiscard]] bool isContradicted() const { return brokenUpperCount > (isContinuous ? 2 : 0); }
    [[nodiscard]] bool isConfirmed() const { return isContinuous && brokenUpperCount == 0; }
};

[[nodiscard]] EdgeEvidence evaluateEdges(const SeamTable& seams, const Arrangement& arrangement);

/// The first of `orders`, unless the edges confirm another that removes a visible seam.
[[nodiscard]] const FaceConvention& selectFaceOrder(std::span<const FaceConvention> orders,
                                                    const SeamTable& seams);

/// Whether each image clearly continues into the next, as the sixths of one wide image do.
[[nodiscard]] bool isContinuousSequence(const SeamTable& seams);

/// Whether -Y joins the sides in its orientation in `arrangement`, and clearly not in the opposite one. False
/// for a bottom face of a single color.
[[nodiscard]] bool hasMatchingBottomDetail(const SeamTable& seams, const Arrangement& arrangement);

}  // namespace skylume
