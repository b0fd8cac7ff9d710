// Highway per-target header: included once for each instruction set.
#if defined(SKYLUME_SIMD_LOOP_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef SKYLUME_SIMD_LOOP_INL
#undef SKYLUME_SIMD_LOOP_INL
#else
#define SKYLUME_SIMD_LOOP_INL
#endif

#include <hwy/highway.h>

#include <cstddef>

HWY_BEFORE_NAMESPACE();
namespace skylume::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

/// Calls `body(tag, index)` for each full vector of [0, count), then for each remaining lane.
template <typename Lane, typename Body>
HWY_INLINE void forEachSimdBlock(std::size_t count, Body body) {
    const hn::ScalableTag<Lane> vectorTag;
    std::size_t index = 0;
    for (; index + hn::Lanes(vectorTag) <= count; index += hn::Lanes(vectorTag)) {
        body(vectorTag, index);
    }
    for (; index < count; ++index) {
        body(hn::CappedTag<Lane, 1>(), index);
    }
}

}  // namespace skylume::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
