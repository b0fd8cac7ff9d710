#pragma once

#include <glm/vec3.hpp>

namespace skylume::test {

/// Monte Carlo volumetric path tracer for the clear sky of docs/skies.md, in double precision and with all
/// scattering orders. It shares no code, LUT or approximation with the shaders.
struct ReferenceSky {
    glm::dvec3 sunDirection;
    glm::dvec3 groundAlbedo;
    double aerosolScale = 1;
    double altitude = 0.5;  ///< Of the observer. Lengths are in kilometres.

    // The members of SkylumeAtmosphere, by default the Earth's.
    glm::dvec3 rayleighScattering{6.8e-3, 13.5e-3, 31e-3};
    glm::dvec3 mieExtinction{0.036, 0.040, 0.047};
    glm::dvec3 mieAlbedo{0.92};
    glm::dvec3 mieAnisotropy{0.64};
    glm::dvec3 ozoneAbsorption{3.05e-3, 1.78e-3, 0.06e-3};
    double rayleighScaleHeight = 8;
    double mieScaleHeight = 1.2;
    double planetRadius = 6360;

    /// Radiance times pi, for a solar irradiance of 1 at the top of the atmosphere.
    [[nodiscard]] glm::dvec3 traceRadiance(glm::dvec3 direction, int pathCount) const;
    /// Transmittance from the observer to the sun.
    [[nodiscard]] glm::dvec3 computeSunTransmittance() const;
};

}  // namespace skylume::test
