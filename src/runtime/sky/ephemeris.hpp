#pragma once

#include <array>
#include <glm/vec3.hpp>

namespace skylume::runtime {

/// Unit directions in sky space, where north is +Z and east is +X. Atmospheric refraction is ignored.
struct Ephemeris {
    glm::vec3 sun;
    glm::vec3 moon;
    float moonDistance = 0;  ///< From the observer, in Earth radii.
    /// Towards the selenographic longitudes 0 and 90 degrees east, and the moon's north pole.
    std::array<glm::vec3, 3> moonAxes;
    /// Towards the galactic centre, galactic longitude 90 degrees, and the north galactic pole.
    std::array<glm::vec3, 3> galacticAxes;
};

/// A unit vector from angles in degrees, with +X at longitude 0 and +Z at the north pole.
[[nodiscard]] glm::dvec3 convertSphericalToCartesian(double longitude, double latitude);

/// The axes of Ephemeris::galacticAxes in the equatorial coordinates of J2000.
[[nodiscard]] std::array<glm::dvec3, 3> getGalacticAxes();

/// Computes the solar position (sun position) and lunar position. `time` is Unix time, `altitude` is in
/// kilometres, and the angles are in degrees. Accurate to about 0.01 degrees for the sun and 0.3 for the
/// moon, within a few centuries of 2000.
[[nodiscard]] Ephemeris computeEphemeris(double time, double latitude, double longitude, double altitude);

}  // namespace skylume::runtime
