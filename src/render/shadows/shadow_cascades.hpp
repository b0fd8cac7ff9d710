#pragma once

#include <cstdint>
#include <glm/mat3x3.hpp>
#include <span>
#include <vector>

#include "render/render_view.hpp"

namespace skylume {

/// The orthographic projection of one atlas tile. Lengths are in meters.
struct ShadowTile {
    /// Scale (xy) and offset (zw) from light space to the texels of the tile.
    glm::vec4 scaleOffset{0};
    /// From light-space z to reversed depth, which is 1 at the caster nearest to the sun.
    glm::vec2 depthScaleOffset{0};
    float maxPenumbraRadius = 0;
    float positionError = 0;  ///< A bound on the rounding error of a caster's surface.
    bool operator==(const ShadowTile&) const = default;
};

struct ShadowCascade {
    ShadowTile tile;
    float farViewDepth = 0;  ///< Greater view-space depths use a later cascade.
    bool operator==(const ShadowCascade&) const = default;
};

/// A range of distances towards the sun from a cascade's receivers. Its casters have a tile of their own, so
/// that they hide no nearer ones. Their penumbrae are wide, so they are filtered only at the points of a
/// coarse grid around the receivers.
struct FarShadowLayer {
    std::uint32_t cascadeIndex = 0;
    ShadowTile tile;  ///< Its depth is 0 at `planeZ`.
    /// Scale (xy) and offset (zw) from light space to the columns and rows of the grid.
    glm::vec4 gridScaleOffset{0};
    glm::uvec3 gridSize{0};
    /// Slice i of the grid is at the light-space z of planeZ - minDistance * 2^(i / slicesPerOctave).
    float planeZ = 0;
    float minDistance = 0;
    float slicesPerOctave = 0;
    bool overlapsPrevious = false;  ///< Whether a caster may also be in the next nearer layer or the cascade.
    bool operator==(const FarShadowLayer&) const = default;
};

/// The layout of the sun's cascaded shadow map (CSM).
struct ShadowCascades {
    /// The origin of light space: the camera, which preserves precision far from the world's origin.
    glm::vec3 origin{0};
    glm::mat3 worldToLight{1};  ///< A rotation; +Z in light space points towards the sun.
    float sunTangent = 0;       ///< The tangent of the sun's angular radius.
    std::uint32_t tileSize = 0;
    bool planesCastShadows = false;
    std::vector<ShadowCascade> cascades;    ///< Nearest first. Empty if no shadow can be visible.
    std::vector<FarShadowLayer> farLayers;  ///< In the order of their cascades.
    bool operator==(const ShadowCascades&) const = default;

    [[nodiscard]] std::uint32_t getFarTileSize() const { return tileSize / 2; }
};

/// Fits the fewest cascades whose texels are about as small as the pixels that show them.
[[nodiscard]] ShadowCascades fitShadowCascades(std::span<const Object> objects, const SunLight& sun,
                                               const RenderView& view);

}  // namespace skylume
