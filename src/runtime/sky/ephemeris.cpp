// Solar and lunar ephemeris. The series are the leading terms of those in Meeus, "Astronomical Algorithms",
// chapters 12 (sidereal time), 21 (precession), 25 (sun), 47 (moon) and 53 (libration).
// Angles are in degrees.
#include "runtime/sky/ephemeris.hpp"

#include <cmath>
#include <glm/geometric.hpp>
#include <glm/mat3x3.hpp>
#include <glm/trigonometric.hpp>

namespace skylume::runtime {
namespace {

double sinDegrees(double angle) {
    return std::sin(glm::radians(angle));
}

double cosDegrees(double angle) {
    return std::cos(glm::radians(angle));
}

/// Counterclockwise, as seen from the axis's positive end.
glm::dvec3 rotateAboutX(glm::dvec3 v, double angle) {
    return {v.x, v.y * cosDegrees(angle) - v.z * sinDegrees(angle),
            v.y * sinDegrees(angle) + v.z * cosDegrees(angle)};
}

glm::dvec3 rotateAboutZ(glm::dvec3 v, double angle) {
    return {v.x * cosDegrees(angle) - v.y * sinDegrees(angle),
            v.x * sinDegrees(angle) + v.y * cosDegrees(angle), v.z};
}

double computeSunMeanAnomaly(double days) {
    return 357.52911 + 0.98560028 * days;
}

glm::dvec3 computeSunEclipticDirection(double days) {
    const double meanAnomaly = computeSunMeanAnomaly(days);
    const double aberration = 0.00569;
    const double longitude = 280.46646 + 0.98564736 * days + 1.9146 * sinDegrees(meanAnomaly) +
                             0.01999 * sinDegrees(2 * meanAnomaly) - aberration;
    return convertSphericalToCartesian(longitude, 0);
}

double computeMoonMeanLongitude(double days) {
    return 218.3164 + 13.17639647 * days;
}

double computeMoonArgumentOfLatitude(double days) {
    return 93.2721 + 13.22935024 * days;
}

/// In Earth radii.
glm::dvec3 computeMoonEclipticPosition(double days) {
    const double elongation = 297.8502 + 12.19074912 * days;
    const double meanAnomaly = 134.9634 + 13.06499295 * days;
    const double argumentOfLatitude = computeMoonArgumentOfLatitude(days);
    const double longitude = computeMoonMeanLongitude(days) + 6.2888 * sinDegrees(meanAnomaly) +
                             1.2740 * sinDegrees(2 * elongation - meanAnomaly) +
                             0.6583 * sinDegrees(2 * elongation) + 0.2136 * sinDegrees(2 * meanAnomaly) -
                             0.1851 * sinDegrees(computeSunMeanAnomaly(days)) -
                             0.1143 * sinDegrees(2 * argumentOfLatitude);
    const double latitude = 5.1281 * sinDegrees(argumentOfLatitude) +
                            0.2806 * sinDegrees(meanAnomaly + argumentOfLatitude) +
                            0.2777 * sinDegrees(meanAnomaly - argumentOfLatitude) +
                            0.1732 * sinDegrees(2 * elongation - argumentOfLatitude);
    const double distance = 60.363 - 3.278 * cosDegrees(meanAnomaly) -
                            0.580 * cosDegrees(2 * elongation - meanAnomaly) -
                            0.463 * cosDegrees(2 * elongation) - 0.089 * cosDegrees(2 * meanAnomaly);
    return distance * convertSphericalToCartesian(longitude, latitude);
}

/// Cassini's laws: the moon rotates uniformly, and its equator descends through its orbit's ascending node.
glm::dvec3 convertSelenographicToEcliptic(glm::dvec3 v, double days) {
    const double inclination = 1.5424;
    const double argumentOfLatitude = computeMoonArgumentOfLatitude(days);
    return rotateAboutZ(rotateAboutX(rotateAboutZ(v, argumentOfLatitude + 180), -inclination),
                        computeMoonMeanLongitude(days) - argumentOfLatitude);
}

double computeObliquity(double days) {
    return 23.43929 - 3.563e-7 * days;
}

/// From the equatorial coordinates of J2000, by the precession of the equinox along a fixed ecliptic.
glm::dvec3 convertJ2000ToEcliptic(glm::dvec3 v, double days) {
    return rotateAboutZ(rotateAboutX(v, -computeObliquity(0)), 3.82470e-5 * days);
}

}  // namespace

glm::dvec3 convertSphericalToCartesian(double longitude, double latitude) {
    return {cosDegrees(latitude) * cosDegrees(longitude), cosDegrees(latitude) * sinDegrees(longitude),
            sinDegrees(latitude)};
}

std::array<glm::dvec3, 3> getGalacticAxes() {
    const glm::dvec3 center = convertSphericalToCartesian(266.404988, -28.936178);
    const glm::dvec3 pole = convertSphericalToCartesian(192.859480, 27.128250);
    return {center, glm::cross(pole, center), pole};
}

Ephemeris computeEphemeris(double time, double latitude, double longitude, double altitude) {
    // Since J2000, which is 2000-01-01 12:00 UT.
    const double days = time / 86400 - 10957.5;
    const double localSiderealAngle = 280.46061837 + 360.98564736629 * days + longitude;
    const glm::dvec3 up = convertSphericalToCartesian(localSiderealAngle, latitude);
    const glm::dvec3 east = convertSphericalToCartesian(localSiderealAngle + 90, 0);
    const glm::dvec3 north = glm::cross(up, east);
    const auto convertToSkySpace = [&](glm::dvec3 ecliptic) {
        const glm::dvec3 equatorial = rotateAboutX(ecliptic, computeObliquity(days));
        return glm::dvec3(glm::dot(equatorial, east), glm::dot(equatorial, up), glm::dot(equatorial, north));
    };

    // Subtracting the observer's position from the moon's corrects for parallax.
    const double earthRadius = 6371;
    const glm::dvec3 moon =
        convertToSkySpace(computeMoonEclipticPosition(days)) - glm::dvec3(0, 1 + altitude / earthRadius, 0);
    Ephemeris ephemeris{.sun = convertToSkySpace(computeSunEclipticDirection(days)),
                        .moon = glm::normalize(moon),
                        .moonDistance = static_cast<float>(glm::length(moon))};
    const std::array<glm::dvec3, 3> galacticAxes = getGalacticAxes();
    for (int axis = 0; axis < 3; ++axis) {
        ephemeris.moonAxes[axis] =
            convertToSkySpace(convertSelenographicToEcliptic(glm::dmat3(1)[axis], days));
        ephemeris.galacticAxes[axis] = convertToSkySpace(convertJ2000ToEcliptic(galacticAxes[axis], days));
    }
    return ephemeris;
}

}  // namespace skylume::runtime
