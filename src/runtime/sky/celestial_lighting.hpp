#pragma once

#include <array>
#include <glm/vec3.hpp>

#include "runtime/sky/sky_state.hpp"

namespace skylume::runtime {

/// Of the sun, in radians.
inline constexpr float discAngularRadius = 0.533F / 2 * 0.017453292F;

/// The sun or the moon as a directional light at the top of the atmosphere.
struct CelestialLight {
    glm::vec3 direction;            ///< Sky space.
    glm::vec3 intensity;            ///< A white matte surface facing intensity 1 has the value 1.
    float illuminatedFraction = 1;  ///< Of the disc; the lunar phase.
    float angularRadius = discAngularRadius;
};

/// The sky's light sources, pre-exposed by the sun's elevation so that one exposure suits any time of day.
struct CelestialLighting {
    CelestialLight sun;
    CelestialLight moon;
    std::array<glm::vec3, 3> moonAxes;  ///< See Ephemeris.
    float moonSize = 1;
    glm::vec3 moonlightCast;  ///< The blue of moonlight, after the saturation. A displayed disc omits it.
    std::array<glm::vec3, 3> galacticAxes;
    glm::vec3 airglow;
    /// The pre-exposed illuminance of a star of magnitude 0, or 0 while the sky outshines the stars.
    float starIntensity = 0;
    float exposure = 0;  ///< Pre-exposed radiance per cd/m^2.
    /// Degrees from the sun's elevation to the one at which the moon becomes the key light.
    float sunElevationAboveNight = 0;

    /// Light 0 is the key light.
    [[nodiscard]] const CelestialLight& getLight(std::size_t index) const {
        return (sunElevationAboveNight < 0) == (index == 0) ? moon : sun;
    }
};

/// The moon's flux relative to that of a full moon.
[[nodiscard]] float computeMoonPhaseFlux(float cosPhaseAngle);

[[nodiscard]] CelestialLighting computeCelestialLighting(const SkyInputs& inputs);

/// The intensity of `light` at the camera, with tint and saturation. It ignores the planet's shadow while the
/// disc is near the horizon, where the terrain decides what is visible.
[[nodiscard]] glm::vec3 computeAttenuatedIntensity(const CelestialLight& light, const SkyInputs& inputs);

/// The fraction of the disc of `light` that is above the geometric horizon.
[[nodiscard]] float computeHorizonVisibility(const CelestialLight& light, const SkyInputs& inputs);

}  // namespace skylume::runtime
