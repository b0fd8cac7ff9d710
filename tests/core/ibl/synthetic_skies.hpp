#pragma once

#include <functional>
#include <glm/trigonometric.hpp>

#include "core/cubemap/fill.hpp"
#include "core/ibl/reference_integrals.hpp"
#include "support/images.hpp"

namespace skylume::test {

using RadianceFunction = std::function<glm::vec3(glm::vec3 direction)>;

inline glm::vec3 makeDirection(float yaw, float pitch) {
    return rotateAboutY({0, std::sin(glm::radians(pitch)), std::cos(glm::radians(pitch))}, yaw);
}

inline float getAngleDegrees(glm::vec3 a, glm::vec3 b) {
    return glm::degrees(2 * std::asin(glm::distance(a, b) / 2));
}

inline Cubemap makeSkyCubemap(const RadianceFunction& radianceFunction, std::uint32_t size = 128,
                              PixelFormat format = PixelFormat::rgba32f) {
    Cubemap cube(size, format);
    fillCubemap(cube, [&](glm::vec3 direction) { return toRgba(radianceFunction(direction)); });
    return cube;
}

inline Image makeSkyPanorama(const RadianceFunction& radianceFunction, Extent extent = {512, 256}) {
    return generateImage(extent, PixelFormat::rgba32f, [&](std::uint32_t x, std::uint32_t y) {
        const glm::vec2 uv = (glm::vec2(x, y) + 0.5F) / glm::vec2(extent.width, extent.height);
        return toRgba(radianceFunction(makeDirection(360 * uv.x - 180, 90 - 180 * uv.y)));
    });
}

inline glm::vec3 evaluateClearSky(glm::vec3 direction) {
    return direction.y < 0
               ? glm::vec3(0.2F, 0.15F, 0.08F)
               : glm::mix(glm::vec3(0.35F, 0.45F, 0.6F), glm::vec3(0.1F, 0.25F, 0.6F), direction.y);
}

inline RadianceFunction addDisc(const RadianceFunction& sky, glm::vec3 center, float diameter,
                                glm::vec3 radiance) {
    return [=](glm::vec3 direction) {
        return getAngleDegrees(direction, center) < diameter / 2 ? radiance : sky(direction);
    };
}

inline const glm::vec3 testSunDirection = makeDirection(40, 35);

inline RadianceFunction makeSunnySky() {
    return addDisc(evaluateClearSky, testSunDirection, 2, {9000, 8000, 6500});
}

/// A dim room with a window of about 25 by 30 degrees.
inline RadianceFunction makeRoomSky(float windowRadiance) {
    return [=](glm::vec3 d) {
        const bool isWindow =
            d.z > 0 && std::abs(d.x) < 0.22F * d.z && std::abs(d.y - 0.35F * d.z) < 0.28F * d.z;
        return isWindow ? glm::vec3(windowRadiance)
                        : glm::vec3(0.12F, 0.09F, 0.05F) * (1.2F + std::sin(9 * d.x + 5 * d.y));
    };
}

/// Four sodium street lights, one of them adjacent to a white light.
inline RadianceFunction makeNightStreetSky() {
    RadianceFunction sky = [](glm::vec3 direction) { return 0.02F * evaluateClearSky(direction); };
    for (const float yaw : {-140.0F, -60.0F, 10.0F, 75.0F}) {
        sky = addDisc(sky, makeDirection(yaw, 14), 1.2F, glm::vec3(900, 350, 20) * (1 + yaw / 400));
    }
    return addDisc(sky, makeDirection(11.4F, 14), 1.2F, {200, 260, 400});
}

inline float getMaxRelativeError(glm::vec3 value, glm::vec3 expected) {
    const glm::vec3 relativeError = glm::abs(value / expected - 1.0F);
    return std::max({relativeError.r, relativeError.g, relativeError.b});
}

}  // namespace skylume::test
