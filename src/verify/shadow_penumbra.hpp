#pragma once

#include <algorithm>
#include <cmath>
#include <optional>

#include "render/shadows/shadow_cascades.hpp"
#include "verify/ray_caster.hpp"

namespace skylume::oracle {

/// The extent of the renderer's shadow filter, from the layout of the shadow cascades. This is the oracle's
/// only use of renderer code; it affects which pixels are excluded, never an expected value.
class ShadowPenumbra {
public:
    ShadowPenumbra(const Scene& scene, const std::optional<SunLight>& sun) {
        if (sun && scene.sun.shadows) {
            layout_ = fitShadowCascades(scene.objects, *sun, RenderView(scene.camera, scene.output.size));
        }
    }

    /// The filter for a surface at `viewDepth` whose normal has the cosine `nDotL` with the sun's direction.
    [[nodiscard]] ShadowFilter computeFilter(double viewDepth, double nDotL) const {
        ShadowFilter filter{.sunTangent = layout_.sunTangent,
                            .coneScale = glsl::blockerConeScale,
                            .searchScale = glsl::blockerSearchScale,
                            .receiverSlope = std::sqrt(std::max(1 - nDotL * nDotL, 0.0)) / nDotL};
        // Near a split, the device may select either cascade.
        double nearDepth = 0;
        for (std::size_t index = 0; index < layout_.cascades.size(); ++index) {
            const ShadowCascade& cascade = layout_.cascades[index];
            if (viewDepth > 0.9999 * nearDepth && viewDepth < 1.0001 * cascade.farViewDepth) {
                filter.blurWidth = std::max(filter.blurWidth, computeBlurWidth(cascade.tile));
                includeFarLayers(index, filter);
            }
            nearDepth = cascade.farViewDepth;
        }
        return filter;
    }

private:
    static double computeBlurWidth(const ShadowTile& tile) {
        constexpr double blurTexels = 5;
        return blurTexels / std::min(tile.scaleOffset.x, tile.scaleOffset.y) + 2 * tile.positionError;
    }

    /// A far layer is interpolated between grid points: across a cell's diagonal, and from the next slice.
    void includeFarLayers(std::size_t cascadeIndex, ShadowFilter& filter) const {
        for (const FarShadowLayer& layer : layout_.farLayers) {
            if (layer.cascadeIndex == cascadeIndex) {
                filter.blurWidth =
                    std::max(filter.blurWidth, computeBlurWidth(layer.tile) + 1.5 / layer.gridScaleOffset.x);
                filter.sunTangent =
                    std::max(filter.sunTangent, layout_.sunTangent * std::exp2(1.0 / layer.slicesPerOctave));
            }
        }
    }

    ShadowCascades layout_;
};

}  // namespace skylume::oracle
