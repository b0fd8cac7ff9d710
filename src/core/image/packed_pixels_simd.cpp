#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/image/packed_pixels_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include <cstring>

#include "core/image/packed_pixels.hpp"
#include "core/image/srgb_lut.hpp"

HWY_BEFORE_NAMESPACE();
namespace skylume::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

constexpr std::size_t maxLanes = 16;
using FloatTag = hn::CappedTag<float, maxLanes>;
using IntTag = hn::RebindToSigned<FloatTag>;
using FloatVector = hn::Vec<FloatTag>;
using IntVector = hn::Vec<IntTag>;

HWY_INLINE FloatVector splatFloat(float value) {
    return hn::Set(FloatTag(), value);
}
HWY_INLINE IntVector splatInt(std::int32_t value) {
    return hn::Set(IntTag(), value);
}
HWY_INLINE IntVector getFloatBits(FloatVector value) {
    return hn::BitCast(IntTag(), value);
}
HWY_INLINE FloatVector makePowerOfTwo(IntVector biasedExponent) {
    return hn::BitCast(FloatTag(), hn::ShiftLeft<23>(biasedExponent));
}
template <int Shift, int Width>
HWY_INLINE IntVector extractBits(IntVector word) {
    return hn::And(hn::ShiftRight<Shift>(word), splatInt((1 << Width) - 1));
}
template <int Shift, int Width>
HWY_INLINE FloatVector extractScaledBits(IntVector word, FloatVector scale) {
    return hn::Mul(hn::ConvertTo(FloatTag(), extractBits<Shift, Width>(word)), scale);
}
/// Clamps to [0, maxValue]. NaN becomes 0.
HWY_INLINE FloatVector clampToRange(FloatVector value, float maxValue) {
    return hn::Min(hn::IfThenElseZero(hn::Gt(value, splatFloat(0)), value), splatFloat(maxValue));
}
template <int GreenShift, int BlueShift>
HWY_INLINE IntVector packChannels(IntVector red, IntVector green, IntVector blue) {
    return hn::Or(red, hn::Or(hn::ShiftLeft<GreenShift>(green), hn::ShiftLeft<BlueShift>(blue)));
}

// Half, 11-bit and 10-bit floats all have 5 exponent bits with bias 15, so 127 - 15 = 112 rebiases to float.
// Highway's half conversion is used only with F16C: its fallback truncates and loses infinities.
template <int Mantissa>
HWY_INLINE FloatVector decodeSmallFloat(IntVector code) {
    const IntVector normal = hn::Add(hn::ShiftLeft<23 - Mantissa>(code), splatInt(112 << 23));
    const IntVector infinityOrNan = hn::Or(normal, splatInt(255 << 23));
    const IntVector subnormal =
        getFloatBits(hn::Mul(hn::ConvertTo(FloatTag(), code), splatFloat(1.0F / (1 << (14 + Mantissa)))));
    const IntVector normalOrSpecial =
        hn::IfThenElse(hn::Lt(code, splatInt(31 << Mantissa)), normal, infinityOrNan);
    return hn::BitCast(FloatTag(),
                       hn::IfThenElse(hn::Lt(code, splatInt(1 << Mantissa)), subnormal, normalOrSpecial));
}

template <int Mantissa>
HWY_INLINE IntVector encodeSmallFloat(FloatVector unclamped) {
    const FloatVector value = clampToRange(unclamped, 65536 - (1 << (15 - Mantissa)));
    const IntVector bits = getFloatBits(value);
    const IntVector roundingBias =
        hn::Add(splatInt((1 << (22 - Mantissa)) - 1 - (112 << 23)), extractBits<23 - Mantissa, 1>(bits));
    const IntVector normal = hn::ShiftRight<23 - Mantissa>(hn::Add(bits, roundingBias));
    const IntVector subnormal =
        hn::NearestInt(hn::Mul(hn::Min(value, splatFloat(1)), splatFloat(1 << (14 + Mantissa))));
    return hn::IfThenElse(hn::Lt(bits, splatInt(113 << 23)), subnormal, normal);
}

HWY_INLINE IntVector encodeUnorm8(FloatVector value) {
    return hn::NearestInt(hn::Mul(clampToRange(value, 1), splatFloat(255)));
}

struct Linear8 {
    static HWY_INLINE void decode(IntVector word, float* rgba) {
        const auto decodeUnorm8 = [](IntVector code) HWY_ATTR {
            return hn::Div(hn::ConvertTo(FloatTag(), code), splatFloat(255));
        };
        hn::StoreInterleaved4(decodeUnorm8(extractBits<0, 8>(word)), decodeUnorm8(extractBits<8, 8>(word)),
                              decodeUnorm8(extractBits<16, 8>(word)), decodeUnorm8(extractBits<24, 8>(word)),
                              FloatTag(), rgba);
    }
    static HWY_INLINE IntVector encode(FloatVector r, FloatVector g, FloatVector b, FloatVector a) {
        return hn::Or(packChannels<8, 16>(encodeUnorm8(r), encodeUnorm8(g), encodeUnorm8(b)),
                      hn::ShiftLeft<24>(encodeUnorm8(a)));
    }
};

struct Srgb8 {
    const std::int32_t* encodeLut = getSrgb8EncodeLut().data();

    [[nodiscard]] HWY_INLINE IntVector encodeChannel(FloatVector value) const {
        const IntVector bits = hn::Max(
            hn::Sub(getFloatBits(clampToRange(value, 1)), splatInt(srgb8EncodeLutMinBits)), splatInt(0));
        const IntVector lutEntry = hn::GatherIndex(IntTag(), encodeLut, hn::ShiftRight<16>(bits));
        return hn::ShiftRight<16>(hn::Add(lutEntry, extractBits<0, 16>(bits)));
    }
    [[nodiscard]] HWY_INLINE IntVector encode(FloatVector r, FloatVector g, FloatVector b,
                                              FloatVector a) const {
        return hn::Or(packChannels<8, 16>(encodeChannel(r), encodeChannel(g), encodeChannel(b)),
                      hn::ShiftLeft<24>(encodeUnorm8(a)));
    }
};

/// RGBE and RGB9E5: three mantissas of `Width` bits, then an exponent.
/// value = mantissa * 2^(exponent - Bias - Width).
template <int Width, int Bias>
struct SharedExponent {
    static constexpr int exponentWidth = 32 - 3 * Width;
    /// Added to the stored exponent, gives the biased float exponent of one mantissa unit.
    static constexpr int unitExponentOffset = 127 - Bias - Width;

    static HWY_INLINE void decode(IntVector word, float* rgba) {
        const FloatVector mantissaUnit = makePowerOfTwo(hn::Max(
            hn::Add(extractBits<3 * Width, exponentWidth>(word), splatInt(unitExponentOffset)), splatInt(0)));
        hn::StoreInterleaved4(extractScaledBits<0, Width>(word, mantissaUnit),
                              extractScaledBits<Width, Width>(word, mantissaUnit),
                              extractScaledBits<2 * Width, Width>(word, mantissaUnit), splatFloat(1),
                              FloatTag(), rgba);
    }
    static HWY_INLINE IntVector encode(FloatVector r, FloatVector g, FloatVector b, FloatVector /*alpha*/) {
        constexpr float maxValue = Width == 8 ? maxRgbe8Value : maxRgb9e5Value;
        r = clampToRange(r, maxValue);
        g = clampToRange(g, maxValue);
        b = clampToRange(b, maxValue);
        // Adding half a unit first increments the exponent if the largest mantissa would round up to 2^Width.
        const IntVector maxChannelBits =
            hn::Add(getFloatBits(hn::Max(r, hn::Max(g, b))), splatInt(1 << (23 - Width)));
        const IntVector unitExponent =
            hn::Max(hn::Sub(hn::ShiftRight<23>(maxChannelBits), splatInt(Width - 1)),
                    splatInt(HWY_MAX(unitExponentOffset, 1)));
        const FloatVector scale = makePowerOfTwo(hn::Sub(splatInt(254), unitExponent));
        const IntVector mantissas = packChannels<Width, 2 * Width>(hn::NearestInt(hn::Mul(r, scale)),
                                                                   hn::NearestInt(hn::Mul(g, scale)),
                                                                   hn::NearestInt(hn::Mul(b, scale)));
        const IntVector exponent =
            hn::ShiftLeft<3 * Width>(hn::Sub(unitExponent, splatInt(unitExponentOffset)));
        return hn::IfThenZeroElse(hn::Eq(mantissas, splatInt(0)), hn::Or(mantissas, exponent));
    }
};

struct R11g11b10 {
    static HWY_INLINE void decode(IntVector word, float* rgba) {
        hn::StoreInterleaved4(
            decodeSmallFloat<6>(extractBits<0, 11>(word)), decodeSmallFloat<6>(extractBits<11, 11>(word)),
            decodeSmallFloat<5>(extractBits<22, 10>(word)), splatFloat(1), FloatTag(), rgba);
    }
    static HWY_INLINE IntVector encode(FloatVector r, FloatVector g, FloatVector b, FloatVector /*alpha*/) {
        return packChannels<11, 22>(encodeSmallFloat<6>(r), encodeSmallFloat<6>(g), encodeSmallFloat<5>(b));
    }
};

/// Runs `kernel` on vectors of elements of `In` input and `Out` output bytes. The remainder uses a padded
/// copy.
template <std::size_t In, std::size_t Out, typename Kernel>
HWY_INLINE void forEachVector(const void* source, void* target, std::size_t count, Kernel kernel) {
    const auto* in = static_cast<const std::uint8_t*>(source);
    auto* out = static_cast<std::uint8_t*>(target);
    const std::size_t lanes = hn::Lanes(FloatTag());
    for (; count >= lanes; count -= lanes, in += lanes * In, out += lanes * Out) {
        kernel(in, out);
    }
    if (count > 0) {
        HWY_ALIGN std::uint8_t paddedIn[maxLanes * In] = {};
        HWY_ALIGN std::uint8_t paddedOut[maxLanes * Out];
        std::memcpy(paddedIn, in, count * In);
        kernel(paddedIn, paddedOut);
        std::memcpy(out, paddedOut, count * Out);
    }
}

template <typename Codec>
void decodeWords(const std::byte* source, std::span<Rgba> pixels) {
    forEachVector<4, 16>(source, pixels.data(), pixels.size(), [](const void* in, void* out) HWY_ATTR {
        Codec::decode(hn::LoadU(IntTag(), static_cast<const std::int32_t*>(in)), static_cast<float*>(out));
    });
}

template <typename Codec>
void encodeWords(std::span<const Rgba> pixels, std::byte* target) {
    const Codec codec;
    forEachVector<16, 4>(pixels.data(), target, pixels.size(), [&](const void* in, void* out) HWY_ATTR {
        FloatVector r;
        FloatVector g;
        FloatVector b;
        FloatVector a;
        hn::LoadInterleaved4(FloatTag(), static_cast<const float*>(in), r, g, b, a);
        hn::StoreU(codec.encode(r, g, b, a), IntTag(), static_cast<std::int32_t*>(out));
    });
}

#if HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX2 && !defined(HWY_DISABLE_F16C)

void decodeHalves(const std::byte* source, std::span<Rgba> pixels) {
    forEachVector<2, 4>(source, pixels.data(), 4 * pixels.size(), [](const void* in, void* out) HWY_ATTR {
        const hn::Rebind<hwy::float16_t, FloatTag> halfTag;
        hn::StoreU(hn::PromoteTo(FloatTag(), hn::LoadU(halfTag, static_cast<const hwy::float16_t*>(in))),
                   FloatTag(), static_cast<float*>(out));
    });
}

void encodeHalves(std::span<const Rgba> pixels, std::byte* target) {
    forEachVector<4, 2>(pixels.data(), target, 4 * pixels.size(), [](const void* in, void* out) HWY_ATTR {
        const hn::Rebind<hwy::float16_t, FloatTag> halfTag;
        const FloatVector value = hn::LoadU(FloatTag(), static_cast<const float*>(in));
        const FloatVector saturated = hn::Max(hn::Min(value, splatFloat(65504)), splatFloat(-65504));
        hn::StoreU(hn::DemoteTo(halfTag, hn::IfThenElse(hn::IsFinite(value), saturated, value)), halfTag,
                   static_cast<hwy::float16_t*>(out));
    });
}

#else

void decodeHalves(const std::byte* source, std::span<Rgba> pixels) {
    forEachVector<2, 4>(source, pixels.data(), 4 * pixels.size(), [](const void* in, void* out) HWY_ATTR {
        const hn::Rebind<std::uint16_t, IntTag> halfTag;
        const IntVector code =
            hn::PromoteTo(IntTag(), hn::LoadU(halfTag, static_cast<const std::uint16_t*>(in)));
        const FloatVector sign = hn::BitCast(FloatTag(), hn::ShiftLeft<31>(hn::ShiftRight<15>(code)));
        hn::StoreU(hn::Or(decodeSmallFloat<10>(extractBits<0, 15>(code)), sign), FloatTag(),
                   static_cast<float*>(out));
    });
}

void encodeHalves(std::span<const Rgba> pixels, std::byte* target) {
    forEachVector<4, 2>(pixels.data(), target, 4 * pixels.size(), [](const void* in, void* out) HWY_ATTR {
        const FloatVector value = hn::LoadU(FloatTag(), static_cast<const float*>(in));
        const IntVector magnitude = getFloatBits(hn::Abs(value));
        const IntVector infinityOrNan =
            hn::IfThenElse(hn::Eq(magnitude, splatInt(255 << 23)), splatInt(0x7C00), splatInt(0x7E00));
        const IntVector code = hn::IfThenElse(hn::Lt(magnitude, splatInt(255 << 23)),
                                              encodeSmallFloat<10>(hn::Abs(value)), infinityOrNan);
        const IntVector sign = hn::And(hn::ShiftRight<16>(getFloatBits(value)), splatInt(0x8000));
        const hn::Rebind<std::uint16_t, IntTag> halfTag;
        hn::StoreU(hn::DemoteTo(halfTag, hn::Or(code, sign)), halfTag, static_cast<std::uint16_t*>(out));
    });
}

#endif

}  // namespace

void decodePackedPixelsSimd(PixelFormat format, const std::byte* source, std::span<Rgba> pixels) {
    switch (format) {
        case PixelFormat::linear8:
            return decodeWords<Linear8>(source, pixels);
        case PixelFormat::rgbe8:
            return decodeWords<SharedExponent<8, 128>>(source, pixels);
        case PixelFormat::rgb9e5:
            return decodeWords<SharedExponent<9, 15>>(source, pixels);
        case PixelFormat::r11g11b10f:
            return decodeWords<R11g11b10>(source, pixels);
        default:
            return decodeHalves(source, pixels);
    }
}

void encodePackedPixelsSimd(PixelFormat format, std::span<const Rgba> pixels, std::byte* target) {
    switch (format) {
        case PixelFormat::srgb8:
            return encodeWords<Srgb8>(pixels, target);
        case PixelFormat::linear8:
            return encodeWords<Linear8>(pixels, target);
        case PixelFormat::rgbe8:
            return encodeWords<SharedExponent<8, 128>>(pixels, target);
        case PixelFormat::rgb9e5:
            return encodeWords<SharedExponent<9, 15>>(pixels, target);
        case PixelFormat::r11g11b10f:
            return encodeWords<R11g11b10>(pixels, target);
        default:
            return encodeHalves(pixels, target);
    }
}

}  // namespace skylume::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace skylume {

HWY_EXPORT(decodePackedPixelsSimd);
HWY_EXPORT(encodePackedPixelsSimd);

void decodePackedPixels(PixelFormat format, const std::byte* source, std::span<Rgba> pixels) {
    HWY_DYNAMIC_DISPATCH(decodePackedPixelsSimd)(format, source, pixels);
}

void encodePackedPixels(PixelFormat format, std::span<const Rgba> pixels, std::byte* target) {
    HWY_DYNAMIC_DISPATCH(encodePackedPixelsSimd)(format, pixels, target);
}

}  // namespace skylume
#endif
