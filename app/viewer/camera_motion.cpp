#include "viewer/camera_motion.hpp"

#include <algorithm>
#include <glm/trigonometric.hpp>

namespace skylume::viewer {
namespace {

/// Keeps the position within the range of a scene file when the far plane is at infinity.
constexpr float maxDollyDistance = 1e6F;

glm::vec3 getViewVector(const Camera& camera) {
    return toGlm(camera.target) - toGlm(camera.position);
}

glm::vec3 rotateViewVector(const Camera& camera, glm::vec2 degrees) {
    constexpr float maxElevation = 89.5F;
    const glm::vec2 angles = getAzimuthElevation(getViewVector(camera)) + degrees;
    return makeDirection({angles.x, std::clamp(angles.y, -maxElevation, maxElevation)}) *
           glm::length(getViewVector(camera));
}

}  // namespace

glm::vec2 getAzimuthElevation(glm::vec3 direction) {
    return glm::degrees(glm::vec2(std::atan2(direction.x, direction.z),
                                  std::atan2(direction.y, std::hypot(direction.x, direction.z))));
}

glm::vec3 makeDirection(glm::vec2 angles) {
    const float elevation = glm::radians(angles.y);
    return rotateAboutY({0, std::sin(elevation), std::cos(elevation)}, angles.x);
}

Camera orbitCamera(Camera camera, glm::vec2 degrees) {
    camera.position = toVec3(toGlm(camera.target) - rotateViewVector(camera, degrees));
    return camera;
}

Camera rotateCamera(Camera camera, glm::vec2 degrees) {
    camera.target = toVec3(toGlm(camera.position) + rotateViewVector(camera, degrees));
    return camera;
}

Camera translateCamera(Camera camera, glm::vec3 translation) {
    const glm::vec3 viewVector = getViewVector(camera);
    const glm::vec3 right = rotateAboutY({1, 0, 0}, getAzimuthElevation(viewVector).x);
    const glm::vec3 offset = translation.x * glm::length(viewVector) * right +
                             translation.y * glm::cross(viewVector, right) + translation.z * viewVector;
    camera.position = toVec3(toGlm(camera.position) + offset);
    camera.target = toVec3(toGlm(camera.target) + offset);
    return camera;
}

Camera dollyCamera(Camera camera, float factor) {
    const glm::vec3 viewVector = getViewVector(camera);
    const float distance = glm::length(viewVector);
    const float maxDistance = std::min(camera.farPlane, maxDollyDistance);
    const float newDistance =
        std::clamp(distance * factor, std::min(distance, camera.nearPlane), std::max(distance, maxDistance));
    camera.position = toVec3(toGlm(camera.target) - viewVector * (newDistance / distance));
    return camera;
}

}  // namespace skylume::viewer
