#pragma once

#include <glm/trigonometric.hpp>

#include "base/math.hpp"
#include "render/sky/environment_cache.hpp"
#include "support/singleton.hpp"

namespace skylume::test {

/// Shared between tests, so that the physical sky's LUTs are computed once.
struct SharedSkyResources {
    std::unique_ptr<gpu::Device> device = gpu::createDevice();
    EnvironmentCache cache{*device, {}};
    gpu::RuntimeContext runtime{*device};
    std::unique_ptr<DeviceSky> previewSky;
};

inline gpu::Device& getSkyDevice() {
    return *Singleton<SharedSkyResources>::get().device;
}

inline EnvironmentCache& getSharedEnvironmentCache() {
    return Singleton<SharedSkyResources>::get().cache;
}

/// `azimuth` runs from +Z towards +X. Both angles are in degrees.
inline glm::vec3 makeSkyDirection(float azimuth, float elevation) {
    return rotateAboutY({0, std::sin(glm::radians(elevation)), std::cos(glm::radians(elevation))}, azimuth);
}

inline float computeAngleDegrees(glm::vec3 a, glm::vec3 b) {
    return glm::degrees(2 * std::asin(glm::distance(glm::normalize(a), glm::normalize(b)) / 2));
}

inline Scene makeClearSkyScene(float sunElevation) {
    return {.sky = {.source = BuiltinSky::physical, .clouds = 0, .mountains = 0},
            .sun = {.direction = toVec3(makeSkyDirection(20, sunElevation))}};
}

}  // namespace skylume::test
