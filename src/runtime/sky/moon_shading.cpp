#include "runtime/sky/moon_shading.hpp"

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>

namespace skylume::runtime {
namespace {

/// Pre-exposed radiances at which the tone maps show the maria, and a thin crescent's earthshine.
constexpr float maxDisplayedRadiance = 0.75F;
constexpr float maxDisplayedEarthshine = 0.05F;
/// By day, so that a half moon stands out from the sky as it does to the eye.
constexpr float daylightMoonGain = 2;
/// The light of a full Earth on the moon, relative to sunlight.
constexpr float fullEarthshine = 1e-4F;

/// The mean over the disc of sky_moon.hlsli's albedo times the Lommel-Seeliger law. `sunEast` is the sine of
/// the sun's selenographic longitude.
float computeMeanMoonShading(float cosPhaseAngle, float sunEast) {
    const double angle = std::clamp<double>(std::acos(cosPhaseAngle), 1e-3, 3.1);
    const double smoothSphere = 1 + std::sin(angle / 2) * std::tan(angle / 2) * std::log(std::tan(angle / 4));
    // Fitted to the shader: the west has more maria, and relief brightens a thin crescent.
    const float correction = 0.887F + 0.052F * sunEast + 0.6F * std::pow((1 - cosPhaseAngle) / 2, 12.0F);
    return static_cast<float>(smoothSphere) * correction;
}

/// A smooth minimum.
float limitRadiance(float radiance, float maxRadiance) {
    return radiance * maxRadiance / std::hypot(radiance, maxRadiance);
}

}  // namespace

SkylumeMoon makeMoonConstants(const CelestialLighting& lighting, const SkyInputs& inputs,
                              bool hasPhysicalUnits) {
    const CelestialLight& light = lighting.moon;
    const glm::vec3 sun = lighting.sun.direction;
    const float cosPhaseAngle = 2 * light.illuminatedFraction - 1;
    const float meanShading = computeMeanMoonShading(cosPhaseAngle, glm::dot(sun, lighting.moonAxes[1]));
    const float inverseArea = 1 / (light.angularRadius * light.angularRadius);
    const float earthPhase = std::pow(1 - light.illuminatedFraction, 2.0F);
    SkylumeMoon moon{.displayScale = glm::vec3(1),
                     .displayContrast = 1,
                     .glowCenter = 0.7F * (sun + light.direction * cosPhaseAngle),
                     .dimming = 0,
                     .surfaceScale = inverseArea / meanShading,
                     .earthshine = fullEarthshine * earthPhase * meanShading /
                                   std::max(computeMoonPhaseFlux(cosPhaseAngle), 1e-7F),
                     .isKeyLight = &lighting.getLight(0) == &light ? 1.0F : 0.0F};
    for (std::size_t axis = 0; axis < 3; ++axis) {
        moon.axes[axis] = {lighting.moonAxes[axis], glm::dot(sun, lighting.moonAxes[axis])};
    }
    moon.displayEarthshine = moon.earthshine;

    // Half of the extinction is compensated, so that a rising moon is dimmer and still visible.
    const glm::vec3 color = computeAttenuatedIntensity(light, inputs) / lighting.moonlightCast;
    const float maxCast =
        std::max({lighting.moonlightCast.r, lighting.moonlightCast.g, lighting.moonlightCast.b});
    const float referenceIntensity =
        std::sqrt(std::max({color.r, color.g, color.b}) *
                  std::max({light.intensity.r, light.intensity.g, light.intensity.b}) / maxCast);
    const float litRadiance = referenceIntensity * inverseArea / std::max(light.illuminatedFraction, 1e-3F);
    if (hasPhysicalUnits || litRadiance < 1e-12F) {
        return moon;
    }
    // An enlarged moon is displayed with the luminance of the real one.
    const float gain = daylightMoonGain * std::max(lighting.moonSize * lighting.moonSize, 1.0F);
    const float scale = limitRadiance(litRadiance * gain, maxDisplayedRadiance) / litRadiance;
    const float surfaceRadiance = referenceIntensity * moon.surfaceScale;
    moon.displayScale = scale / lighting.moonlightCast;
    moon.displayContrast = 1.6F;
    moon.dimming = std::pow(1 - std::min(scale / gain, 1.0F), 4.0F);
    moon.displayEarthshine =
        earthPhase *
        limitRadiance(surfaceRadiance * gain * moon.earthshine / std::max(earthPhase, 1e-6F),
                      maxDisplayedEarthshine) /
        (scale * surfaceRadiance);
    return moon;
}

}  // namespace skylume::runtime
