// The C functions of the sky.
#include <algorithm>
#include <chrono>
#include <cmath>
#include <glm/geometric.hpp>
#include <glm/gtc/type_ptr.hpp>
#include <limits>
#include <numbers>
#include <ranges>

#include "runtime/sky/celestial_lighting.hpp"
#include "runtime/sky/sky.hpp"

using namespace skylume::runtime;

namespace {

template <typename Struct>
Struct getValueOrZero(const Struct* pointer) {
    return pointer != nullptr ? *pointer : Struct{};
}

void storeVector(glm::vec3 value, std::span<float, 3> destination) {
    std::copy_n(glm::value_ptr(value), 3, destination.begin());
}

}  // namespace

SkylumeSkyParameters skylumeGetDefaultSkyParameters() {
    return {.time = skylumeComputeTime(2026, 6, 21, 12),
            .latitude = 45,
            .weather = {.clouds = {{.coverage = 0.4F, .altitude = 2200, .thickness = 2000, .density = 1},
                                   {.altitude = 1700, .thickness = 400, .density = 1},
                                   {.altitude = 900, .thickness = 500, .density = 1},
                                   {.altitude = 4500, .thickness = 180, .density = 1},
                                   {.altitude = 1500, .thickness = 9500, .density = 1}},
                        .cirrus = 0.4F,
                        .haze = 1},
            .atmosphere = {.rayleighScattering = {6.8e-3F, 13.5e-3F, 31e-3F},
                           .mieExtinction = {0.036F, 0.040F, 0.047F},
                           .mieAlbedo = {0.92F, 0.92F, 0.92F},
                           .mieAnisotropy = {0.64F, 0.64F, 0.64F},
                           .ozoneAbsorption = {3.05e-3F, 1.78e-3F, 0.06e-3F},
                           .rayleighScaleHeight = 8000,
                           .mieScaleHeight = 1200,
                           .planetRadius = 6360e3,
                           .sunColor = {1, 1, 1}},
            .groundAlbedo = {0.12F, 0.14F, 0.09F},
            .waves = 0.4F,
            .moonSize = 1,
            .tint = {1, 1, 1},
            .saturation = 1,
            .terrain = true};
}

SkylumeWeather skylumeBlendWeather(SkylumeWeather from, SkylumeWeather to, float fraction) {
    fraction = std::clamp(fraction, 0.0F, 1.0F);
    // Visibility changes evenly if the aerosol density changes geometrically.
    SkylumeWeather result{
        .cirrus = std::lerp(from.cirrus, to.cirrus, fraction),
        .haze = std::clamp(std::expm1(std::lerp(std::log1p(from.haze), std::log1p(to.haze), fraction)),
                           std::min(from.haze, to.haze), std::max(from.haze, to.haze))};
    for (auto [a, b, layer] : std::views::zip(from.clouds, to.clouds, result.clouds)) {
        // A layer that only one weather has takes that one's geometry while it is still faint.
        const float shapeFraction = a.coverage == 0   ? std::min(5 * fraction, 1.0F)
                                    : b.coverage == 0 ? std::max(5 * fraction - 4, 0.0F)
                                                      : fraction;
        layer = {.coverage = std::lerp(a.coverage, b.coverage, fraction),
                 .altitude = std::lerp(a.altitude, b.altitude, shapeFraction),
                 .thickness = std::lerp(a.thickness, b.thickness, shapeFraction),
                 .density = std::lerp(a.density, b.density, shapeFraction)};
    }
    return result;
}

double skylumeComputeTime(int32_t year, int32_t month, int32_t day, double utcHours) {
    const bool isInRange = year >= 1 && year <= 9999 && month >= 1 && month <= 12 && day >= 1 && day <= 31;
    const std::chrono::year_month_day date = std::chrono::year(year) / month / day;
    if (!isInRange || !date.ok()) {
        return std::numeric_limits<double>::quiet_NaN();
    }
    return static_cast<double>(std::chrono::sys_days(date).time_since_epoch().count()) * 86400 +
           utcHours * 3600;
}

SkylumeResult skylumeComputeEphemeris(const SkylumeSkyParameters* parameters, const SkylumeWorld* world,
                                      const SkylumeView* view, SkylumeEphemeris* ephemeris) {
    return catchFailure(nullptr, [&] {
        SkylumeEphemeris& result = *requireNonNull(ephemeris, "ephemeris");
        const WorldSpace space(getValueOrZero(world), "world");
        const SkyInputs inputs = space.convertInputs(parameters, getValueOrZero(view));
        const CelestialLighting lighting = computeCelestialLighting(inputs);
        const CelestialLight& light = lighting.getLight(0);
        const glm::vec3 color =
            computeAttenuatedIntensity(light, inputs) * computeHorizonVisibility(light, inputs);
        storeVector(space.convertDirectionToWorld(lighting.sun.direction), result.sunDirection);
        storeVector(space.convertDirectionToWorld(lighting.moon.direction), result.moonDirection);
        storeVector(space.convertDirectionToWorld(light.direction), result.lightDirection);
        storeVector(space.hasPhysicalUnits ? color / lighting.exposure : color, result.lightColor);
        result.moonIlluminatedFraction = lighting.moon.illuminatedFraction;
        result.lightIlluminance =
            std::numbers::pi_v<float> * glm::dot(color, {0.2126F, 0.7152F, 0.0722F}) / lighting.exposure;
        result.exposure = lighting.exposure;
    });
}

SkylumeResult skylumeCreateSky(SkylumeContext* context, const SkylumeSkyDesc* desc, SkylumeSky** sky) {
    return runOnContext(context, [&](SkylumeContext& self) {
        *requireNonNull(sky, "sky") = nullptr;
        *sky = self.getAllocator().createObject<SkylumeSky>(self, getValueOrZero(desc));
    });
}

void skylumeDestroySky(SkylumeSky* sky) {
    if (sky != nullptr) {
        sky->getContext().getAllocator().destroyObject(sky);
    }
}

SkylumeResult skylumeUpdateSky(SkylumeSky* sky, const SkylumeSkyParameters* parameters,
                               const SkylumeView* view) {
    return runOnObject(sky, "sky",
                       [&](SkylumeSky& self) { self.updateSky(parameters, getValueOrZero(view)); });
}

SkylumeResult skylumeConvergeSky(SkylumeSky* sky, const SkylumeSkyParameters* parameters,
                                 const SkylumeSkyParameters* nextParameters, const SkylumeView* view) {
    return runOnObject(sky, "sky", [&](SkylumeSky& self) {
        self.convergeSky(parameters, nextParameters, getValueOrZero(view));
    });
}

SkylumeResult skylumeConvergeSkyIncrementally(SkylumeSky* sky, const SkylumeSkyParameters* parameters,
                                              const SkylumeView* view, float workFraction, float* progress) {
    return runOnObject(sky, "sky", [&](SkylumeSky& self) {
        requireNonNull(progress, "progress");
        *progress = self.convergeSkyIncrementally(parameters, getValueOrZero(view), workFraction);
    });
}

SkylumeResult skylumeGetSkyResources(const SkylumeSky* sky, SkylumeSkyResources* resources) {
    return runOnObject(sky, "sky", [&](const SkylumeSky& self) {
        *requireNonNull(resources, "resources") = self.getResources();
    });
}

SkylumeResult skylumeRenderSkyCubemap(SkylumeSky* sky, const SkylumeResource* cubemap, SkylumeDiscs discs) {
    return runOnObject(sky, "sky", [&](SkylumeSky& self) { self.renderSkyCubemap(cubemap, discs); });
}
