#pragma once

#include <cstdint>
#include <glm/mat3x3.hpp>
#include <optional>
#include <vector>

#include "base/rotation.hpp"
#include "skylume/cubemap.hpp"

namespace skylume {

/// A rectangle of texels.
struct TexelRect {
    std::uint32_t x = 0, y = 0, width = 0, height = 0;
};

/// The unit vectors within chord length `radius` of `center`. For small cones, that approximates the angle.
struct DirectionCone {
    glm::vec3 center;
    float radius;
};

/// First-order expansion of the texel-to-sphere mapping about one position; derivatives are per texel.
struct TexelFrame {
    glm::vec3 direction, dDirectionDx, dDirectionDy;
    float weight;  ///< Solid angle of a texel = `weight` * getRowWeight(y).
    glm::vec2 weightGradient;
};

/// A cube face, or an equirectangular panorama if `face` is empty, with its mapping to the sphere. Baking
/// reads source texels through this view, because resampling would shift a small sun visibly in the narrow
/// lobes.
struct SphericalImageView {
    const Image* image;
    std::optional<Face> face;
    glm::mat3 rotation{1};

    /// Returns the maximum angle that a texel subtends, in radians.
    [[nodiscard]] float getTexelAngle() const;
    /// Returns sin(polar angle) for a panorama and 1 for a cube face.
    [[nodiscard]] float getRowWeight(std::uint32_t y) const;
    /// Texel centers are at half-integer coordinates.
    [[nodiscard]] TexelFrame computeFrame(glm::vec2 texelPosition) const;
    /// Returns the tiles of a `tileSize` grid that may intersect `cone`.
    [[nodiscard]] std::vector<TexelRect> findTilesNear(const DirectionCone& cone,
                                                       std::uint32_t tileSize) const;
};

using SphericalImageViews = std::vector<SphericalImageView>;

[[nodiscard]] SphericalImageViews makeSphericalViews(const Cubemap& sky, SkyRotation rotation = {});
[[nodiscard]] SphericalImageViews makeSphericalViews(const Image& panorama, SkyRotation rotation = {});

}  // namespace skylume
