// Endpoint fitting for BC6H by principal component analysis and least squares, one block per SIMD lane.
// Included once per Highway target.
#if defined(SKYLUME_BC6H_LINE_FIT) == defined(HWY_TARGET_TOGGLE)
#ifdef SKYLUME_BC6H_LINE_FIT
#undef SKYLUME_BC6H_LINE_FIT
#else
#define SKYLUME_BC6H_LINE_FIT
#endif

#include <hwy/highway.h>

#include <array>

HWY_BEFORE_NAMESPACE();
namespace skylume::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

using Tag = hn::ScalableTag<float>;
using IntTag = hn::RebindToSigned<Tag>;
using Floats = hn::Vec<Tag>;
using Mask = hn::Mask<Tag>;
inline constexpr std::size_t laneCount = hn::MaxLanes(Tag());

HWY_INLINE Floats broadcast(float value) {
    return hn::Set(Tag(), value);
}

struct Color {
    Floats r, g, b;
};

using TexelValues = std::array<Floats, 16>;
using TexelColors = std::array<Color, 16>;
using EndpointPair = std::array<Color, 2>;

HWY_INLINE Color makeGray(Floats value) {
    return {value, value, value};
}
HWY_INLINE Color makeGray(float value) {
    return makeGray(broadcast(value));
}
HWY_INLINE Color operator+(const Color& a, const Color& b) {
    return {a.r + b.r, a.g + b.g, a.b + b.b};
}
HWY_INLINE Color operator-(const Color& a, const Color& b) {
    return {a.r - b.r, a.g - b.g, a.b - b.b};
}
HWY_INLINE Color operator*(const Color& a, const Color& b) {
    return {a.r * b.r, a.g * b.g, a.b * b.b};
}
HWY_INLINE Color operator*(const Color& a, Floats factor) {
    return a * makeGray(factor);
}
HWY_INLINE Color operator/(const Color& a, const Color& b) {
    return {a.r / b.r, a.g / b.g, a.b / b.b};
}
HWY_INLINE Color minColor(const Color& a, const Color& b) {
    return {hn::Min(a.r, b.r), hn::Min(a.g, b.g), hn::Min(a.b, b.b)};
}
HWY_INLINE Color maxColor(const Color& a, const Color& b) {
    return {hn::Max(a.r, b.r), hn::Max(a.g, b.g), hn::Max(a.b, b.b)};
}
HWY_INLINE Color floorColor(const Color& a) {
    return {hn::Floor(a.r), hn::Floor(a.g), hn::Floor(a.b)};
}
HWY_INLINE Color selectColor(Mask mask, const Color& ifTrue, const Color& ifFalse) {
    return {hn::IfThenElse(mask, ifTrue.r, ifFalse.r), hn::IfThenElse(mask, ifTrue.g, ifFalse.g),
            hn::IfThenElse(mask, ifTrue.b, ifFalse.b)};
}
HWY_INLINE Floats dot(const Color& a, const Color& b) {
    return hn::MulAdd(a.r, b.r, hn::MulAdd(a.g, b.g, a.b * b.b));
}
HWY_INLINE Floats getMaxChannel(const Color& a) {
    return hn::Max(a.r, hn::Max(a.g, a.b));
}
HWY_INLINE Color normalizeColor(const Color& a) {
    return a * (broadcast(1) / hn::Sqrt(dot(a, a) + broadcast(1e-20F)));
}

/// Approximates ratio^power, clamped below at 2^-maxStops, where ratio <= 1 is the quotient of two FP16
/// values whose bit patterns differ by `bitDifference`. The result is 2^-stops, built directly as float bits.
HWY_INLINE Floats approximateRatioPower(Floats bitDifference, float power, float maxStops) {
    const Floats stops = hn::Min(bitDifference * broadcast(power / 1024), broadcast(maxStops));
    return hn::BitCast(Tag(), hn::NearestInt((broadcast(127) - stops) * broadcast(1 << 23)));
}

/// A covariance matrix times the sum of the weights.
struct ScatterMatrix {
    Color diagonal;
    /// rg, gb and br.
    Color offDiagonal;

    [[nodiscard]] HWY_INLINE Color multiplyVector(const Color& v) const {
        return {dot({diagonal.r, offDiagonal.r, offDiagonal.b}, v),
                dot({offDiagonal.r, diagonal.g, offDiagonal.g}, v),
                dot({offDiagonal.b, offDiagonal.g, diagonal.b}, v)};
    }

    /// Finds the dominant eigenvector by power iteration, starting from the channel of maximum variance.
    [[nodiscard]] HWY_INLINE Color findPrincipalAxis() const {
        const Floats maxVariance = getMaxChannel(diagonal);
        const Mask red = diagonal.r == maxVariance;
        const Mask green = hn::AndNot(red, diagonal.g == maxVariance);
        Color v{hn::IfThenElseZero(red, broadcast(1)), hn::IfThenElseZero(green, broadcast(1)),
                hn::IfThenZeroElse(hn::Or(red, green), broadcast(1))};
        const Floats inverseScale = broadcast(1) / hn::Max(maxVariance, broadcast(1e-6F));
        for (int iteration = 0; iteration < 4; ++iteration) {
            v = multiplyVector(v) * inverseScale;
        }
        return normalizeColor(v);
    }

    /// Estimates the squared error of 8 palette entries on the principal axis: the scatter off the axis
    /// (trace minus eigenvalue) plus 1/8^2 of the scatter along it. The eigenvalue is the Rayleigh quotient
    /// after one power iteration from `initialAxis`.
    [[nodiscard]] HWY_INLINE Floats estimateLineError(const Color& initialAxis) const {
        const Color v = multiplyVector(initialAxis);
        const Floats eigenvalue = dot(v, multiplyVector(v)) / (dot(v, v) + broadcast(1e-6F));
        return diagonal.r + diagonal.g + diagonal.b - eigenvalue * broadcast(1 - 1.0F / 64);
    }
};

struct Moments {
    Floats weight;
    Color sum, squares, products;

    static HWY_INLINE Moments fromPoint(const Color& point, Floats weight) {
        const Color weighted = point * weight;
        return {weight, weighted, weighted * point, weighted * Color{point.g, point.b, point.r}};
    }
    HWY_INLINE Moments operator+(const Moments& other) const {
        return {weight + other.weight, sum + other.sum, squares + other.squares, products + other.products};
    }
    HWY_INLINE Moments operator-(const Moments& other) const {
        return {weight - other.weight, sum - other.sum, squares - other.squares, products - other.products};
    }
    [[nodiscard]] HWY_INLINE Color getMean() const { return sum * (broadcast(1) / weight); }
    [[nodiscard]] HWY_INLINE ScatterMatrix getScatterMatrix() const {
        const Color center = getMean();
        return {squares - sum * center, products - sum * Color{center.g, center.b, center.r}};
    }
};

/// Converts between colors and palette indices on the line between two endpoints.
class IndexQuantizer {
public:
    HWY_INLINE IndexQuantizer(const EndpointPair& line, float maxIndex)
        : start_(line[0]), span_(line[1] - line[0]), maxIndex_(maxIndex) {
        indexGradient_ = span_ * (broadcast(maxIndex) / (dot(span_, span_) + broadcast(1e-6F)));
    }

    [[nodiscard]] HWY_INLINE Floats findIndex(const Color& point) const {
        return hn::Round(
            hn::Min(hn::Max(dot(point - start_, indexGradient_), broadcast(0)), broadcast(maxIndex_)));
    }
    /// BPTC interpolation weights are multiples of 1/64.
    [[nodiscard]] HWY_INLINE Floats getWeight(Floats index) const {
        return hn::Round(index * broadcast(64 / maxIndex_)) * broadcast(1.0F / 64);
    }
    [[nodiscard]] HWY_INLINE Color interpolateColor(Floats index) const {
        return start_ + span_ * getWeight(index);
    }

    /// Returns `other` in the lanes of `mask` and this quantizer in the rest.
    [[nodiscard]] HWY_INLINE IndexQuantizer blendLanes(Mask mask, const IndexQuantizer& other) const {
        IndexQuantizer blended = *this;
        blended.start_ = selectColor(mask, other.start_, start_);
        blended.span_ = selectColor(mask, other.span_, span_);
        blended.indexGradient_ = selectColor(mask, other.indexGradient_, indexGradient_);
        return blended;
    }

private:
    Color start_, span_, indexGradient_;
    float maxIndex_;
};

/// With each texel's interpolation weight t fixed, fits color = start + t * span by weighted least squares:
///     span = Cov(t, color) / Var(t),   start = mean(color) - span * mean(t).
HWY_INLINE EndpointPair refineEndpoints(const EndpointPair& line, const TexelColors& points,
                                        const TexelValues& weights, const Moments& moments, float maxIndex) {
    const IndexQuantizer quantizer(line, maxIndex);
    const Color mean = moments.getMean();
    Floats weightedT = broadcast(0);
    Floats weightedT2 = broadcast(0);
    Color covariance = makeGray(0);
    for (std::size_t texel = 0; texel < 16; ++texel) {
        const Floats t = quantizer.getWeight(quantizer.findIndex(points[texel]));
        const Floats weighted = t * weights[texel];
        weightedT = weightedT + weighted;
        weightedT2 = hn::MulAdd(weighted, t, weightedT2);
        covariance = covariance + (points[texel] - mean) * weighted;
    }
    const Floats meanT = weightedT / moments.weight;
    const Floats variance = weightedT2 - weightedT * meanT;
    const Color span = covariance * (broadcast(1) / hn::Max(variance, broadcast(1e-4F)));
    const Color start = mean - span * meanT;
    const Mask isSolvable = broadcast(1e-4F) < variance;
    return {selectColor(isSolvable, start, line[0]), selectColor(isSolvable, start + span, line[1])};
}

/// Fits endpoints to the extent of `points` along their principal axis. Texels of weight 0 are ignored.
inline EndpointPair fitLine(const TexelColors& points, const TexelValues& weights, float maxIndex) {
    Moments moments = Moments::fromPoint(points[0], weights[0]);
    for (std::size_t texel = 1; texel < 16; ++texel) {
        moments = moments + Moments::fromPoint(points[texel], weights[texel]);
    }
    const Color mean = moments.getMean();
    const Color axis = moments.getScatterMatrix().findPrincipalAxis();
    Floats minProjection = broadcast(0);
    Floats maxProjection = broadcast(0);
    for (std::size_t texel = 0; texel < 16; ++texel) {
        const Floats projection =
            hn::IfThenElseZero(broadcast(0) < weights[texel], dot(points[texel] - mean, axis));
        minProjection = hn::Min(minProjection, projection);
        maxProjection = hn::Max(maxProjection, projection);
    }
    return refineEndpoints({mean + axis * minProjection, mean + axis * maxProjection}, points, weights,
                           moments, maxIndex);
}

}  // namespace
}  // namespace skylume::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
