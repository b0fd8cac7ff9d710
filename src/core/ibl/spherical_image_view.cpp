#include "core/ibl/spherical_image_view.hpp"

#include <algorithm>
#include <numbers>

#include "core/cubemap/face_basis.hpp"

namespace skylume {
namespace {

glm::vec2 getEquirectTexelAngles(const Image& image) {
    return glm::vec2(2, 1) * std::numbers::pi_v<float> / glm::vec2(image.width(), image.height());
}

TexelFrame computeEquirectFrame(const Image& image, glm::vec2 texelPosition) {
    const glm::vec2 step = getEquirectTexelAngles(image);
    const glm::vec2 angle = texelPosition * step;
    const glm::vec3 outward(-std::sin(angle.x), 0, -std::cos(angle.x));
    const glm::vec3 up(0, 1, 0);
    const float sinTheta = std::sin(angle.y);
    const float cosTheta = std::cos(angle.y);
    return {.direction = sinTheta * outward + cosTheta * up,
            .dDirectionDx = step.x * sinTheta * glm::cross(up, outward),
            .dDirectionDy = step.y * (cosTheta * outward - sinTheta * up),
            .weight = step.x * step.y,
            .weightGradient = {0, 0}};
}

/// The face point p = (s, t, 1) has direction p / |p|, and a texel of side `step` there subtends the solid
/// angle step^2 / |p|^3. The other fields are the derivatives of these two with respect to s and t, times
/// `step`.
TexelFrame computeCubeFaceFrame(Face face, std::uint32_t faceSize, glm::vec2 texelPosition) {
    const float step = 2 / static_cast<float>(faceSize);
    const glm::vec2 st = texelPosition * step - 1.0F;
    const float inverseLength = 1 / std::sqrt(1 + glm::dot(st, st));
    const glm::vec3 direction = inverseLength * computeFaceDirection({face, st.x, st.y});
    const FaceBasis& basis = getFaceBasis(face);
    const float scale = step * inverseLength;
    const float weight = scale * scale * inverseLength;
    return {.direction = direction,
            .dDirectionDx = scale * (basis.right - st.x * inverseLength * direction),
            .dDirectionDy = scale * (basis.down - st.y * inverseLength * direction),
            .weight = weight,
            .weightGradient = -3 * weight * scale * inverseLength * st};
}

}  // namespace

float SphericalImageView::getTexelAngle() const {
    const glm::vec2 step = getEquirectTexelAngles(*image);
    return face ? 2 / static_cast<float>(image->width()) : std::max(step.x, step.y);
}

float SphericalImageView::getRowWeight(std::uint32_t y) const {
    return face ? 1 : std::sin((static_cast<float>(y) + 0.5F) * getEquirectTexelAngles(*image).y);
}

TexelFrame SphericalImageView::computeFrame(glm::vec2 texelPosition) const {
    const TexelFrame unrotated = face ? computeCubeFaceFrame(*face, image->width(), texelPosition)
                                      : computeEquirectFrame(*image, texelPosition);
    return {rotation * unrotated.direction, rotation * unrotated.dDirectionDx,
            rotation * unrotated.dDirectionDy, unrotated.weight, unrotated.weightGradient};
}

std::vector<TexelRect> SphericalImageView::findTilesNear(const DirectionCone& cone,
                                                         std::uint32_t tileSize) const {
    const float maxDistance = cone.radius + 0.75F * static_cast<float>(tileSize) * getTexelAngle();
    std::vector<TexelRect> rects;
    for (std::uint32_t y = 0; y < image->height(); y += tileSize) {
        for (std::uint32_t x = 0; x < image->width(); x += tileSize) {
            const TexelRect rect{x, y, std::min(tileSize, image->width() - x),
                                 std::min(tileSize, image->height() - y)};
            const glm::vec2 tileCenter = glm::vec2(x, y) + 0.5F * glm::vec2(rect.width, rect.height);
            if (glm::distance(computeFrame(tileCenter).direction, cone.center) < maxDistance) {
                rects.push_back(rect);
            }
        }
    }
    return rects;
}

SphericalImageViews makeSphericalViews(const Cubemap& sky, SkyRotation rotation) {
    SphericalImageViews views;
    for (const Face face : allFaces) {
        views.push_back({&sky.face(face), face, normalizeRotation(rotation).toMatrix()});
    }
    return views;
}

SphericalImageViews makeSphericalViews(const Image& panorama, SkyRotation rotation) {
    return {{&panorama, std::nullopt, normalizeRotation(rotation).toMatrix()}};
}

}  // namespace skylume
