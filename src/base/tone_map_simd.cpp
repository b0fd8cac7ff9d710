// The shader code is scalar. Loops of a fixed length apply it to planar blocks of pixels, and the compiler
// vectorizes them for each of Highway's instruction sets.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "base/tone_map_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <numbers>

#include "base/tone_map.hpp"

HWY_BEFORE_NAMESPACE();
namespace skylume::HWY_NAMESPACE {
namespace {

// HLSL's types and intrinsics. Unlike those of <cmath>, they have no calls or branches.
using float3 = glm::vec3;
using uint = std::uint32_t;
using std::abs;

/// As in HLSL, a NaN in `value` gives `bound`.
float min(float value, float bound) {
    return value < bound ? value : bound;
}
float max(float value, float bound) {
    return value > bound ? value : bound;
}

/// For value = 2^exponent m with m in [sqrt(1/2), sqrt(2)), the series ln m = 2 atanh((m - 1) / (m + 1)).
float log2(float value) {
    const auto bits = std::bit_cast<std::int32_t>(value);
    const std::int32_t exponent =
        (bits - std::bit_cast<std::int32_t>(std::numbers::sqrt2_v<float> / 2)) >> 23;
    const auto mantissa = std::bit_cast<float>(bits - exponent * (1 << 23));
    const float s = (mantissa - 1) / (mantissa + 1);
    const float series = s * (1 + s * s * (1.0F / 3 + s * s * (1.0F / 5 + s * s * (1.0F / 7))));
    return static_cast<float>(exponent) + 2 * std::numbers::log2e_v<float> * series;
}

/// The Taylor series about the nearest integer. `value` must be in [-126, 127].
float exp2(float value) {
    const auto biasedExponent = static_cast<std::int32_t>(value + 127.5F);
    const float t = (value - static_cast<float>(biasedExponent - 127)) * std::numbers::ln2_v<float>;
    const float series =
        1 + t * (1 + t * (1.0F / 2 + t * (1.0F / 6 + t * (1.0F / 24 + t * (1.0F / 120 + t * (1.0F / 720))))));
    return series * std::bit_cast<float>(biasedExponent << 23);
}

float pow(float base, float exponent) {
    return exp2(exponent * log2(base));
}
float3 log2(float3 value) {
    return {log2(value.r), log2(value.g), log2(value.b)};
}
float3 exp2(float3 value) {
    return {exp2(value.r), exp2(value.g), exp2(value.b)};
}
float3 min(float3 value, float bound) {
    return {min(value.r, bound), min(value.g, bound), min(value.b, bound)};
}
float3 max(float3 value, float bound) {
    return {max(value.r, bound), max(value.g, bound), max(value.b, bound)};
}
float3 saturate(float3 value) {
    return min(max(value, 0), 1);
}
float3 lerp(float3 a, float3 b, float t) {
    return a * (1 - t) + b * t;
}

#undef SKYLUME_DISPLAY
#include "skylume/display.hlsli"

namespace hn = hwy::HWY_NAMESPACE;

/// Sixteen pixels, one array for each channel.
struct PixelBlock {
    static constexpr std::size_t size = 16;
    std::array<float, size> r, g, b, a;

    /// `pixels` may be fewer than `size`.
    explicit PixelBlock(std::span<const Rgba> pixels) {
        std::array<Rgba, size> padded;
        const Rgba* source = pixels.data();
        if (pixels.size() < size) {
            std::ranges::copy(pixels, padded.begin());
            source = padded.data();
        }
        const hn::CappedTag<float, size> tag;
        for (std::size_t i = 0; i < size; i += hn::Lanes(tag)) {
            hn::Vec<decltype(tag)> red;
            hn::Vec<decltype(tag)> green;
            hn::Vec<decltype(tag)> blue;
            hn::Vec<decltype(tag)> alpha;
            hn::LoadInterleaved4(tag, &source[i].r, red, green, blue, alpha);
            hn::StoreU(red, tag, &r[i]);
            hn::StoreU(green, tag, &g[i]);
            hn::StoreU(blue, tag, &b[i]);
            hn::StoreU(alpha, tag, &a[i]);
        }
    }
};

template <float3 (*MapColor)(float3)>
HWY_FLATTEN void toneMapPixels(float scale, std::span<Rgba> pixels) {
    for (std::size_t first = 0; first < pixels.size(); first += PixelBlock::size) {
        const std::span part = pixels.subspan(first, std::min(PixelBlock::size, pixels.size() - first));
        PixelBlock block(part);
        for (std::size_t i = 0; i < PixelBlock::size; ++i) {
            const float3 color = MapColor(scale * float3(block.r[i], block.g[i], block.b[i]));
            block.r[i] = color.r;
            block.g[i] = color.g;
            block.b[i] = color.b;
        }
        for (std::size_t i = 0; i < part.size(); ++i) {
            part[i] = {block.r[i], block.g[i], block.b[i], block.a[i]};
        }
    }
}

HWY_FLATTEN void quantizePixels(std::span<const Rgba> row, RowQuantization quantization, std::byte* target) {
    const float ditherScale = quantization.dither ? 1 : 0;
    for (std::size_t first = 0; first < row.size(); first += PixelBlock::size) {
        const std::span part = row.subspan(first, std::min(PixelBlock::size, row.size() - first));
        PixelBlock block(part);
        for (std::size_t i = 0; i < PixelBlock::size && quantization.isSrgb; ++i) {
            block.r[i] = skylumeSrgb(block.r[i]);
            block.g[i] = skylumeSrgb(block.g[i]);
            block.b[i] = skylumeSrgb(block.b[i]);
        }
        std::array<std::int32_t, PixelBlock::size> words{};
        for (int i = 0; i < static_cast<int>(PixelBlock::size); ++i) {
            const float offset =
                0.5F + ditherScale * skylumeDither(static_cast<int>(first) + i, quantization.y);
            words[i] =
                static_cast<std::int32_t>(255 * block.r[i] + offset) |
                static_cast<std::int32_t>(255 * block.g[i] + offset) << 8 |
                static_cast<std::int32_t>(255 * block.b[i] + offset) << 16 |
                // NOLINTNEXTLINE(bugprone-incorrect-roundings): it is not negative, and lround is scalar.
                static_cast<std::int32_t>(255 * min(max(block.a[i], 0), 1) + 0.5F) << 24;
        }
        std::memcpy(target + 4 * first, words.data(), 4 * part.size());
    }
}

}  // namespace

void applyToneMapSimd(ToneMap toneMap, float scale, std::span<Rgba> pixels) {
    switch (toneMap) {
        case ToneMap::filmic:
            return toneMapPixels<skylumeFilmic>(scale, pixels);
        case ToneMap::neutral:
            return toneMapPixels<skylumeNeutral>(scale, pixels);
        case ToneMap::agx:
            return toneMapPixels<skylumeAgx>(scale, pixels);
        case ToneMap::none:
            return toneMapPixels<saturate>(scale, pixels);
    }
}

void quantizeRowSimd(std::span<const Rgba> row, RowQuantization quantization, std::byte* target) {
    quantizePixels(row, quantization, target);
}

}  // namespace skylume::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace skylume {

HWY_EXPORT(applyToneMapSimd);
HWY_EXPORT(quantizeRowSimd);

void applyToneMap(ToneMap toneMap, float scale, std::span<Rgba> pixels) {
    HWY_DYNAMIC_DISPATCH(applyToneMapSimd)(toneMap, scale, pixels);
}

glm::vec3 applyToneMap(ToneMap toneMap, glm::vec3 color) {
    Rgba pixel{color.r, color.g, color.b};
    applyToneMap(toneMap, 1, {&pixel, 1});
    return {pixel.r, pixel.g, pixel.b};
}

void quantizeRow(std::span<const Rgba> row, const RowQuantization& quantization, std::byte* target) {
    HWY_DYNAMIC_DISPATCH(quantizeRowSimd)(row, quantization, target);
}

}  // namespace skylume
#endif
