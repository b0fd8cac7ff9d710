#pragma once

#include <array>
#include <glm/mat3x3.hpp>
#include <glm/vec4.hpp>

#include "skylume/runtime.h"

namespace skylume::runtime {

struct CloudLayerState {
    double coverage = 0;
    double altitude = 0;
    double thickness = 0;
    double logDensity = 0;
    bool operator==(const CloudLayerState&) const = default;
};

/// The members of SkylumeAtmosphere, with lengths in kilometres.
struct AtmosphereState {
    glm::dvec3 rayleighScattering{0};
    glm::dvec3 mieExtinction{0};
    glm::dvec3 mieAlbedo{0};
    glm::dvec3 mieAnisotropy{0};
    glm::dvec3 ozoneAbsorption{0};
    double rayleighScaleHeight = 0;
    double mieScaleHeight = 0;
    double planetRadius = 0;
    glm::dvec3 sunColor{0};
    bool operator==(const AtmosphereState&) const = default;
};

/// The continuous inputs of the sky, in sky space and kilometres. States form a vector space, so that they
/// can be interpolated and extrapolated; a difference of two is also a SkyState.
struct SkyState {
    double time = 0;
    double latitude = 0;
    double longitude = 0;
    double northAngle = 0;
    glm::dvec3 sunDirection{0};
    /// x and z are relative to the clouds, and y is the altitude.
    glm::dvec3 cameraPosition{0};
    glm::dvec3 groundAlbedo{0};
    double cloudAge = 0;
    std::array<CloudLayerState, SKYLUME_CLOUD_TYPE_COUNT> clouds{};
    double cirrus = 0;
    double logHaze = 0;  ///< log(1 + haze)
    double sunClearing = 0;
    AtmosphereState atmosphere;
    double waves = 0;
    double moonSize = 0;
    glm::dvec3 tint{0};
    double saturation = 0;
    bool operator==(const SkyState&) const = default;
};

[[nodiscard]] SkyState operator+(const SkyState& a, const SkyState& b);
[[nodiscard]] SkyState operator-(const SkyState& a, const SkyState& b);
[[nodiscard]] SkyState operator*(const SkyState& state, double factor);

/// The size of a difference of states. 1 is the most that two consecutive keyframes should differ by. The
/// camera may move further at a high `altitude`, in kilometres, since all that it sees is far away.
[[nodiscard]] double measureKeyframeDistance(SkyState difference, double altitude = 0);

/// Adds multiples of 360 degrees to the angles of `state`, so that they are closest to those of `reference`.
[[nodiscard]] SkyState unwrapAngles(SkyState state, const SkyState& reference);

/// The inputs between whose values the sky cannot be interpolated.
struct SkySettings {
    float terrainScale = 0;
    std::uint32_t seed = 0;
    bool hasSunDirection = false;
    bool isMoonFull = false;
    bool hasTerrain = false;
    bool hasSea = false;
    bool operator==(const SkySettings&) const = default;
};

struct SkyInputs {
    SkyState state;
    SkySettings settings;
    bool operator==(const SkyInputs&) const = default;

    /// These clamp the state, which extrapolation may have taken out of range.
    [[nodiscard]] float getHaze() const;
    [[nodiscard]] float getObserverHeight() const;
    /// The tint, then the saturation.
    [[nodiscard]] glm::vec4 getGrading() const;
};

/// A validated SkylumeWorld.
struct WorldSpace {
    /// Throws with the parameter's `name` if `world` is invalid.
    WorldSpace(const SkylumeWorld& world, const char* name);

    /// Throws if a member of `parameters` or `view` is out of range. `name` is that of `parameters`.
    [[nodiscard]] SkyInputs convertInputs(const SkylumeSkyParameters* parameters, const SkylumeView& view,
                                          const char* name = "parameters") const;
    [[nodiscard]] glm::vec3 convertDirectionToWorld(glm::vec3 skyDirection) const {
        return skyDirection * toSky;
    }

    glm::mat3 toSky;
    double kilometersPerUnit = 0;
    double originAltitude = 0;  ///< In kilometres.
    bool hasPhysicalUnits = false;
};

}  // namespace skylume::runtime
