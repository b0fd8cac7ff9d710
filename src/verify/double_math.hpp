#pragma once

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>

#include "base/math.hpp"

namespace skylume::oracle {

using Double3 = glm::dvec3;

inline constexpr double infinity = std::numeric_limits<double>::infinity();

inline Double3 toDouble3(Vec3 v) {
    return {v.x, v.y, v.z};
}
inline Double3 toDouble3(Rgb c) {
    return {c.r, c.g, c.b};
}
inline Double3 toDouble3(Rgba c) {
    return {c.r, c.g, c.b};
}

inline double square(double x) {
    return x * x;
}
inline double saturate(double x) {
    return std::clamp(x, 0.0, 1.0);
}
inline double toRadians(double degrees) {
    return degrees * std::numbers::pi / 180;
}
inline double getMaxComponent(Double3 v) {
    return std::max({v.x, v.y, v.z});
}
inline double getMinComponent(Double3 v) {
    return std::min({v.x, v.y, v.z});
}

/// Rotation about +Y. 90 degrees maps +Z to +X.
class YawRotation {
public:
    explicit YawRotation(double degrees)
        : sine_(std::sin(toRadians(degrees))), cosine_(std::cos(toRadians(degrees))) {}

    [[nodiscard]] Double3 rotateVector(Double3 v) const {
        return {cosine_ * v.x + sine_ * v.z, v.y, cosine_ * v.z - sine_ * v.x};
    }
    [[nodiscard]] Double3 inverseRotateVector(Double3 v) const {
        return {cosine_ * v.x - sine_ * v.z, v.y, cosine_ * v.z + sine_ * v.x};
    }

private:
    double sine_, cosine_;
};

/// Undoes a roll (90 degrees maps +Y to +X), followed by a pitch (+Z to +Y) and a yaw.
class InverseSkyRotation {
public:
    InverseSkyRotation(double yaw, double pitch, double roll) : yaw_(yaw), pitch_(pitch), roll_(roll) {}

    /// Pitch and roll are yaws in permuted coordinates.
    [[nodiscard]] Double3 rotateVector(Double3 v) const {
        const Double3 xyz = yaw_.inverseRotateVector(v);
        const Double3 yxz = pitch_.inverseRotateVector({xyz.y, xyz.x, xyz.z});
        const Double3 xzy = roll_.inverseRotateVector({yxz.y, yxz.z, yxz.x});
        return {xzy.x, xzy.z, xzy.y};
    }

private:
    YawRotation yaw_, pitch_, roll_;
};

/// Direct3D 11 requires 8 fractional bits in screen positions and in texture filter weights.
inline constexpr double fixedPointStep = 1.0 / 256;

}  // namespace skylume::oracle
