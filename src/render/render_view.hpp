#pragma once

#include "render/shader_interface.hpp"
#include "skylume/scene.hpp"

namespace skylume {

/// A camera's world-space basis and perspective projection for one viewport size.
struct RenderView {
    RenderView(const Camera& camera, Extent size);

    /// The world-space width of a pixel at `distance`.
    [[nodiscard]] float computePixelFootprint(float distance) const;
    /// The ray through `ndc`, in [-1, 1]^2 with +Y up, scaled to a view-space depth of 1.
    [[nodiscard]] glm::vec3 computeRayDirection(glm::vec2 ndc) const;

    /// Writes the camera-relative view-projection matrix and the pixel rays.
    void writeViewConstants(glsl::FrameConstants& frame) const;

    glm::vec3 position, forward, right, up;
    glm::vec2 tanHalfFov;       ///< Horizontal and vertical.
    float nearPlane, farPlane;  ///< `farPlane` may be infinite.
    glm::vec2 viewportSize;
};

}  // namespace skylume
