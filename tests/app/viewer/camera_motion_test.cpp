#include "viewer/camera_motion.hpp"

#include <gtest/gtest.h>

namespace skylume::viewer {
namespace {

constexpr Camera levelCamera{.position = {0, 1, -10}, .target = {0, 1, 0}, .farPlane = 500};

float getDistance(Vec3 a, Vec3 b) {
    return glm::distance(toGlm(a), toGlm(b));
}

TEST(CameraMotion, OrbitKeepsTheTargetAndRotationKeepsThePosition) {
    EXPECT_LT(getDistance(orbitCamera(levelCamera, {90, 0}).position, {-10, 1, 0}), 1e-4F);
    EXPECT_EQ(orbitCamera(levelCamera, {90, 0}).target, levelCamera.target);
    EXPECT_LT(getDistance(rotateCamera(levelCamera, {90, 0}).target, {10, 1, -10}), 1e-4F);
    EXPECT_EQ(rotateCamera(levelCamera, {90, 0}).position, levelCamera.position);
}

TEST(CameraMotion, ClampsElevationBeforeThePole) {
    const Camera steep = orbitCamera(levelCamera, {0, -500});
    EXPECT_GT(steep.position.y, 10.9F);
    EXPECT_LT(steep.position.z, 0);
}

TEST(CameraMotion, TranslatesAlongTheViewAxes) {
    EXPECT_LT(getDistance(translateCamera(levelCamera, {0.1F, 0.2F, 0.3F}).position, {1, 3, -7}), 1e-4F);
    const Camera down{.position = {0, 10, 0}};
    EXPECT_LT(getDistance(translateCamera(down, {0.1F, 0.2F, 0}).target, {1, 0, 2}), 1e-4F);
}

TEST(CameraMotion, DollyStaysBetweenTheClipPlanes) {
    EXPECT_NEAR(dollyCamera(levelCamera, 0.5F).position.z, -5, 1e-4F);
    EXPECT_NEAR(dollyCamera(levelCamera, 0).position.z, -levelCamera.nearPlane, 1e-4F);
    EXPECT_NEAR(dollyCamera(levelCamera, 1e6F).position.z, -levelCamera.farPlane, 1e-2F);
    EXPECT_NEAR(dollyCamera({.position = {0, 0, -10}}, 1e30F).position.z, -1e6F, 1);
}

}  // namespace
}  // namespace skylume::viewer
