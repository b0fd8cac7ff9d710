#include "render/render_view.hpp"

#include <glm/matrix.hpp>
#include <glm/trigonometric.hpp>

namespace skylume {
namespace {

glm::vec3 computeRightAxis(glm::vec3 forward) {
    const glm::dvec3 horizontal(forward.z, 0, -forward.x);
    return horizontal == glm::dvec3(0) ? glm::vec3(1, 0, 0) : glm::vec3(glm::normalize(horizontal));
}

}  // namespace

RenderView::RenderView(const Camera& camera, Extent size)
    : position(toGlm(camera.position)),
      forward(glm::normalize(glm::dvec3(toGlm(camera.target)) - glm::dvec3(position))),
      right(computeRightAxis(forward)),
      up(glm::cross(forward, right)),
      tanHalfFov(std::tan(glm::radians(camera.fov) / 2)),
      nearPlane(camera.nearPlane),
      farPlane(camera.farPlane),
      viewportSize(size.width, size.height) {
    tanHalfFov.x *= viewportSize.x / viewportSize.y;
}

float RenderView::computePixelFootprint(float distance) const {
    return 2 * tanHalfFov.y / viewportSize.y * distance;
}

glm::vec3 RenderView::computeRayDirection(glm::vec2 ndc) const {
    return forward + ndc.x * tanHalfFov.x * right + ndc.y * tanHalfFov.y * up;
}

void RenderView::writeViewConstants(glsl::FrameConstants& frame) const {
    // Reversed Z: depth is 1 on the near plane and 0 on the far plane. It is near / z if that is at infinity.
    const float nearToFarRatio = nearPlane / farPlane;
    const glm::vec4 depthRow = glm::vec4(-nearToFarRatio * forward, nearPlane) / (1 - nearToFarRatio);
    frame.viewProjection =
        glm::transpose(glm::mat4(glm::vec4(right / tanHalfFov.x, 0), glm::vec4(up / tanHalfFov.y, 0),
                                 depthRow, glm::vec4(forward, 0)));
    frame.cameraPosition = position;
    frame.topLeftRay = computeRayDirection({-1, 1});
    frame.pixelAngle = computePixelFootprint(1);
    frame.rayStepX = right * computePixelFootprint(1);
    frame.rayStepY = -up * computePixelFootprint(1);
}

}  // namespace skylume
