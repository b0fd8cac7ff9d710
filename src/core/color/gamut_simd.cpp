#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/color/gamut_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include <glm/matrix.hpp>

#include "core/color/gamut.hpp"
#include "core/image/simd_loop-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace skylume::HWY_NAMESPACE {

/// `rows` is the matrix in row-major order. A `maxValue` of 0 disables gamut mapping.
void transformColorsSimd(float* pixels, std::size_t count, const float* HWY_RESTRICT rows, float maxValue) {
    forEachSimdBlock<float>(count, [&](auto tag, std::size_t index) HWY_ATTR {
        using Vector = hn::Vec<decltype(tag)>;
        Vector r;
        Vector g;
        Vector b;
        Vector alpha;
        hn::LoadInterleaved4(tag, pixels + 4 * index, r, g, b, alpha);
        const auto computeDot = [&](const float* row, Vector x, Vector y, Vector z) HWY_ATTR {
            return hn::MulAdd(hn::Set(tag, row[0]), x,
                              hn::MulAdd(hn::Set(tag, row[1]), y, hn::Mul(hn::Set(tag, row[2]), z)));
        };
        const Vector red = computeDot(rows, r, g, b);
        const Vector green = computeDot(rows + 3, r, g, b);
        const Vector blue = computeDot(rows + 6, r, g, b);

        constexpr float luminanceWeights[]{0.2126F, 0.7152F, 0.0722F};
        const Vector zero = hn::Zero(tag);
        const Vector limit = hn::Set(tag, maxValue);
        const Vector gray = hn::Clamp(computeDot(luminanceWeights, red, green, blue), zero, limit);
        const Vector lowest = hn::Min(red, hn::Min(green, blue));
        const Vector highest = hn::Max(red, hn::Max(green, blue));
        const auto isBelow = hn::Lt(lowest, zero);
        const auto isAbove = hn::Gt(highest, limit);
        const auto isMapped = hn::And(hn::And(hn::Or(isBelow, isAbove), hn::Gt(limit, zero)),
                                      hn::Ge(hn::Min(r, hn::Min(g, b)), zero));
        const Vector one = hn::Set(tag, 1.0F);
        const Vector saturation =
            hn::Min(hn::IfThenElse(isBelow, hn::Div(gray, hn::Sub(gray, lowest)), one),
                    hn::IfThenElse(isAbove, hn::Div(hn::Sub(limit, gray), hn::Sub(highest, gray)), one));
        const auto isFinite = hn::IsFinite(hn::Add(red, hn::Add(green, blue)));
        const auto selectResult = [&](Vector stored, Vector value) HWY_ATTR {
            const Vector mapped = hn::Clamp(hn::MulAdd(hn::Sub(value, gray), saturation, gray), zero, limit);
            return hn::IfThenElse(isFinite, hn::IfThenElse(isMapped, mapped, value), stored);
        };
        hn::StoreInterleaved4(selectResult(r, red), selectResult(g, green), selectResult(b, blue), alpha, tag,
                              pixels + 4 * index);
    });
}

}  // namespace skylume::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace skylume {

HWY_EXPORT(transformColorsSimd);

void transformColorsIntoGamut(std::span<Rgba> pixels, const glm::mat3& matrix, float maxValue) {
    const glm::mat3 rows = glm::transpose(matrix);
    HWY_DYNAMIC_DISPATCH(transformColorsSimd)
    (reinterpret_cast<float*>(pixels.data()), pixels.size(), reinterpret_cast<const float*>(&rows), maxValue);
}

void transformColors(std::span<Rgba> pixels, const glm::mat3& matrix) {
    transformColorsIntoGamut(pixels, matrix, 0);
}

}  // namespace skylume
#endif
