#include "runtime/sky/celestial_lighting.hpp"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <glm/exponential.hpp>
#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>
#include <numbers>

#include "runtime/shader_types.hpp"
#include "runtime/sky/cloud_weather.hpp"
#include "runtime/sky/ephemeris.hpp"
#include "runtime/sky/medium.hpp"

namespace skylume::runtime {
namespace {

#include "skylume/sky_grading.hlsli"

/// White-balanced so that a high sun is nearly white after atmospheric extinction.
constexpr glm::vec3 sunlightColor{0.94F, 1.0F, 1.13F};
/// Tinted blue to imitate scotopic vision (the Purkinje shift).
constexpr glm::vec3 moonlightColor{0.72F, 0.98F, 1.45F};
constexpr float sunlightLux = 128000;
constexpr float fullMoonIntensity = 2.1e-6F;
constexpr float nightExposureScale = 2.0e5F;
constexpr glm::vec3 airglowColor{0.015F, 0.023F, 0.041F};
constexpr float nightSunElevation = -6;
/// Below this fraction of the night's exposure, no star is visible.
constexpr float minStarExposure = 1e-3F;
/// A star of magnitude 0 gives 2.54e-6 lx. Stars are ten times as bright, as in a long exposure.
constexpr float starLux = 10 * 2.54e-6F;
/// In Earth radii.
constexpr float moonRadius = 0.2725F;
constexpr float meanMoonDistance = 60.3F;

/// Logistic function from 0 far above `midpoint` to 1 far below it.
float evaluateFallingLogistic(float elevation, float midpoint, float width) {
    return 1 / (1 + std::exp((elevation - midpoint) / width));
}

/// Automatic exposure: the sun's intensity at the top of the atmosphere. The empirical formula is documented
/// in docs/skies.md.
float computeExposureScale(float sunElevationDegrees, const CloudWeather& weather) {
    const float lowSun = evaluateFallingLogistic(sunElevationDegrees, 6, 6);
    const float twilight = 9.95F * evaluateFallingLogistic(sunElevationDegrees, -6.2F, 2.6F);
    const float blueHour = 0.8F * std::exp(-std::pow((sunElevationDegrees + 6.0F) / 5.5F, 2.0F));
    const float clouds = 0.45F * weather.overcast - weather.undercast * (1 - lowSun);
    return 3.0F * std::exp(lowSun + twilight + blueHour + clouds);
}

/// The sun's elevation in degrees at which an observer 500 m above the Earth has the same stage of day or
/// twilight.
float computeEquivalentElevation(glm::vec3 sunDirection, const SkyInputs& inputs) {
    const Medium medium(inputs);
    const float extraHorizonDip =
        std::asin(medium.computeHorizonCosZenith(0.5F)) -
        std::asin(medium.computeHorizonCosZenith(std::max(inputs.getObserverHeight(), 0.5F)));
    const float elevation =
        glm::degrees(std::asin(std::clamp(sunDirection.y, -1.0F, 1.0F)) + extraHorizonDip);
    // Dust above 16 km stays in sunlight, and prolongs the twilight.
    const float highOpticalDepth = medium.mieExtinction.g * inputs.getHaze() * medium.mieScaleHeight *
                                   std::exp(-16 / medium.mieScaleHeight);
    const float twilightScale = medium.computeTwilightScale() * (1 + std::min(7 * highOpticalDepth, 0.7F));
    // From further away, the sun clears the atmosphere within a smaller angle. The factor is empirical.
    return elevation * (elevation < 0 ? 1 / twilightScale : 1 + 200 * extraHorizonDip * extraHorizonDip);
}

CelestialLight computeMoonLight(glm::vec3 direction, glm::vec3 sunDirection, float distance, float size,
                                glm::vec3 sunlightScale) {
    const float cosPhaseAngle = std::clamp(-glm::dot(direction, sunDirection), -1.0F, 1.0F);
    // A smaller moon keeps its luminance, and a larger one its light.
    const float relativeRadius = meanMoonDistance / distance * std::min(size, 1.0F);
    const float intensity =
        fullMoonIntensity * computeMoonPhaseFlux(cosPhaseAngle) * relativeRadius * relativeRadius;
    return {direction, moonlightColor * intensity * sunlightScale, (1 + cosPhaseAngle) / 2,
            std::max(size * moonRadius / distance, 1e-7F)};
}

/// The axes of a moon in `direction` that faces the observer, with its north pole near `pole`.
std::array<glm::vec3, 3> makeFacingMoonAxes(glm::vec3 direction, glm::vec3 pole) {
    const bool isParallel = std::abs(glm::dot(direction, pole)) > 0.999F;
    // Sky space is left-handed, and the selenographic axes are right-handed.
    const glm::vec3 east = glm::normalize(glm::cross(isParallel ? glm::vec3(1, 0, 0) : pole, direction));
    return {-direction, east, glm::cross(direction, east)};
}

/// 90 degrees maps north to east.
glm::vec3 rotateAboutZenith(glm::vec3 v, double degrees) {
    const auto sine = static_cast<float>(std::sin(glm::radians(degrees)));
    const auto cosine = static_cast<float>(std::cos(glm::radians(degrees)));
    return {cosine * v.x + sine * v.z, v.y, cosine * v.z - sine * v.x};
}

}  // namespace

float computeMoonPhaseFlux(float cosPhaseAngle) {
    const float phaseAngle = glm::degrees(std::acos(cosPhaseAngle));
    // The moon's magnitude relative to full, by phase angle in degrees (Allen, "Astrophysical Quantities").
    const float magnitude = 0.026F * phaseAngle + 4e-9F * std::pow(phaseAngle, 4.0F);
    return std::pow(10.0F, -0.4F * magnitude) * std::min(25 * (1 + cosPhaseAngle), 1.0F);
}

CelestialLighting computeCelestialLighting(const SkyInputs& inputs) {
    const SkyState& state = inputs.state;
    Ephemeris ephemeris = computeEphemeris(state.time, std::clamp(state.latitude, -90.0, 90.0),
                                           state.longitude, inputs.getObserverHeight());
    if (inputs.settings.hasSunDirection) {
        ephemeris.sun = glm::normalize(state.sunDirection);
    }
    const glm::vec3 sun = rotateAboutZenith(ephemeris.sun, state.northAngle);
    const glm::vec3 moon =
        inputs.settings.isMoonFull ? -sun : rotateAboutZenith(ephemeris.moon, state.northAngle);
    for (auto* axes : {&ephemeris.moonAxes, &ephemeris.galacticAxes}) {
        for (glm::vec3& axis : *axes) {
            axis = rotateAboutZenith(axis, state.northAngle);
        }
    }
    if (inputs.settings.isMoonFull) {
        ephemeris.moonAxes = makeFacingMoonAxes(moon, {0, 1, 0});
        ephemeris.moonDistance = meanMoonDistance;
    }
    const auto moonSize = static_cast<float>(std::clamp(state.moonSize, 0.0, 20.0));
    const float elevation = computeEquivalentElevation(sun, inputs);
    const glm::vec3 sunColor = glm::max(state.atmosphere.sunColor, 0.0);
    const float exposureScale = computeExposureScale(elevation, computeCloudWeather(inputs));
    const float nightScale = exposureScale / nightExposureScale;
    const float exposure = std::numbers::pi_v<float> * exposureScale / sunlightLux;
    return {
        .sun = {sun, sunlightColor * sunColor * exposureScale},
        .moon = computeMoonLight(moon, sun, ephemeris.moonDistance, moonSize, sunColor * exposureScale),
        .moonAxes = ephemeris.moonAxes,
        .moonSize = moonSize,
        .moonlightCast = glm::max(skylumeGradeColor(moonlightColor, {1, 1, 1, inputs.getGrading().w}), 0.1F),
        .galacticAxes = ephemeris.galacticAxes,
        .airglow = airglowColor * nightScale,
        .starIntensity = nightScale > minStarExposure ? starLux * exposure : 0,
        .exposure = exposure,
        .sunElevationAboveNight = elevation - nightSunElevation,
    };
}

glm::vec3 computeAttenuatedIntensity(const CelestialLight& light, const SkyInputs& inputs) {
    // Night exposure would make the sun bright enough to leak through rounding errors in the terrain's alpha.
    const float height = inputs.getObserverHeight();
    const Medium medium(inputs);
    const float horizonCosZenith = medium.computeHorizonCosZenith(height);
    if (light.direction.y <
        std::min(std::sin(std::asin(horizonCosZenith) - 2 * light.angularRadius), -0.025F)) {
        return glm::vec3(0);
    }
    // Without delta-M scaling: light in the Mie forward peak leaves the disc too.
    const glm::vec3 columns =
        medium.integrateColumnDensities(height, std::max(light.direction.y, horizonCosZenith));
    const glm::vec3 transmittance =
        glm::exp(-columns.x * medium.rayleighScattering -
                 columns.y * inputs.getHaze() * medium.mieExtinction - columns.z * medium.ozoneAbsorption);
    return skylumeGradeColor(light.intensity * transmittance, inputs.getGrading());
}

float computeHorizonVisibility(const CelestialLight& light, const SkyInputs& inputs) {
    const float horizonCosZenith = Medium(inputs).computeHorizonCosZenith(inputs.getObserverHeight());
    return glm::smoothstep(
        -light.angularRadius, light.angularRadius,
        std::asin(std::clamp(light.direction.y, -1.0F, 1.0F)) - std::asin(horizonCosZenith));
}

}  // namespace skylume::runtime
