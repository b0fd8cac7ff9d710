#pragma once

#include <algorithm>
#include <array>

#include "core/ibl/radiance_tree.hpp"

// The GGX-prefiltered environment map: the first term of the split sum approximation for specular IBL (Karis
// 2013, "Real Shading in Unreal Engine 4").
//
// Karis assumes v = n, importance samples h from D(h) NoH, and averages L(l) with weight NoL. The density of
// l is then D NoH / (4 VoH) = D / 4, so his estimator converges to
//
//     prefiltered(n) = Int L(l) D(h) NoL dl / Int D(h) NoL dl,   over NoL > 0.
//
// We evaluate this integral by quadrature over a radiance tree instead, because sampling is noisy near a sun.
// The kernel depends only on t = |n - l|^2 = 2 - 2 NoL. Since h bisects n and l, NoH^2 = 1 - t / 4, and with
// alpha = roughness^2
//
//     D(h) = alpha^2 / (pi (NoH^2 (alpha^2 - 1) + 1)^2)
//          = alpha^2 / (pi (alpha^2 + t (1 - alpha^2) / 4)^2)
//          = constant / (t + offset)^2,   offset = 4 alpha^2 / (1 - alpha^2).
//
// The constant cancels, which leaves the weight (1 - t / 2) / (t + offset)^2. With dl = pi dt, the
// denominator is
//
//     Int_0^2 pi (1 - t / 2) / (t + offset)^2 dt = (pi / 2) (2 / offset - ln(1 + 2 / offset)).
//
// At roughness 1, D is constant and the kernel is the clamped cosine, so the result is irradiance / pi.
namespace skylume {

/// Returns the angle in radians at which a narrow lobe falls to a quarter of its peak: t = offset there, so
/// the angle is about sqrt(offset) = 2 alpha.
[[nodiscard]] inline float getGgxLobeWidth(float roughness) {
    return 2 * roughness * roughness;
}

/// Writes prefiltered(n) for each texel direction n of mip `level` of `target`. `roughness` is in (0, 1].
void prefilterGgx(const RadianceTree& tree, float roughness, Cubemap& target, std::uint32_t level);

/// The kernel normalization * max(1 - t / 2, 0) / (t + offset)^2.
struct GgxLobe {
    float offset;
    float normalization;

    [[nodiscard]] float evaluateWeight(glm::vec3 normal, glm::vec3 light) const {
        const float t = glm::dot(normal - light, normal - light);
        return normalization * std::max(1 - t / 2, 0.0F) / ((t + offset) * (t + offset));
    }
};

/// Returns a lobe whose weight integrates to 1 over the sphere.
[[nodiscard]] GgxLobe makeGgxLobe(float roughness);

/// A square of output texels that share one cut through the tree, in structure-of-arrays layout.
struct PrefilterTile {
    static constexpr std::uint32_t size = 8;
    using Plane = std::array<float, std::size_t{size} * size>;

    std::array<Plane, 3> normal;
    std::array<Plane, 3> color;
};

/// Computes `tile.color` from `tile.normal`.
void prefilterTile(const RadianceTree& tree, const GgxLobe& lobe, PrefilterTile& tile);

}  // namespace skylume
