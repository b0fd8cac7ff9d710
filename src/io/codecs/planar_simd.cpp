#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "io/codecs/planar_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "core/image/simd_loop-inl.hpp"
#include "io/codecs/planar.hpp"
#include "io/files/byte_stream.hpp"

HWY_BEFORE_NAMESPACE();
namespace skylume::HWY_NAMESPACE {
namespace {

template <typename Sample>
void interleaveSamples(std::array<const std::byte*, 4> planes, std::size_t count, std::byte* pixels) {
    forEachSimdBlock<Sample>(count, [=](auto tag, std::size_t x) HWY_ATTR {
        const auto loadPlane = [&](std::size_t plane) HWY_ATTR {
            return hn::LoadU(tag, reinterpret_cast<const Sample*>(planes[plane]) + x);
        };
        hn::StoreInterleaved4(loadPlane(0), loadPlane(1), loadPlane(2), loadPlane(3), tag,
                              reinterpret_cast<Sample*>(pixels) + 4 * x);
    });
}

template <typename Sample>
void deinterleaveSamples(const std::byte* pixels, std::size_t count, std::array<std::byte*, 4> planes) {
    forEachSimdBlock<Sample>(count, [=](auto tag, std::size_t x) HWY_ATTR {
        hn::Vec<decltype(tag)> first, second, third, fourth;
        hn::LoadInterleaved4(tag, reinterpret_cast<const Sample*>(pixels) + 4 * x, first, second, third,
                             fourth);
        hn::StoreU(first, tag, reinterpret_cast<Sample*>(planes[0]) + x);
        hn::StoreU(second, tag, reinterpret_cast<Sample*>(planes[1]) + x);
        hn::StoreU(third, tag, reinterpret_cast<Sample*>(planes[2]) + x);
        hn::StoreU(fourth, tag, reinterpret_cast<Sample*>(planes[3]) + x);
    });
}

/// In-place prefix sum that removes the bias of 128. The first delta is unbiased.
void computePrefixSum(std::uint8_t* deltas, std::size_t count) {
    std::size_t index = 0;
#if HWY_TARGET != HWY_SCALAR
    const hn::Full128<std::uint8_t> tag;
    auto carry = hn::Set(tag, 128);
    for (; index + 16 <= count; index += 16) {
        auto sums = hn::Sub(hn::LoadU(tag, deltas + index), hn::Set(tag, 128));
        sums = hn::Add(sums, hn::ShiftLeftBytes<1>(tag, sums));
        sums = hn::Add(sums, hn::ShiftLeftBytes<2>(tag, sums));
        sums = hn::Add(sums, hn::ShiftLeftBytes<4>(tag, sums));
        sums = hn::Add(sums, hn::ShiftLeftBytes<8>(tag, sums));
        hn::StoreU(hn::Add(sums, carry), tag, deltas + index);
        carry = hn::Add(carry, hn::TableLookupBytes(sums, hn::Set(tag, 15)));
    }
#endif
    for (index = HWY_MAX(index, 1); index < count; ++index) {
        deltas[index] = static_cast<std::uint8_t>(deltas[index - 1] + deltas[index] - 128);
    }
}

}  // namespace

void interleavePlanesSimd(const std::array<const std::byte*, 4>& planes, std::size_t sampleSize,
                          std::size_t count, std::byte* pixels) {
    constexpr std::array kernels{interleaveSamples<std::uint8_t>, interleaveSamples<std::uint16_t>,
                                 interleaveSamples<std::uint32_t>};
    kernels.at(sampleSize / 2)(planes, count, pixels);
}

void deinterleavePlanesSimd(const std::byte* pixels, std::size_t sampleSize, std::size_t count,
                            const std::array<std::byte*, 4>& planes) {
    constexpr std::array kernels{deinterleaveSamples<std::uint8_t>, deinterleaveSamples<std::uint16_t>,
                                 deinterleaveSamples<std::uint32_t>};
    kernels.at(sampleSize / 2)(pixels, count, planes);
}

void applyExrPredictorSimd(const std::uint8_t* samples, std::size_t halfSize, std::uint8_t* deltas) {
    deltas[0] = samples[0];
    deltas[halfSize] = static_cast<std::uint8_t>(samples[1] - samples[2 * halfSize - 2] + 128);
    forEachSimdBlock<std::uint8_t>(halfSize - 1, [=](auto tag, std::size_t index) HWY_ATTR {
        hn::Vec<decltype(tag)> even, odd, previousEven, previousOdd;
        hn::LoadInterleaved2(tag, samples + 2 * index, previousEven, previousOdd);
        hn::LoadInterleaved2(tag, samples + 2 * index + 2, even, odd);
        hn::StoreU(hn::Add(hn::Sub(even, previousEven), hn::Set(tag, 128)), tag, deltas + index + 1);
        hn::StoreU(hn::Add(hn::Sub(odd, previousOdd), hn::Set(tag, 128)), tag, deltas + halfSize + index + 1);
    });
}

void undoExrPredictorSimd(std::uint8_t* deltas, std::size_t halfSize, std::uint8_t* samples) {
    computePrefixSum(deltas, 2 * halfSize);
    forEachSimdBlock<std::uint8_t>(halfSize, [=](auto tag, std::size_t index) HWY_ATTR {
        hn::StoreInterleaved2(hn::LoadU(tag, deltas + index), hn::LoadU(tag, deltas + halfSize + index), tag,
                              samples + 2 * index);
    });
}

}  // namespace skylume::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace skylume {

HWY_EXPORT(interleavePlanesSimd);
HWY_EXPORT(deinterleavePlanesSimd);
HWY_EXPORT(applyExrPredictorSimd);
HWY_EXPORT(undoExrPredictorSimd);

void interleavePlanes(const std::array<const std::byte*, 4>& planes, std::size_t sampleSize,
                      std::size_t count, std::byte* pixels) {
    HWY_DYNAMIC_DISPATCH(interleavePlanesSimd)(planes, sampleSize, count, pixels);
}

void deinterleavePlanes(const std::byte* pixels, std::size_t sampleSize, std::size_t count,
                        const std::array<std::byte*, 4>& planes) {
    HWY_DYNAMIC_DISPATCH(deinterleavePlanesSimd)(pixels, sampleSize, count, planes);
}

void applyExrPredictor(Bytes samples, std::byte* deltas) {
    HWY_DYNAMIC_DISPATCH(applyExrPredictorSimd)(asUint8(samples.data()), samples.size() / 2, asUint8(deltas));
}

void undoExrPredictor(std::span<std::byte> deltas, std::byte* samples) {
    HWY_DYNAMIC_DISPATCH(undoExrPredictorSimd)(asUint8(deltas.data()), deltas.size() / 2, asUint8(samples));
}

}  // namespace skylume
#endif
