#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/ibl/radiance_cluster_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "core/ibl/radiance_cluster.hpp"

HWY_BEFORE_NAMESPACE();
namespace skylume::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

void addRowToColumns(std::span<const Rgba> row, float weight, float y, const ColumnMoments& moments) {
    const hn::CappedTag<float, 4 * columnPadding> tag;
    const float* source = &row.front().r;
    float* sum = &moments.sum.front().r;
    float* sumY = &moments.sumY.front().r;
    float* sumYY = &moments.sumYY.front().r;
    for (std::size_t i = 0; i < 4 * row.size(); i += hn::Lanes(tag)) {
        // Unlike Max, this propagates NaN, which buildRadianceTree then reports.
        const auto raw = hn::LoadU(tag, source + i);
        const auto value = hn::IfThenZeroElse(hn::Lt(raw, hn::Zero(tag)), raw);
        hn::StoreU(hn::MulAdd(value, hn::Set(tag, weight), hn::LoadU(tag, sum + i)), tag, sum + i);
        hn::StoreU(hn::MulAdd(value, hn::Set(tag, weight * y), hn::LoadU(tag, sumY + i)), tag, sumY + i);
        hn::StoreU(hn::MulAdd(value, hn::Set(tag, weight * y * y), hn::LoadU(tag, sumYY + i)), tag,
                   sumYY + i);
    }
}

}  // namespace skylume::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace skylume {

HWY_EXPORT(addRowToColumns);

void accumulateColumnMoments(std::span<const Rgba> row, float weight, float y, const ColumnMoments& moments) {
    HWY_DYNAMIC_DISPATCH(addRowToColumns)(row, weight, y, moments);
}

}  // namespace skylume
#endif
