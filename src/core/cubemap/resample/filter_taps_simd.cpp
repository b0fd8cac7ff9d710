#include "core/cubemap/resample/filter_taps.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/cubemap/resample/filter_taps_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace skylume::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

void sumTapsKernel(std::span<const PixelPacket> pixels, std::span<const FilterTap> taps,
                   std::span<const std::uint32_t> tapEnds, std::span<PixelPacket> sums) {
    constexpr std::size_t floatCount = sizeof(PixelPacket) / sizeof(float);
    const hn::CappedTag<float, floatCount / 2> d;
    const std::size_t laneCount = hn::Lanes(d);
    const auto* input = reinterpret_cast<const float*>(pixels.data());
    auto* output = reinterpret_cast<float*>(sums.data());
    std::uint32_t begin = 0;
    for (const std::uint32_t end : tapEnds) {
        for (std::size_t offset = 0; offset < floatCount; offset += 2 * laneCount) {
            auto first = hn::Zero(d);
            auto second = hn::Zero(d);
            for (std::uint32_t i = begin; i < end; ++i) {
                const auto weight = hn::Set(d, taps[i].weight);
                const float* pixel = input + taps[i].pixelIndex * floatCount + offset;
                first = hn::MulAdd(weight, hn::Load(d, pixel), first);
                second = hn::MulAdd(weight, hn::Load(d, pixel + laneCount), second);
            }
            hn::Store(first, d, output + offset);
            hn::Store(second, d, output + offset + laneCount);
        }
        output += floatCount;
        begin = end;
    }
}

}  // namespace skylume::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace skylume {

HWY_EXPORT(sumTapsKernel);

void sumTaps(std::span<const PixelPacket> pixels, std::span<const FilterTap> taps,
             std::span<const std::uint32_t> tapEnds, std::span<PixelPacket> sums) {
    HWY_DYNAMIC_DISPATCH(sumTapsKernel)(pixels, taps, tapEnds, sums);
}

}  // namespace skylume
#endif
