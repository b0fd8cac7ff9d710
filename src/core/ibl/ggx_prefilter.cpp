#include "core/ibl/ggx_prefilter.hpp"

#include <algorithm>
#include <numbers>

#include "base/parallel.hpp"
#include "core/cubemap/face_basis.hpp"

namespace skylume {
namespace {

void prefilterImageTile(const RadianceTree& tree, const GgxLobe& lobe, Face face, glm::uvec2 origin,
                        Image& image) {
    constexpr std::uint32_t tileSize = PrefilterTile::size;
    const std::uint32_t faceSize = image.width();
    PrefilterTile tile;
    for (std::uint32_t i = 0; i < tileSize * tileSize; ++i) {
        const glm::uvec2 texel = glm::min(origin + glm::uvec2(i % tileSize, i / tileSize), faceSize - 1);
        const glm::vec3 normal = getTexelDirection(face, texel.x, texel.y, faceSize);
        for (int axis = 0; axis < 3; ++axis) {
            tile.normal[axis][i] = normal[axis];
        }
    }
    prefilterTile(tree, lobe, tile);
    for (std::uint32_t y = 0; y < std::min(tileSize, faceSize - origin.y); ++y) {
        std::array<Rgba, tileSize> row;
        for (std::uint32_t x = 0; x < tileSize; ++x) {
            const std::uint32_t i = y * tileSize + x;
            row[x] = {tile.color[0][i], tile.color[1][i], tile.color[2][i]};
        }
        image.write(origin.x, origin.y + y, std::span(row).first(std::min(tileSize, faceSize - origin.x)));
    }
}

}  // namespace

GgxLobe makeGgxLobe(float roughness) {
    const double alpha2 = std::pow(static_cast<double>(roughness), 4);
    // The offset diverges at roughness 1; this bound reproduces the cosine lobe to within 2e-5.
    const double offset = 4 * alpha2 / std::max(1 - alpha2, 2e-5);
    const double integral = std::numbers::pi / 2 * (2 / offset - std::log1p(2 / offset));
    return {static_cast<float>(offset), static_cast<float>(1 / integral)};
}

void prefilterGgx(const RadianceTree& tree, float roughness, Cubemap& target, std::uint32_t level) {
    const GgxLobe lobe = makeGgxLobe(roughness);
    const std::size_t tilesPerRow = (target.size(level) + PrefilterTile::size - 1) / PrefilterTile::size;
    const std::size_t tilesPerFace = tilesPerRow * tilesPerRow;
    parallelFor(allFaces.size() * tilesPerFace, tilesPerRow, [&](std::size_t begin, std::size_t end) {
        for (std::size_t i = begin; i < end; ++i) {
            const Face face = allFaces[i / tilesPerFace];
            const glm::uvec2 tile(i % tilesPerRow, i / tilesPerRow % tilesPerRow);
            prefilterImageTile(tree, lobe, face, tile * PrefilterTile::size, target.face(face, level));
        }
    });
}

}  // namespace skylume
