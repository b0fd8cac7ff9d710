#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/image/reductions_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include <algorithm>
#include <array>

#include "core/image/reductions.hpp"
#include "core/image/simd_loop-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace skylume::HWY_NAMESPACE {
namespace {

template <typename Word>
std::uint32_t reduceMaxWord(Bytes bytes) {
    const hn::CappedTag<Word, 32> tag;
    const auto* words = reinterpret_cast<const Word*>(bytes.data());
    const std::size_t count = bytes.size() / sizeof(Word);
    auto maxima = hn::Zero(tag);
    std::size_t index = 0;
    for (; index + hn::Lanes(tag) <= count; index += hn::Lanes(tag)) {
        maxima = hn::Max(maxima, hn::LoadU(tag, words + index));
    }
    std::array<Word, 64> candidates{};
    hn::StoreU(maxima, tag, candidates.data());
    std::copy(words + index, words + count, candidates.begin() + 32);
    return *std::max_element(candidates.begin(), candidates.end());
}

}  // namespace

std::uint32_t findMaxWordSimd(Bytes words, std::size_t wordSize) {
    return wordSize == 2 ? reduceMaxWord<std::uint16_t>(words) : reduceMaxWord<std::uint32_t>(words);
}

bool isAlphaConstantSimd(Bytes pixels, std::size_t sampleSize, std::uint32_t expected) {
    // A pixel is `sampleSize` 32-bit words, and alpha is in the high bits of the last one.
    const auto* words = reinterpret_cast<const std::uint32_t*>(pixels.data());
    const auto shift = static_cast<std::uint32_t>(32 - 8 * sampleSize);
    const auto lastWordIndex = static_cast<std::uint32_t>(sampleSize - 1);
    bool allEqual = true;
    forEachSimdBlock<std::uint32_t>(pixels.size() / 4, [&](auto tag, std::size_t index) HWY_ATTR {
        const auto wordIndex = hn::Add(hn::Iota(tag, 0), hn::Set(tag, static_cast<std::uint32_t>(index)));
        const auto isLast =
            hn::Eq(hn::And(wordIndex, hn::Set(tag, lastWordIndex)), hn::Set(tag, lastWordIndex));
        const auto highBits = hn::And(hn::LoadU(tag, words + index), hn::Set(tag, UINT32_MAX << shift));
        allEqual &= hn::AllFalse(tag, hn::AndNot(hn::Eq(highBits, hn::Set(tag, expected << shift)), isLast));
    });
    return allEqual;
}

void extendValueRangeSimd(ValueRange& range, std::span<const Rgba> pixels) {
    // Fast path: nearly all vectors are within [0, range.maximum] and need only two comparisons.
    const auto* values = reinterpret_cast<const float*>(pixels.data());
    forEachSimdBlock<float>(4 * pixels.size(), [&](auto tag, std::size_t index) HWY_ATTR {
        const auto value = hn::LoadU(tag, values + index);
        const auto inRange =
            hn::And(hn::Ge(value, hn::Zero(tag)), hn::Le(value, hn::Set(tag, range.maximum)));
        if (HWY_UNLIKELY(!hn::AllTrue(tag, inRange))) {
            for (const float lane : std::span(values + index, hn::Lanes(tag))) {
                const bool isValid = lane >= 0 && lane <= hwy::HighestValue<float>();
                range.hasInvalidValue |= !isValid;
                range.maximum = isValid && lane > range.maximum ? lane : range.maximum;
            }
        }
    });
}

}  // namespace skylume::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace skylume {

HWY_EXPORT(findMaxWordSimd);
HWY_EXPORT(isAlphaConstantSimd);
HWY_EXPORT(extendValueRangeSimd);

std::uint32_t findMaxWord(Bytes words, std::size_t wordSize) {
    return HWY_DYNAMIC_DISPATCH(findMaxWordSimd)(words, wordSize);
}

bool isAlphaConstant(Bytes pixels, std::size_t sampleSize, std::uint32_t expected) {
    return HWY_DYNAMIC_DISPATCH(isAlphaConstantSimd)(pixels, sampleSize, expected);
}

void extendValueRange(ValueRange& range, std::span<const Rgba> pixels) {
    HWY_DYNAMIC_DISPATCH(extendValueRangeSimd)(range, pixels);
}

}  // namespace skylume
#endif
