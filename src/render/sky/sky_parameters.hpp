#pragma once

#include <optional>

#include "base/rotation.hpp"
#include "skylume/runtime.h"
#include "skylume/scene.hpp"

// Sky space is world space before the sky's rotation. It is the space of cubemaps, and the runtime's world
// space. Horizon space is sky space after the yaw alone: world space, unless the sky has a pitch or a roll.
namespace skylume {

/// The sun used when a scene specifies neither a direction nor a time.
[[nodiscard]] SunLight getDefaultSun();

/// Everything that a sky's texels and lighting depend on; the cache key.
struct SkyParameters {
    Sky sky;
    std::optional<Vec3> sunDirection;  ///< Horizon space.
    /// Horizon space; the camera's position, snapped so that most camera motion does not regenerate the sky.
    Vec3 viewPosition;
    bool discsInLighting = false;   ///< The scene has no directional light.
    bool isHighResolution = false;  ///< The image would magnify the clouds of the default quality.
    bool unclampedRidge = false;
    bool operator==(const SkyParameters&) const = default;
};

/// Maps horizon space to world space.
[[nodiscard]] glm::mat3 makeTiltMatrix(const Sky& sky);

/// Equal for all scenes that have the same sky.
[[nodiscard]] SkyParameters getSkyParameters(const Scene& scene);

inline constexpr SkylumeWorld runtimeWorld{.axes = SKYLUME_AXES_LEFT_HANDED_Y_UP};

[[nodiscard]] SkylumeSkyParameters toRuntimeParameters(const SkyParameters& parameters);
[[nodiscard]] SkylumeView toRuntimeView(const SkyParameters& parameters);
/// In sky space.
[[nodiscard]] SkylumeEphemeris computeEphemeris(const SkyParameters& parameters);

/// Horizon-space direction to a procedural sky's sun.
[[nodiscard]] Vec3 computeSunDirection(const SkyParameters& parameters);

/// Displacement of the clouds by the wind since 2026-06-21 00:00 on the sky's clock, in metres of sky space.
[[nodiscard]] glm::dvec3 computeCloudOffset(const Sky& sky);

}  // namespace skylume
