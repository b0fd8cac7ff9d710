#pragma once

#include "base/math.hpp"
#include "skylume/scene.hpp"

namespace skylume::viewer {

/// Conversions between a direction and angles in degrees: x is the azimuth from +Z towards +X, y the
/// elevation.
[[nodiscard]] glm::vec2 getAzimuthElevation(glm::vec3 direction);
[[nodiscard]] glm::vec3 makeDirection(glm::vec2 angles);

/// These rotate the view direction right by `degrees.x` and up by `degrees.y`, about the target and about the
/// camera position respectively. The elevation is clamped to 89.5 degrees either way.
[[nodiscard]] Camera orbitCamera(Camera camera, glm::vec2 degrees);
[[nodiscard]] Camera rotateCamera(Camera camera, glm::vec2 degrees);

/// Translates position and target along the camera's right, up and forward axes, in units of the target
/// distance.
[[nodiscard]] Camera translateCamera(Camera camera, glm::vec3 translation);

/// Multiplies the target distance by `factor`, clamped to the near and far planes.
[[nodiscard]] Camera dollyCamera(Camera camera, float factor);

}  // namespace skylume::viewer
