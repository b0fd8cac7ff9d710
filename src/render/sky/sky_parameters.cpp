#include "render/sky/sky_parameters.hpp"

#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>
#include <glm/gtc/type_ptr.hpp>
#include <glm/matrix.hpp>
#include <span>
#include <utility>

#include "base/fail.hpp"
#include "io/scene/sky_appearance.hpp"
#include "skylume/scene_io.hpp"
#include "skylume/scene_sky.hpp"

namespace skylume {
namespace {

constexpr double secondsPerHour = 3600;
constexpr std::uint32_t maxDefaultQualityHeight = 1440;
/// In metres. The parallax of clouds 2 km above a camera that is half of this off is about 7 degrees.
constexpr float viewGridSpacing = 500;

/// Seconds since 1970-01-01 00:00 on the clock of `time`.
double computeLocalSeconds(const SkyTime& time) {
    return skylumeComputeTime(time.year, time.month, time.day, 0) + time.hours * secondsPerHour;
}

double clampToCalendar(double seconds) {
    return std::clamp(seconds, skylumeComputeTime(1, 1, 1, 0), skylumeComputeTime(9999, 12, 31, 24) - 1);
}

/// A low sky has a finer vertical grid, since its ground changes with smaller differences in height.
Vec3 snapViewPosition(Vec3 position, float altitude) {
    const glm::vec3 spacing(viewGridSpacing, std::clamp(altitude, 25.0F, viewGridSpacing), viewGridSpacing);
    const glm::vec3 snapped = glm::round(toGlm(position) / spacing) * spacing;
    return {snapped.x, std::max(snapped.y, 0.0F), snapped.z};
}

/// Seconds on the sky's clock since 2026-06-21 00:00.
double computeElapsedSeconds(const Sky& sky) {
    const SkyTime epoch{.hours = 0};
    return computeLocalSeconds(sky.time.value_or(epoch)) - computeLocalSeconds(epoch);
}

void overrideColor(const std::optional<Rgb>& color, std::span<float, 3> destination) {
    if (color) {
        std::ranges::copy(std::array{color->r, color->g, color->b}, destination.begin());
    }
}

void overrideAtmosphere(const Atmosphere& atmosphere, SkylumeAtmosphere& destination) {
    overrideColor(atmosphere.rayleigh, destination.rayleighScattering);
    overrideColor(atmosphere.mie, destination.mieExtinction);
    overrideColor(atmosphere.mieAlbedo, destination.mieAlbedo);
    overrideColor(atmosphere.mieAnisotropy, destination.mieAnisotropy);
    overrideColor(atmosphere.ozone, destination.ozoneAbsorption);
    overrideColor(atmosphere.sunColor, destination.sunColor);
    destination.rayleighScaleHeight = atmosphere.rayleighHeight.value_or(destination.rayleighScaleHeight);
    destination.mieScaleHeight = atmosphere.mieHeight.value_or(destination.mieScaleHeight);
    destination.planetRadius = atmosphere.planetRadius.value_or(destination.planetRadius);
}

float getCirrus(const Sky& sky) {
    return sky.cirrus.value_or(sky.cloudLayer.type == CloudType::cumulus ? sky.clouds : 0);
}

float getCloudEvolution(const Sky& sky) {
    return sky.cloudEvolution.value_or(sky.cloudLayer.type == CloudType::cumulus ? 0 : 1);
}

void overrideWeather(const Sky& sky, SkylumeWeather& weather) {
    weather.clouds[SKYLUME_CLOUD_CUMULUS].coverage = 0;
    for (const auto& [coverage, layer] :
         {std::pair(sky.clouds, sky.cloudLayer), std::pair(sky.secondClouds, sky.secondCloudLayer)}) {
        if (SkylumeCloudLayer& destination = weather.clouds[std::to_underlying(layer.type)]; coverage > 0) {
            destination = {.coverage = coverage,
                           .altitude = layer.altitude.value_or(destination.altitude),
                           .thickness = layer.thickness.value_or(destination.thickness),
                           .density = layer.density};
        }
    }
    weather.cirrus = getCirrus(sky);
    weather.haze = sky.haze;
}

}  // namespace

SunLight getDefaultSun() {
    return {.direction = toVec3(glm::normalize(glm::vec3(0.4F, 0.5F, 0.7F)))};
}

glm::mat3 makeTiltMatrix(const Sky& sky) {
    const SkyRotation rotation = getRotation(sky);
    return rotation.hasTilt() ? rotation.toMatrix() * SkyRotation{-sky.yaw}.toMatrix() : glm::mat3(1);
}

SkyParameters getSkyParameters(const Scene& scene) {
    if (!isProceduralSky(scene.sky.source)) {
        return {.sky = withSkyReadOptions({.source = scene.sky.source}, getSkyReadOptions(scene.sky))};
    }
    SkyParameters parameters{.sky = stripDrawSettings(scene.sky)};
    parameters.sky.timeScale = 0;
    const glm::mat3 worldToHorizon = glm::transpose(makeTiltMatrix(scene.sky));
    if (scene.sun.direction) {
        parameters.sunDirection = toVec3(worldToHorizon * glm::normalize(toGlm(*scene.sun.direction)));
    }
    if (scene.sky.source == SkySource(BuiltinSky::classic)) {
        parameters.unclampedRidge = scene.pitfalls.unclampedRidge;
    } else {
        parameters.viewPosition =
            snapViewPosition(toVec3(worldToHorizon * toGlm(scene.camera.position)), scene.sky.altitude);
        parameters.isHighResolution = scene.output.size.height > maxDefaultQualityHeight;
        parameters.discsInLighting = scene.sky.discs && scene.sun.intensity == 0.0F;
    }
    return parameters;
}

SkylumeSkyParameters toRuntimeParameters(const SkyParameters& parameters) {
    const Sky& sky = parameters.sky;
    const SkyTime time = sky.time.value_or(SkyTime{.hours = 0});
    const double utcOffset = time.utcOffset.value_or(time.longitude / 15);
    const glm::dvec3 cloudOffset = computeCloudOffset(sky);
    const Vec3 sun = parameters.sunDirection.value_or(sky.time ? Vec3{} : getDefaultSun().direction);
    const SkylumeSkyParameters defaults = skylumeGetDefaultSkyParameters();
    SkylumeSkyParameters result{.time = computeLocalSeconds(time) - utcOffset * secondsPerHour,
                                .latitude = time.latitude,
                                .longitude = time.longitude,
                                .cloudOffset = {cloudOffset.x, 0, cloudOffset.z},
                                .cloudAge = getCloudEvolution(sky) * computeElapsedSeconds(sky),
                                .weather = defaults.weather,
                                .atmosphere = defaults.atmosphere,
                                .groundAlbedo = {sky.groundAlbedo.r, sky.groundAlbedo.g, sky.groundAlbedo.b},
                                .waves = sky.waves,
                                .sunClearing = 1,
                                .northAngle = -sky.yaw,
                                .sunDirection = {sun.x, sun.y, sun.z},
                                .fullMoon = !sky.time,
                                .moonSize = sky.moonSize,
                                .tint = {sky.tint.r, sky.tint.g, sky.tint.b},
                                .saturation = sky.saturation,
                                .terrain = sky.terrain,
                                .sea = sky.sea,
                                .mountains = sky.mountains,
                                .seed = sky.seed};
    overrideWeather(sky, result.weather);
    overrideAtmosphere(sky.atmosphere, result.atmosphere);
    return result;
}

SkylumeView toRuntimeView(const SkyParameters& parameters) {
    const glm::vec3 position = rotateAboutY(toGlm(parameters.viewPosition), -parameters.sky.yaw);
    return {.position = {position.x, double{position.y} + parameters.sky.altitude, position.z}};
}

SkylumeEphemeris computeEphemeris(const SkyParameters& parameters) {
    const SkylumeSkyParameters runtimeParameters = toRuntimeParameters(parameters);
    SkylumeEphemeris ephemeris{};
    const SkylumeView view = toRuntimeView(parameters);
    if (skylumeComputeEphemeris(&runtimeParameters, &runtimeWorld, &view, &ephemeris) != SKYLUME_SUCCESS) {
        fail("{}", skylumeGetErrorMessage());
    }
    return ephemeris;
}

Sky resolveSkyDefaults(Sky sky) {
    SkylumeSkyParameters parameters = skylumeGetDefaultSkyParameters();
    for (CloudLayer* layer : {&sky.cloudLayer, &sky.secondCloudLayer}) {
        const SkylumeCloudLayer& typical = parameters.weather.clouds[std::to_underlying(layer->type)];
        layer->altitude = layer->altitude.value_or(typical.altitude);
        layer->thickness = layer->thickness.value_or(typical.thickness);
    }
    sky.cirrus = getCirrus(sky);
    sky.cloudEvolution = getCloudEvolution(sky);
    SkylumeAtmosphere& atmosphere = parameters.atmosphere;
    overrideAtmosphere(sky.atmosphere, atmosphere);
    const auto makeColor = [](std::span<const float, 3> color) { return Rgb{color[0], color[1], color[2]}; };
    sky.atmosphere = {.rayleigh = makeColor(atmosphere.rayleighScattering),
                      .mie = makeColor(atmosphere.mieExtinction),
                      .mieAlbedo = makeColor(atmosphere.mieAlbedo),
                      .mieAnisotropy = makeColor(atmosphere.mieAnisotropy),
                      .ozone = makeColor(atmosphere.ozoneAbsorption),
                      .rayleighHeight = atmosphere.rayleighScaleHeight,
                      .mieHeight = atmosphere.mieScaleHeight,
                      .planetRadius = atmosphere.planetRadius,
                      .sunColor = makeColor(atmosphere.sunColor)};
    return sky;
}

float computeSkyExposure(const Scene& scene) {
    return computeEphemeris(getSkyParameters(scene)).exposure;
}

Vec3 computeSunDirection(const SkyParameters& parameters) {
    if (parameters.sunDirection || !parameters.sky.time) {
        return parameters.sunDirection.value_or(getDefaultSun().direction);
    }
    return toVec3(glm::make_vec3(computeEphemeris({.sky = {.time = parameters.sky.time}}).sunDirection));
}

glm::dvec3 computeCloudOffset(const Sky& sky) {
    return glm::dvec3(rotateAboutY(toGlm(sky.wind), -sky.yaw)) * computeElapsedSeconds(sky);
}

SkyTime advanceSkyTime(SkyTime time, double seconds) {
    if (!std::isfinite(seconds) || std::isnan(computeLocalSeconds(time))) {
        fail("cannot advance the sky's clock: time must be a valid date and seconds must be finite");
    }
    time.hours += seconds / secondsPerHour;
    if (time.hours >= 0 && time.hours < 24) {
        return time;
    }
    const double localHours = clampToCalendar(computeLocalSeconds(time)) / secondsPerHour;
    const double dayCount = std::floor(localHours / 24);
    const std::chrono::year_month_day date{
        std::chrono::sys_days(std::chrono::days(static_cast<int>(dayCount)))};
    time.year = static_cast<int>(date.year());
    time.month = static_cast<int>(static_cast<unsigned>(date.month()));
    time.day = static_cast<int>(static_cast<unsigned>(date.day()));
    time.hours = localHours - 24 * dayCount;
    return time;
}

}  // namespace skylume
