#include "core/cubemap/resample/coverage.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/cubemap/resample/coverage_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace skylume::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

/// By Green's theorem, a polygon's area within pixel row [0, 1] is the sum over its edges of the integral of
/// clamp(y, 0, 1) dx. Each SIMD lane integrates one edge.
void computePixelCoverageKernel(const Quad& quad, PixelRect rect, float* areas) {
    const hn::CappedTag<float, 4> d;
    const auto zero = hn::Zero(d);
    const auto one = hn::Set(d, 1);
    const auto epsilon = hn::Set(d, 1e-6F);
    const int columnCount = rect.max.x - rect.min.x;
    const int rowCount = rect.max.y - rect.min.y;
    for (std::size_t edge = 0; edge < 4; edge += hn::Lanes(d)) {
        auto ax = zero;
        auto ay = zero;
        hn::LoadInterleaved2(d, &quad[edge].x, ax, ay);
        ax = hn::Sub(ax, hn::Set(d, static_cast<float>(rect.min.x)));
        ay = hn::Sub(ay, hn::Set(d, static_cast<float>(rect.min.y)));
#if HWY_TARGET == HWY_SCALAR
        const auto bx = hn::Set(d, quad[(edge + 1) % 4].x - static_cast<float>(rect.min.x));
        const auto by = hn::Set(d, quad[(edge + 1) % 4].y - static_cast<float>(rect.min.y));
#else
        const auto bx = hn::Shuffle0321(ax);
        const auto by = hn::Shuffle0321(ay);
#endif
        const auto deltaX = hn::Sub(bx, ax);
        const auto slope =
            hn::IfThenElseZero(hn::Gt(hn::Abs(deltaX), epsilon), hn::Div(hn::Sub(by, ay), deltaX));
        float* area = areas;
        auto left = zero;
        for (int column = 0; column < columnCount; ++column, left = hn::Add(left, one)) {
            // Clip each edge to the column.
            const auto startX = hn::Min(hn::Max(ax, left), hn::Add(left, one));
            const auto endX = hn::Min(hn::Max(bx, left), hn::Add(left, one));
            const auto width = hn::Sub(endX, startX);
            const auto y0 = hn::MulAdd(slope, hn::Sub(startX, ax), ay);
            const auto y1 = hn::MulAdd(slope, hn::Sub(endX, ax), ay);
            auto top = hn::Min(y0, y1);
            auto bottom = hn::Max(y0, y1);
            for (int row = 0; row < rowCount;
                 ++row, ++area, top = hn::Sub(top, one), bottom = hn::Sub(bottom, one)) {
                const auto deltaY = hn::Sub(bottom, top);
                const auto low = hn::Min(hn::Max(top, zero), one);
                const auto high = hn::Min(hn::Max(bottom, zero), one);
                const auto fullCoverage = hn::Max(hn::Sub(bottom, hn::Max(top, one)), zero);
                // Integral of clamp(y, 0, 1) dy over [top, bottom]: (high^2 - low^2) / 2, plus the part with
                // y > 1. Dividing by deltaY gives the mean along the edge.
                const auto integral = hn::MulAdd(hn::Mul(hn::Set(d, 0.5F), hn::Sub(high, low)),
                                                 hn::Add(high, low), fullCoverage);
                const auto mean = hn::IfThenElse(hn::Gt(deltaY, epsilon), hn::Div(integral, deltaY), low);
                *area = (edge > 0 ? *area : 0) + hn::GetLane(hn::SumOfLanes(d, hn::Mul(width, mean)));
            }
        }
    }
}

}  // namespace skylume::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace skylume {

HWY_EXPORT(computePixelCoverageKernel);

void computePixelCoverage(const Quad& quad, PixelRect rect, float* areas) {
    HWY_DYNAMIC_DISPATCH(computePixelCoverageKernel)(quad, rect, areas);
}

}  // namespace skylume
#endif
