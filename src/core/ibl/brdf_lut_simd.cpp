// The BRDF LUT (DFG term) of the split sum approximation (Karis 2013, "Real Shading in Unreal Engine 4").
//
// The LUT holds the directional albedo of the GGX microfacet BRDF f = F D G2 / (4 NoL NoV). Schlick's Fresnel
// term is linear in F0: with Fc = (1 - VoH)^5, F = F0 (1 - Fc) + Fc, so
//
//     Int f NoL dl = F0 * scale + bias.
//
// Change variables from l to the half vector h (dl = 4 VoH dh), and factor out the distribution of visible
// normals (VNDF), Dv(h) = G1(v) VoH D(h) / NoV:
//
//     Int f NoL dl = Int F (G2 / G1) Dv(h) dh
//     scale = E[(1 - Fc) G2 / G1],   bias = E[Fc G2 / G1],   h distributed as Dv.
//
// With s(x) = sqrt(x^2 + alpha^2 (1 - x^2)), the height-correlated Smith terms (Heitz 2014, "Understanding
// the Masking-Shadowing Function in Microfacet-Based BRDFs") are
//
//     G1 = 2 NoV / (NoV + s(NoV)),   G2 = 2 NoL NoV / (NoL s(NoV) + NoV s(NoL))
//     G2 / G1 = NoL (NoV + s(NoV)) / (NoL s(NoV) + NoV s(NoL)).
//
// Visible normals follow Dupuy and Benyoub 2023, "Sampling Visible GGX Normals with Spherical Caps": stretch
// the view to v' = normalize(alpha v.x, alpha v.y, v.z), take c uniformly on the spherical cap c.z > -v'.z,
// and unstretch c + v' to get h. Karis samples D(h) NoH with a Hammersley sequence instead. Our integrand is
// smooth and lies in [0, 1], so the midpoint rule on a regular grid converges quickly.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/ibl/brdf_lut_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include <cmath>
#include <numbers>

#include "base/fail.hpp"
#include "base/memory.hpp"
#include "base/parallel.hpp"
#include "skylume/bake.hpp"
#include "skylume/limits.hpp"

HWY_BEFORE_NAMESPACE();
namespace skylume::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

constexpr std::size_t capHeightStepCount = 48;
constexpr std::size_t azimuthStepCount = 24;
using Tag = hn::CappedTag<float, 16>;
using Floats = hn::Vec<Tag>;

HWY_INLINE Floats broadcast(float value) {
    return hn::Set(Tag(), value);
}

/// The view vector lies in the XZ plane, so by symmetry the azimuth only needs to cover [0, pi].
using AzimuthCosines = std::array<float, azimuthStepCount>;

/// Returns (scale, bias, 0). `alpha` is perceptual roughness squared.
Rgba integrateDfg(float nDotV, float alpha, const AzimuthCosines& cosines) {
    const Tag tag;
    const float viewX = std::sqrt(1 - nDotV * nDotV);
    const float alpha2 = alpha * alpha;
    const float stretchedViewLength = std::sqrt(nDotV * nDotV + alpha2 * viewX * viewX);
    const float stretchedViewX = alpha * viewX / stretchedViewLength;
    const float stretchedViewZ = nDotV / stretchedViewLength;

    Floats albedoSum = hn::Zero(tag);
    Floats fresnelSum = hn::Zero(tag);
    for (std::size_t firstStep = 0; firstStep < capHeightStepCount; firstStep += hn::Lanes(tag)) {
        // Substituting height = u^2 (Jacobian 2u) concentrates samples at the cap's rim, which maps to the
        // steep microfacets of a smooth surface.
        const Floats u = hn::Mul(hn::Iota(tag, static_cast<float>(firstStep) + 0.5F),
                                 broadcast(1.0F / capHeightStepCount));
        const Floats halfZ = hn::Mul(hn::Mul(u, u), broadcast(1 + stretchedViewZ));
        const Floats capZ = hn::Sub(halfZ, broadcast(stretchedViewZ));
        const Floats capRadius2 = hn::ZeroIfNegative(hn::NegMulAdd(capZ, capZ, broadcast(1)));
        const Floats capRadius = hn::Sqrt(capRadius2);
        for (const float cosPhi : cosines) {
            const Floats halfX = hn::Mul(hn::MulAdd(capRadius, broadcast(cosPhi), broadcast(stretchedViewX)),
                                         broadcast(alpha));
            const Floats halfY2 = hn::Mul(capRadius2, broadcast(alpha2 * (1 - cosPhi * cosPhi)));
            const Floats inverseHalfLength =
                hn::Div(broadcast(1), hn::Sqrt(hn::MulAdd(halfX, halfX, hn::MulAdd(halfZ, halfZ, halfY2))));
            const Floats vDotH = hn::Mul(
                hn::MulAdd(halfX, broadcast(viewX), hn::Mul(halfZ, broadcast(nDotV))), inverseHalfLength);
            const Floats nDotL = hn::ZeroIfNegative(
                hn::MulSub(hn::Add(vDotH, vDotH), hn::Mul(halfZ, inverseHalfLength), broadcast(nDotV)));
            const Floats stretchedLightLength =
                hn::Sqrt(hn::MulAdd(hn::Mul(nDotL, nDotL), broadcast(1 - alpha2), broadcast(alpha2)));
            // G2 / G1 times u; the Jacobian's factor of 2 is in sampleWeight.
            const Floats weight = hn::Div(hn::Mul(hn::Mul(nDotL, u), broadcast(nDotV + stretchedViewLength)),
                                          hn::MulAdd(nDotL, broadcast(stretchedViewLength),
                                                     hn::Mul(stretchedLightLength, broadcast(nDotV))));
            const Floats oneMinusVDotH = hn::Sub(broadcast(1), vDotH);
            const Floats oneMinusVDotH2 = hn::Mul(oneMinusVDotH, oneMinusVDotH);
            albedoSum = hn::Add(albedoSum, weight);
            fresnelSum = hn::MulAdd(hn::Mul(weight, oneMinusVDotH), hn::Mul(oneMinusVDotH2, oneMinusVDotH2),
                                    fresnelSum);
        }
    }
    constexpr float sampleWeight = 2.0F / (capHeightStepCount * azimuthStepCount);
    const float bias = sampleWeight * hn::GetLane(hn::SumOfLanes(tag, fresnelSum));
    return {sampleWeight * hn::GetLane(hn::SumOfLanes(tag, albedoSum)) - bias, bias, 0};
}

}  // namespace

void fillBrdfLutRow(Image& lut, std::uint32_t y) {
    AzimuthCosines cosines{};
    for (std::size_t i = 0; i < azimuthStepCount; ++i) {
        cosines[i] = std::cos((static_cast<float>(i) + 0.5F) * std::numbers::pi_v<float> / azimuthStepCount);
    }
    const auto getTexelCenter = [&](std::uint32_t index) {
        return (static_cast<float>(index) + 0.5F) / static_cast<float>(lut.width());
    };
    std::vector<Rgba> row(lut.width());
    for (std::uint32_t x = 0; x < lut.width(); ++x) {
        row[x] = integrateDfg(getTexelCenter(x), getTexelCenter(y) * getTexelCenter(y), cosines);
    }
    lut.write(0, y, row);
}

}  // namespace skylume::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace skylume {

HWY_EXPORT(fillBrdfLutRow);

Image brdfTable(std::uint32_t size) try {
    if (size == 0 || size > limits::bakeSize) {
        fail("BRDF LUT size {} is outside the limit of 1 to {}", size, limits::bakeSize);
    }
    Image lut({size, size}, PixelFormat::rgba32f);
    parallelFor(size, 4, [&](std::size_t begin, std::size_t end) {
        for (std::size_t y = begin; y < end; ++y) {
            HWY_DYNAMIC_DISPATCH(fillBrdfLutRow)(lut, static_cast<std::uint32_t>(y));
        }
    });
    return lut;
} catch (const std::bad_alloc&) {
    failOutOfMemory("for the BRDF LUT");
}

}  // namespace skylume
#endif
