#include "runtime/sky/sky_state.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdio>
#include <functional>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/gtc/type_ptr.hpp>
#include <span>

#include "runtime/world.hpp"

namespace skylume::runtime {
namespace {

using StateComponents = std::array<double, sizeof(SkyState) / sizeof(double)>;

template <typename Operation>
SkyState combineComponents(const SkyState& a, const SkyState& b, Operation operation) {
    auto result = std::bit_cast<StateComponents>(a);
    std::ranges::transform(result, std::bit_cast<StateComponents>(b), result.begin(), operation);
    return std::bit_cast<SkyState>(result);
}

constexpr CloudLayerState maxCloudLayerDifference{
    .coverage = 0.04, .altitude = 0.06, .thickness = 0.1, .logDensity = 0.3};

/// Linear interpolation over these differences is not visible. The angles are 0.6 degrees.
const SkyState maxKeyframeDifference{
    .time = 144,
    .latitude = 0.6,
    .longitude = 0.6,
    .northAngle = 0.6,
    .sunDirection = glm::dvec3(0.0105),
    .cameraPosition = glm::dvec3(0.06),
    .groundAlbedo = glm::dvec3(0.1),
    .cloudAge = 60,
    .clouds = {maxCloudLayerDifference, maxCloudLayerDifference, maxCloudLayerDifference,
               maxCloudLayerDifference, maxCloudLayerDifference},
    .cirrus = 0.08,
    .logHaze = 0.15,
    .sunClearing = 0.2,
    .atmosphere = {.rayleighScattering = glm::dvec3(0.002),
                   .mieExtinction = glm::dvec3(0.008),
                   .mieAlbedo = glm::dvec3(0.05),
                   .mieAnisotropy = glm::dvec3(0.05),
                   .ozoneAbsorption = glm::dvec3(0.0005),
                   .rayleighScaleHeight = 0.5,
                   .mieScaleHeight = 0.2,
                   .planetRadius = 200,
                   .sunColor = glm::dvec3(0.2)},
    .waves = 0.1,
    .moonSize = 1,
    .tint = glm::dvec3(0.2),
    .saturation = 0.2};

/// Checks the members of the struct parameter `name`.
struct MemberChecker {
    const char* name;

    template <typename Number>
    void checkRange(Number value, std::type_identity_t<Number> min, std::type_identity_t<Number> max,
                    const char* member) const {
        if (!(value >= min && value <= max)) {
            std::array<char, 64> path{};
            static_cast<void>(std::snprintf(path.data(), path.size(), "%s.%s", name, member));
            requireInRange(value, min, max, path.data());
        }
    }

    void checkRange(std::span<const float, 3> values, float min, float max, const char* member) const {
        for (const float value : values) {
            checkRange(value, min, max, member);
        }
    }
};

void validateWeather(const SkylumeWeather& weather, const MemberChecker& checker) {
    for (const SkylumeCloudLayer& layer : weather.clouds) {
        checker.checkRange(layer.coverage, 0, 1, "weather.clouds.coverage");
        checker.checkRange(layer.altitude, 0, 20000, "weather.clouds.altitude");
        checker.checkRange(layer.thickness, 50, 16000, "weather.clouds.thickness");
        checker.checkRange(layer.density, 0.01F, 10, "weather.clouds.density");
    }
    checker.checkRange(weather.cirrus, 0, 1, "weather.cirrus");
    checker.checkRange(weather.haze, 0, 1000, "weather.haze");
}

void validateAtmosphere(const SkylumeAtmosphere& atmosphere, const MemberChecker& checker) {
    checker.checkRange(atmosphere.rayleighScattering, 0, 1, "atmosphere.rayleighScattering");
    checker.checkRange(atmosphere.mieExtinction, 0, 1, "atmosphere.mieExtinction");
    checker.checkRange(atmosphere.mieAlbedo, 0, 1, "atmosphere.mieAlbedo");
    checker.checkRange(atmosphere.mieAnisotropy, 0, 0.85F, "atmosphere.mieAnisotropy");
    checker.checkRange(atmosphere.ozoneAbsorption, 0, 1, "atmosphere.ozoneAbsorption");
    checker.checkRange(atmosphere.rayleighScaleHeight, 1000, 30000, "atmosphere.rayleighScaleHeight");
    checker.checkRange(atmosphere.mieScaleHeight, 100, 30000, "atmosphere.mieScaleHeight");
    checker.checkRange(atmosphere.planetRadius, 1e6F, 1e8F, "atmosphere.planetRadius");
    checker.checkRange(atmosphere.sunColor, 0, 100, "atmosphere.sunColor");
}

void validateParameters(const SkylumeSkyParameters& parameters, const char* name) {
    const MemberChecker checker{name};
    // The years 1 to 9999, with a margin of two days for time zones.
    checker.checkRange(parameters.time, -62135769600.0, 253402473600.0, "time");
    checker.checkRange(parameters.latitude, -90, 90, "latitude");
    checker.checkRange(parameters.longitude, -1e9, 1e9, "longitude");
    checker.checkRange(parameters.cloudAge, -1e15, 1e15, "cloudAge");
    validateWeather(parameters.weather, checker);
    validateAtmosphere(parameters.atmosphere, checker);
    checker.checkRange(parameters.waves, 0, 1, "waves");
    checker.checkRange(parameters.moonSize, 0, 20, "moonSize");
    checker.checkRange(parameters.tint, 0, 10, "tint");
    checker.checkRange(parameters.saturation, 0, 3, "saturation");
    checker.checkRange(parameters.sunClearing, 0, 1, "sunClearing");
    checker.checkRange(parameters.northAngle, -1e30F, 1e30F, "northAngle");
    checker.checkRange(parameters.mountains, 0, 100, "mountains");
    checker.checkRange(parameters.groundAlbedo, 0, 1, "groundAlbedo");
    checker.checkRange(parameters.sunDirection, -1e30F, 1e30F, "sunDirection");
    for (const double coordinate : parameters.cloudOffset) {
        checker.checkRange(coordinate, -1e60, 1e60, "cloudOffset");
    }
}

auto convertCloudLayers(const SkylumeWeather& weather) {
    decltype(SkyState::clouds) layers;
    std::ranges::transform(weather.clouds, layers.begin(), [](const SkylumeCloudLayer& layer) {
        return CloudLayerState{layer.coverage, 0.001 * layer.altitude, 0.001 * layer.thickness,
                               std::log(double{layer.density})};
    });
    return layers;
}

AtmosphereState convertAtmosphere(const SkylumeAtmosphere& atmosphere) {
    return {.rayleighScattering = glm::make_vec3(atmosphere.rayleighScattering),
            .mieExtinction = glm::make_vec3(atmosphere.mieExtinction),
            .mieAlbedo = glm::make_vec3(atmosphere.mieAlbedo),
            .mieAnisotropy = glm::make_vec3(atmosphere.mieAnisotropy),
            .ozoneAbsorption = glm::make_vec3(atmosphere.ozoneAbsorption),
            .rayleighScaleHeight = 0.001 * atmosphere.rayleighScaleHeight,
            .mieScaleHeight = 0.001 * atmosphere.mieScaleHeight,
            .planetRadius = 0.001 * atmosphere.planetRadius,
            .sunColor = glm::make_vec3(atmosphere.sunColor)};
}

}  // namespace

SkyState operator+(const SkyState& a, const SkyState& b) {
    return combineComponents(a, b, std::plus());
}

SkyState operator-(const SkyState& a, const SkyState& b) {
    return combineComponents(a, b, std::minus());
}

SkyState operator*(const SkyState& state, double factor) {
    return combineComponents(state, state,
                             [factor](double value, double /*same*/) { return value * factor; });
}

double measureKeyframeDistance(SkyState difference, double altitude) {
    difference.cameraPosition /= std::max(0.1 * altitude, 1.0);
    const auto divideMagnitude = [](double value, double unit) { return std::abs(value) / unit; };
    return std::ranges::max(std::bit_cast<StateComponents>(
        combineComponents(difference, maxKeyframeDifference, divideMagnitude)));
}

SkyState unwrapAngles(SkyState state, const SkyState& reference) {
    for (const auto angle : {&SkyState::longitude, &SkyState::northAngle}) {
        state.*angle += 360 * std::round((reference.*angle - state.*angle) / 360);
    }
    return state;
}

float SkyInputs::getHaze() const {
    return static_cast<float>(std::clamp(std::expm1(state.logHaze), 0.0, 1000.0));
}

float SkyInputs::getObserverHeight() const {
    return static_cast<float>(std::clamp(state.cameraPosition.y, 0.001, 40000.0));
}

glm::vec4 SkyInputs::getGrading() const {
    return glm::max(glm::dvec4(state.tint, state.saturation), 0.0);
}

WorldSpace::WorldSpace(const SkylumeWorld& world, const char* name) : hasPhysicalUnits(world.physicalUnits) {
    const MemberChecker checker{name};
    const float unitsPerMeter = world.unitsPerMeter == 0 ? 1 : world.unitsPerMeter;
    checker.checkRange<int>(world.axes, SKYLUME_AXES_LEFT_HANDED_Y_UP, SKYLUME_AXES_LEFT_HANDED_Z_UP, "axes");
    checker.checkRange(unitsPerMeter, 1e-9F, 1e9F, "unitsPerMeter");
    checker.checkRange(world.originAltitude, -1e9F, 1e9F, "originAltitude");
    toSky = getWorldToSkyRotation(world.axes, name);
    kilometersPerUnit = 0.001 / unitsPerMeter;
    originAltitude = 0.001 * world.originAltitude;
}

SkyInputs WorldSpace::convertInputs(const SkylumeSkyParameters* parameters, const SkylumeView& view,
                                    const char* name) const {
    validateParameters(*requireNonNull(parameters, name), name);
    for (const double coordinate : view.position) {
        requireInRange(coordinate, -1e30, 1e30, "view.position");
    }
    requireInRange(view.pixelAngle, 0, 4, "view.pixelAngle");

    const glm::dmat3 rotation(toSky);
    const glm::dvec3 sunDirection = rotation * glm::dvec3(glm::make_vec3(parameters->sunDirection));
    const bool hasSunDirection = sunDirection != glm::dvec3(0);
    const glm::dvec3 camera = rotation * glm::make_vec3(view.position) * kilometersPerUnit;
    const glm::dvec3 clouds = rotation * glm::make_vec3(parameters->cloudOffset) * kilometersPerUnit;
    return {.state = {.time = parameters->time,
                      .latitude = parameters->latitude,
                      .longitude = parameters->longitude,
                      .northAngle = std::remainder(parameters->northAngle, 360.0),
                      .sunDirection = hasSunDirection ? glm::normalize(sunDirection) : sunDirection,
                      .cameraPosition = {camera.x - clouds.x, camera.y + originAltitude, camera.z - clouds.z},
                      .groundAlbedo = glm::make_vec3(parameters->groundAlbedo),
                      .cloudAge = parameters->cloudAge,
                      .clouds = convertCloudLayers(parameters->weather),
                      .cirrus = parameters->weather.cirrus,
                      .logHaze = std::log1p(double{parameters->weather.haze}),
                      .sunClearing = parameters->sunClearing,
                      .atmosphere = convertAtmosphere(parameters->atmosphere),
                      .waves = parameters->waves,
                      .moonSize = parameters->moonSize,
                      .tint = glm::make_vec3(parameters->tint),
                      .saturation = parameters->saturation},
            .settings = {.terrainScale = parameters->mountains,
                         .seed = parameters->seed,
                         .hasSunDirection = hasSunDirection,
                         .isMoonFull = parameters->fullMoon,
                         .hasTerrain = parameters->terrain,
                         .hasSea = parameters->sea}};
}

}  // namespace skylume::runtime
