#include <array>
#include <cmath>
#include <cstdint>
#include <glm/common.hpp>
#include <glm/trigonometric.hpp>
#include <span>

#include "runtime/sky/celestial_table_layout.hpp"
#include "runtime/sky/celestial_texels.hpp"

namespace skylume::runtime {
namespace {

enum GalaxyChannel : std::uint8_t { starlight, dust, emission, oldStars };

/// A Gaussian in galactic longitude and latitude, in degrees. The amplitudes are chosen by eye.
struct GalaxyFeature {
    GalaxyChannel channel;
    glm::vec2 center;
    glm::vec2 radii;
    float amplitude;
};

constexpr auto galaxyFeatures = std::to_array<GalaxyFeature>({
    {starlight, {180, 0}, {1e4, 7}, 0.3F},          // The thin disc
    {starlight, {180, 0}, {1e4, 20}, 0.1F},         // The thick disc
    {starlight, {0, -0.5}, {75, 7}, 0.6F},          // The inner disc
    {starlight, {0, 0}, {50, 19}, 0.28F},           //
    {starlight, {1, -1}, {14, 10}, 1.3F},           // The bulge
    {starlight, {2, -4.5}, {4.5, 3}, 1.7F},         // Large Sagittarius Star Cloud
    {starlight, {12.5, -1}, {1.8, 1.4}, 2.0F},      // M24
    {starlight, {27, -2.8}, {3.2, 2.3}, 1.6F},      // Scutum Star Cloud
    {starlight, {45, -4}, {7, 3}, 0.4F},            // Aquila
    {starlight, {71, 2.5}, {9, 3}, 0.9F},           // Cygnus Star Cloud
    {starlight, {90, -2}, {7, 3.5}, 0.5F},          // Northern Cygnus
    {starlight, {118, -2}, {14, 3.5}, 0.25F},       // Cassiopeia
    {starlight, {243, -2}, {14, 4}, 0.25F},         // Puppis
    {starlight, {288, -1}, {6, 2.6}, 1.2F},         // Carina
    {starlight, {306, -1}, {9, 3}, 0.5F},           // Crux and Centaurus
    {starlight, {329, -2.5}, {4, 2.4}, 1.0F},       // Norma Star Cloud
    {starlight, {280.5, -32.9}, {3.2, 2.7}, 1.2F},  // Large Magellanic Cloud
    {starlight, {302.8, -44.3}, {2.2, 1.6}, 0.9F},  // Small Magellanic Cloud
    {starlight, {121.2, -21.6}, {1.2, 0.9}, 0.6F},  // Andromeda Galaxy
    {dust, {180, 0}, {1e4, 11}, 0.22F},             // The diffuse layer
    {dust, {0, 0.4}, {48, 2.1}, 1.7F},              // The central lane
    {dust, {26, 5}, {12, 4.5}, 2.0F},               // The Great Rift in Serpens and Aquila,
    {dust, {50, 0.7}, {13, 2.3}, 1.3F},             // in Vulpecula
    {dust, {76, -1.2}, {8, 2.2}, 1.5F},             // and in Cygnus
    {dust, {92, 4}, {3, 3.5}, 1.4F},                // Le Gentil 3
    {dust, {145, 2}, {13, 4}, 0.8F},                // Camelopardalis
    {dust, {172, -15}, {8, 5}, 1.0F},               // Taurus
    {dust, {266, 1}, {7, 2}, 1.0F},                 // Vela
    {dust, {301, -1}, {2.7, 2.5}, 2.4F},            // The Coalsack
    {dust, {317, 0}, {7, 2.5}, 0.9F},               // Circinus
    {dust, {339, 8}, {4, 6}, 0.6F},                 // Lupus
    {dust, {354, 16}, {4, 3}, 1.4F},                // Rho Ophiuchi
    {dust, {357.5, 10}, {1.8, 5}, 0.8F},            // Its streamers
    {dust, {0.5, 5}, {4, 1.7}, 1.2F},               // The Pipe Nebula
    {emission, {6, -1.2}, {1.1, 1}, 0.9F},          // The Lagoon Nebula
    {emission, {85.5, -1}, {1.6, 1.4}, 0.3F},       // The North America Nebula
    {emission, {209, -19.4}, {1.1, 1}, 0.4F},       // The Orion Nebula
    {emission, {287.6, -0.6}, {1.3, 1.1}, 1.0F},    // The Carina Nebula
    {oldStars, {0, 0}, {55, 24}, 1.0F},
});

}  // namespace

void appendGalaxyMap(CelestialTexels& texels) {
    constexpr std::size_t width = SKYLUME_GALAXY_MAP_WIDTH;
    constexpr std::size_t height = SKYLUME_GALAXY_MAP_HEIGHT;
    texels.resize(texels.size() + width * height, glm::vec4(0));
    const std::span map = std::span(texels).last(width * height);
    // The first and last texels lie on the map's edges.
    const auto getCoordinate = [](std::size_t index, std::size_t count) {
        return 2 * static_cast<float>(index) / static_cast<float>(count - 1) - 1;
    };
    const auto evaluateGaussian = [](float x) { return std::abs(x) < 4 ? std::exp(-x * x) : 0; };
    for (const GalaxyFeature& feature : galaxyFeatures) {
        std::array<float, width> columnWeights{};
        for (std::size_t x = 0; x < width; ++x) {
            const float offset = std::remainder(180 * getCoordinate(x, width) - feature.center.x, 360.0F);
            columnWeights[x] = feature.amplitude * evaluateGaussian(offset / feature.radii.x);
        }
        for (std::size_t y = 1; y + 1 < height; ++y) {
            const float latitude =
                glm::degrees(std::asin(SKYLUME_GALAXY_MAP_MAX_SINE * getCoordinate(y, height)));
            const float rowWeight = evaluateGaussian((latitude - feature.center.y) / feature.radii.y);
            for (std::size_t x = 0; x < width && rowWeight > 0; ++x) {
                map[y * width + x][feature.channel] += rowWeight * columnWeights[x];
            }
        }
    }
}

}  // namespace skylume::runtime
