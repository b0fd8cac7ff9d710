#include "runtime/sky/medium.hpp"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <numbers>

namespace skylume::runtime {
namespace {

/// Above this, the density is below 4e-6 of that at sea level.
constexpr float scaleHeightsPerAtmosphere = 12.5F;

sky_passes::MediumParameters makeMediumParameters(const SkyInputs& inputs) {
    const AtmosphereState& state = inputs.state.atmosphere;
    const auto rayleighScaleHeight = static_cast<float>(std::clamp(state.rayleighScaleHeight, 1.0, 30.0));
    const auto mieScaleHeight = static_cast<float>(std::clamp(state.mieScaleHeight, 0.1, 30.0));
    // Haze stays in the troposphere, and thin or clean air holds less aerosol.
    const double aerosolExtinction = state.mieExtinction.g * inputs.getHaze();
    const double maxAerosolExtinction = 3 * std::max(state.rayleighScattering.g, 0.0);
    const double stratosphereScale =
        aerosolExtinction > maxAerosolExtinction ? maxAerosolExtinction / aerosolExtinction : 1;
    return {.rayleighScattering = glm::clamp(state.rayleighScattering, 0.0, 1.0),
            .rayleighScaleHeight = rayleighScaleHeight,
            .mieExtinction = glm::clamp(state.mieExtinction, 0.0, 1.0),
            .mieScaleHeight = mieScaleHeight,
            .mieAlbedo = glm::clamp(state.mieAlbedo, 0.0, 1.0),
            .planetRadius = static_cast<float>(std::clamp(state.planetRadius, 1e3, 1e5)),
            .mieAnisotropy = glm::clamp(state.mieAnisotropy, 0.0, 0.85),
            .atmosphereHeight = scaleHeightsPerAtmosphere * std::max(rayleighScaleHeight, mieScaleHeight),
            .ozoneAbsorption = glm::clamp(state.ozoneAbsorption, 0.0, 1.0),
            .stratosphericAerosolDensity = static_cast<float>(0.022 * stratosphereScale)};
}

}  // namespace

Medium::Medium(const SkyInputs& inputs) : MediumParameters(makeMediumParameters(inputs)) {}

SkylumeInScatterMapping Medium::computeInScatterMapping(float observerHeight) const {
    const auto computeTangentLength = [this](double height, double shellHeight) {
        return std::sqrt(std::max(height - shellHeight, 0.0) * (2.0 * planetRadius + height + shellHeight));
    };
    const auto computeDip = [&](double shellHeight) {
        return std::atan2(computeTangentLength(observerHeight, shellHeight), planetRadius + shellHeight);
    };
    // The rows above the horizon close in on the limb gradually, while the sky above them is already black.
    const double horizonDip = computeDip(0);
    const double fullSpan = std::numbers::pi / 2 + horizonDip;
    const double limbSpan = horizonDip - computeDip(atmosphereHeight);
    const double limbWeight = std::clamp((observerHeight / atmosphereHeight - 0.6) / 0.4, 0.0, 1.0);
    const float heightInAtmosphere = std::min(observerHeight, atmosphereHeight);
    return {
        .horizonElevation = static_cast<float>(-horizonDip),
        .maxElevation = static_cast<float>(fullSpan * std::pow(limbSpan / fullSpan, limbWeight) - horizonDip),
        .observerRadius = planetRadius + observerHeight,
        .planetRadius = planetRadius,
        .atmosphereRadius = planetRadius + atmosphereHeight,
        .maxDistance = static_cast<float>(computeTangentLength(heightInAtmosphere, 0) +
                                          computeTangentLength(atmosphereHeight, 0)),
        .groundWeight = glm::smoothstep(0.6F, 2.0F, observerHeight),
        // Keeps the last slice above the ground about 300 m thick.
        .groundWarp = std::min(2 / heightInAtmosphere, 1.0F)};
}

}  // namespace skylume::runtime
