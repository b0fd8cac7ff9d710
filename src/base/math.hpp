#pragma once

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

#include "skylume/types.hpp"

// The public types are plain so that users need no glm; inside, glm does the maths.
namespace skylume {

inline glm::vec3 toGlm(Vec3 v) {
    return {v.x, v.y, v.z};
}
inline glm::vec3 toGlm(Rgb c) {
    return {c.r, c.g, c.b};
}
inline glm::vec4 toGlm(Rgba c) {
    return {c.r, c.g, c.b, c.a};
}
inline Vec3 toVec3(glm::vec3 v) {
    return {v.x, v.y, v.z};
}
inline Rgb toRgb(glm::vec3 c) {
    return {c.r, c.g, c.b};
}
inline Rgba toRgba(glm::vec3 c, float alpha = 1) {
    return {c.r, c.g, c.b, alpha};
}

/// Relative luminance of linear Rec. 709 RGB.
inline float computeLuminance(glm::vec3 color) {
    return glm::dot(color, glm::vec3(0.2126F, 0.7152F, 0.0722F));
}

/// Rotates about +Y; 90 degrees maps +Z to +X.
inline glm::vec3 rotateAboutY(glm::vec3 v, float degrees) {
    const float angle = degrees * 0.017453292519943295F;
    const float sine = std::sin(angle);
    const float cosine = std::cos(angle);
    return {cosine * v.x + sine * v.z, v.y, cosine * v.z - sine * v.x};
}

}  // namespace skylume
