#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <glm/geometric.hpp>
#include <glm/mat3x3.hpp>
#include <numbers>
#include <span>
#include <utility>

#include "runtime/sky/celestial_table_layout.hpp"
#include "runtime/sky/celestial_texels.hpp"
#include "runtime/sky/ephemeris.hpp"

namespace skylume::runtime {
namespace {

/// The angles are those of J2000, in 1/65536 of a revolution.
struct CatalogStar {
    std::uint16_t rightAscension;
    std::int16_t declination;
    std::int16_t magnitude;   ///< V, in hundredths.
    std::int16_t colorIndex;  ///< B-V, in tenths.
};

// NOLINTNEXTLINE(modernize-avoid-c-arrays): its size is that of the included list.
constexpr CatalogStar catalogStars[] = {
#include "runtime/sky/star_catalog.inc"
};

struct CellStar {
    int cellIndex = 0;
    glm::vec4 texel;
};

/// Appends `star` once for each cell that its image can overlap.
void appendCellStars(glm::vec4 star, std::pmr::vector<CellStar>& entries) {
    // The image is smaller than a cell, so the corners of an octagon around it find those cells.
    constexpr float diagonal = std::numbers::sqrt2_v<float> / 2;
    const glm::vec3 direction(star);
    const glm::vec3 u = glm::normalize(glm::cross(direction, {0, 0, 1})) * (1.08F * SKYLUME_STAR_RADIUS);
    const glm::vec3 v = glm::cross(direction, u);
    const auto firstEntry = std::ssize(entries);
    for (const glm::vec3 offset : {u, v, diagonal * (u + v), diagonal * (u - v)}) {
        for (const glm::vec3 point : {direction + offset, direction - offset}) {
            const int cellIndex =
                celestial_table::skylumeFindStarCell(celestial_table::skylumeProjectToStarGrid(point));
            if (std::ranges::count(entries.begin() + firstEntry, entries.end(), cellIndex,
                                   &CellStar::cellIndex) == 0) {
                entries.push_back({cellIndex, star});
            }
        }
    }
}

}  // namespace

void appendStarGrid(CelestialTexels& texels) {
    constexpr std::size_t cellCount = 6UZ * SKYLUME_STAR_GRID_SIZE * SKYLUME_STAR_GRID_SIZE;
    constexpr double degreesPerUnit = 360.0 / 65536;
    const auto [centerAxis, rotationAxis, poleAxis] = getGalacticAxes();
    const glm::dmat3 galacticToEquatorial(centerAxis, rotationAxis, poleAxis);
    std::pmr::vector<CellStar> entries(texels.get_allocator());
    entries.reserve(4 * std::size(catalogStars));
    float totalFlux = 0;
    for (const CatalogStar& star : catalogStars) {
        const glm::dvec3 direction = convertSphericalToCartesian(star.rightAscension * degreesPerUnit,
                                                                 star.declination * degreesPerUnit);
        const float flux = std::pow(10.0F, -0.004F * static_cast<float>(star.magnitude));
        totalFlux += flux;
        appendCellStars({direction * galacticToEquatorial, flux + 8 * static_cast<float>(star.colorIndex)},
                        entries);
    }

    // A counting sort: y is first a cell's count, and then its end as it is filled.
    const std::size_t firstCell = texels.size();
    texels.resize(firstCell + cellCount + entries.size(),
                  {0, 0, totalFlux / (4 * std::numbers::pi_v<float>), 0});
    for (const CellStar& entry : entries) {
        ++texels[firstCell + entry.cellIndex].y;
    }
    auto nextTexel = static_cast<float>(firstCell + cellCount);
    for (glm::vec4& cell : std::span(texels).subspan(firstCell, cellCount)) {
        cell.x = nextTexel;
        nextTexel += std::exchange(cell.y, nextTexel);
    }
    for (const CellStar& entry : entries) {
        texels[static_cast<std::size_t>(texels[firstCell + entry.cellIndex].y++)] = entry.texel;
    }
}

}  // namespace skylume::runtime
