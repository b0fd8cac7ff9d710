#include "base/rotation.hpp"

#include <cmath>
#include <glm/matrix.hpp>
#include <glm/trigonometric.hpp>
#include <string_view>

#include "base/fail.hpp"

namespace skylume {
namespace {

/// Rotates the axis with index `from` towards the axis with index `to`.
glm::dmat3 makePlaneRotation(int from, int to, double degrees) {
    const double radians = glm::radians(std::remainder(degrees, 360.0));
    glm::dvec2 cosineSine(std::cos(radians), std::sin(radians));
    if (std::fmod(degrees, 90.0) == 0) {
        cosineSine = glm::round(cosineSine);
    }
    glm::dmat3 matrix(1);
    matrix[from][from] = matrix[to][to] = cosineSine.x;
    matrix[from][to] = cosineSine.y;
    matrix[to][from] = -cosineSine.y;
    return matrix;
}

glm::dmat3 makeEulerMatrix(double yaw, double pitch, double roll) {
    return makePlaneRotation(2, 0, yaw) * makePlaneRotation(2, 1, pitch) * makePlaneRotation(1, 0, roll);
}

float normalizeAngle(float degrees, std::string_view name) {
    if (!std::isfinite(degrees)) {
        fail("{} must be a finite number, got {}", name, degrees);
    }
    return std::remainder(degrees, 360.0F);
}

/// In degrees, rounded to 1e-6 so that rotations that cancel give exactly 0. It is 0 for a zero vector.
double computeRoundedAtan2(double y, double x) {
    return std::hypot(x, y) < 1e-9 ? 0 : std::round(glm::degrees(std::atan2(y, x)) * 1e6) / 1e6;
}

}  // namespace

bool SkyRotation::isCubeSymmetry() const {
    return std::fmod(yaw, 90.0F) == 0 && std::fmod(pitch, 90.0F) == 0 && std::fmod(roll, 90.0F) == 0;
}

glm::mat3 SkyRotation::toMatrix() const {
    return makeEulerMatrix(yaw, pitch, roll);
}

SkyRotation normalizeRotation(SkyRotation rotation) {
    return {normalizeAngle(rotation.yaw, "yaw"), normalizeAngle(rotation.pitch, "pitch"),
            normalizeAngle(rotation.roll, "roll")};
}

SkyRotation composeRotations(SkyRotation first, SkyRotation second) {
    first = normalizeRotation(first);
    second = normalizeRotation(second);
    if (first.isIdentity()) {
        return second;
    }
    if (!second.hasTilt()) {
        return {first.yaw + second.yaw, first.pitch, first.roll};
    }
    const glm::dmat3 matrix = makeEulerMatrix(second.yaw, second.pitch, second.roll) *
                              makeEulerMatrix(first.yaw, first.pitch, first.roll);
    const glm::dvec3 forward = matrix[2];
    const double yaw = computeRoundedAtan2(forward.x, forward.z);
    const double pitch = computeRoundedAtan2(forward.y, std::hypot(forward.x, forward.z));
    // The roll is the residual rotation, which also holds in gimbal lock.
    const glm::dvec3 up = glm::transpose(makeEulerMatrix(yaw, pitch, 0)) * matrix[1];
    return {static_cast<float>(yaw), static_cast<float>(pitch),
            static_cast<float>(computeRoundedAtan2(up.x, up.y))};
}

}  // namespace skylume
