// Positions and diameters are approximate, and the names are those of the IAU. An irregular mare
// is several ellipses. The albedos are chosen by eye, on the scale of SkylumeMoonSurface::albedo.
#include <array>
#include <cmath>
#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

#include "runtime/sky/celestial_table_layout.hpp"
#include "runtime/sky/celestial_texels.hpp"
#include "runtime/sky/ephemeris.hpp"

namespace skylume::runtime {
namespace {

constexpr double moonDiameterKilometers = 3475;

/// Angles are in degrees north and east, and lengths in kilometres.
struct Mare {
    double latitude, longitude;
    double length, width;
    double bearing;  ///< Of the length, from east towards north.
    double albedo;
    double blueExcess;  ///< Basalt that is rich in titanium is bluer.
};

constexpr auto maria = std::to_array<Mare>({
    {33, -17, 1020, 860, 0, 0.62, 0.02},       // Imbrium
    {45, -31.7, 240, 190, 30, 0.62, 0},        // Sinus Iridum
    {27.3, 18.4, 660, 590, 110, 0.62, -0.02},  // Serenitatis
    {8.3, 28, 660, 560, 90, 0.5, 0.07},        // Tranquillitatis
    {9, 38, 480, 340, 110, 0.53, 0.06},        //
    {19, 38, 220, 140, 90, 0.7, 0},            // Sinus Amoris
    {-4, 27, 260, 190, 100, 0.68, 0.02},       // Sinus Asperitatis
    {-15.2, 34.6, 340, 320, 90, 0.68, 0},      // Nectaris
    {16.5, 59.1, 560, 420, 0, 0.56, 0},        // Crisium
    {-3.5, 51, 560, 480, 100, 0.62, 0.02},     // Fecunditatis
    {-16, 51.5, 380, 200, 90, 0.7, 0},         //
    {7.5, 68.7, 190, 130, 90, 0.75, 0},        // Undarum
    {1.3, 65.3, 140, 110, 90, 0.7, 0},         // Spumans
    {12.7, 86.5, 360, 260, 0, 0.7, 0},         // Marginis
    {-1.7, 87, 370, 330, 90, 0.7, 0},          // Smythii
    {-47.8, 90, 620, 480, 90, 0.85, 0},        // Australe
    {56.9, 81.5, 230, 200, 0, 0.7, 0},         // Humboldtianum
    {53.6, 56.5, 125, 125, 0, 0.7, 0},         // Endymion
    {37.6, 31, 400, 170, 0, 0.78, -0.02},      // Lacus Somniorum
    {45.1, 27.3, 160, 140, 0, 0.8, 0},         // Lacus Mortis
    {56, 24, 520, 190, -18, 0.76, -0.02},      // Frigoris
    {58.5, -12, 700, 170, 0, 0.74, -0.02},     //
    {51, -49, 560, 230, 40, 0.72, -0.01},      // Sinus Roris
    {13.2, 4.1, 260, 220, 20, 0.57, 0.02},     // Vaporum
    {1.6, 0.5, 290, 150, 15, 0.68, 0},         // Sinus Medii
    {11, -8.3, 290, 240, 30, 0.6, 0},          // Sinus Aestuum
    {27.4, 1, 170, 100, 0, 0.72, 0},           // Palus Putredinis
    {7.8, -30.6, 560, 480, 0, 0.62, 0.02},     // Insularum
    {3, -16, 420, 300, 0, 0.62, 0.02},         //
    {38, -58, 760, 520, 55, 0.6, 0},           // Oceanus Procellarum
    {20, -60, 820, 680, 90, 0.53, 0.04},       //
    {21, -39, 520, 400, 70, 0.58, 0.03},       //
    {4, -52, 760, 560, 140, 0.52, 0.05},       //
    {-5, -38, 560, 400, 160, 0.54, 0.05},      //
    {-10.5, -22.3, 380, 320, 150, 0.6, 0.03},  // Cognitum
    {-21, -15, 560, 460, 0, 0.62, 0.02},       // Nubium
    {-9, -11.5, 300, 170, 90, 0.68, 0},        //
    {-20, -27, 280, 190, 120, 0.64, 0.02},     //
    {-24.5, -39, 390, 370, 90, 0.56, 0.02},    // Humorum
    {-32, -27.5, 270, 140, 10, 0.75, 0},       // Palus Epidemiarum
    {-5.4, -68.4, 180, 150, 90, 0.52, 0},      // Grimaldi
    {-44.4, -55.1, 190, 170, 0, 0.85, 0},      // Schickard
    {-19.9, -94.7, 300, 300, 0, 0.7, 0},       // Orientale
    {17, 9, 200, 110, -30, 0.75, 0},           // The lakes of Terra Nivium
});

struct Crater {
    double latitude, longitude;
    double diameter;
    double rayLength;
    double rayAlbedo, floorAlbedo;  ///< Added to that of the surroundings.
};

constexpr auto craters = std::to_array<Crater>({
    {-43.3, -11.2, 85, 1800, 0.5, 0.8},  // Tycho
    {9.6, -20.1, 96, 700, 0.36, 0.55},   // Copernicus
    {8.1, -38, 30, 420, 0.38, 0.6},      // Kepler
    {23.7, -47.5, 40, 300, 0.36, 1.2},   // Aristarchus
    {16.1, 46.9, 27, 380, 0.3, 0.7},     // Proclus
    {-8.9, 61, 132, 450, 0.2, 0.25},     // Langrenus
    {-24.6, -63.8, 19, 480, 0.4, 0.6},   // Byrgius A
    {-31.9, 51.7, 8, 560, 0.45, 0.6},    // Stevinus A
    {73.5, -10.2, 52, 650, 0.25, 0.4},   // Anaxagoras
    {8.1, -77.7, 43, 700, 0.25, 0.4},    // Glushko
    {16.3, 15.9, 27, 160, 0.25, 0.6},    // Menelaus
    {14.5, 9.1, 38, 130, 0.2, 0.5},      // Manilius
    {33.9, 1.2, 54, 300, 0.16, 0.2},     // Aristillus
    {51.6, -9.4, 101, 1, 0, -0.42},      // Plato
    {29.7, -4, 81, 1, 0, 0.08},          // Archimedes
    {14.5, -11.3, 59, 1, 0, 0.15},       // Eratosthenes
    {50.2, 17.3, 88, 1, 0, 0.08},        // Aristoteles
    {31.9, 30, 95, 1, 0, 0.18},          // Posidonius
    {-11.4, 26.3, 99, 250, 0.12, 0.15},  // Theophilus
    {-25.4, 60.8, 184, 1, 0, 0},         // Petavius
    {-9.2, -1.8, 154, 1, 0, -0.1},       // Ptolemaeus
    {-13.4, -2.8, 111, 1, 0, -0.05},     // Alphonsus
    {-18.3, -1.9, 97, 1, 0, 0},          // Arzachel
    {-17.6, -40, 111, 1, 0, 0.1},        // Gassendi
    {-58.6, -14.7, 231, 1, 0, 0},        // Clavius
    {-41.8, 13.9, 115, 1, 0, 0},         // Maurolycus
});

static_assert(maria.size() == SKYLUME_MARE_COUNT && craters.size() == SKYLUME_CRATER_COUNT);

}  // namespace

void appendMoonFeatures(CelestialTexels& texels) {
    for (const Mare& mare : maria) {
        const glm::dvec3 center = convertSphericalToCartesian(mare.longitude, mare.latitude);
        const glm::dvec3 east = convertSphericalToCartesian(mare.longitude + 90, 0);
        const double bearing = glm::radians(mare.bearing);
        const glm::dvec3 major = std::cos(bearing) * east + std::sin(bearing) * glm::cross(center, east);
        texels.emplace_back(major * moonDiameterKilometers / mare.length, mare.albedo);
        texels.emplace_back(glm::cross(center, major) * moonDiameterKilometers / mare.width, mare.blueExcess);
    }
    for (const Crater& crater : craters) {
        texels.emplace_back(convertSphericalToCartesian(crater.longitude, crater.latitude),
                            crater.diameter / moonDiameterKilometers);
        texels.emplace_back(2 * crater.rayLength / moonDiameterKilometers, crater.rayAlbedo,
                            crater.floorAlbedo, 0);
    }
}

}  // namespace skylume::runtime
