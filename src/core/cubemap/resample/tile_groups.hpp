#pragma once

#include <algorithm>
#include <tuple>

#include "base/rotation.hpp"
#include "core/cubemap/resample/projections.hpp"

// Computing filter weights costs far more than applying them. The target is therefore divided into tiles, and
// up to 16 tiles that are rotations or reflections of each other share one set of weights.
namespace skylume {

/// The symmetries that commute with `rotation`: 16 for the identity, 8 for a yaw, and in general 2, because
/// the point reflection commutes with every rotation.
inline std::vector<ProjectionSymmetry> makeSharedSymmetries(bool allowQuarterYaws,
                                                            const glm::mat3& rotation) {
    std::vector<ProjectionSymmetry> symmetries;
    for (int mirrors = 0; mirrors < 4; ++mirrors) {
        for (int yaws = 0; yaws < (allowQuarterYaws ? 4 : 1); ++yaws) {
            ProjectionSymmetry symmetry{mirrors >= 2, mirrors % 2 == 1, yaws};
            glm::mat3 matrix = SkyRotation{90 * static_cast<float>(yaws)}.toMatrix();
            matrix[0] *= symmetry.mirrorX ? -1 : 1;
            matrix[1] *= symmetry.mirrorY ? -1 : 1;
            if (matrix * rotation == rotation * matrix) {
                symmetry.arrangement = makeArrangement(matrix);
                symmetries.push_back(symmetry);
            }
        }
    }
    return symmetries;
}

/// Divides each `period` of [0, length] into tiles of about `tileSize` pixels, symmetrically under
/// reflection.
inline std::vector<int> computeTileBoundaries(int length, int period, int tileSize) {
    int tileCount = (period + tileSize - 1) / tileSize;
    tileCount += (tileCount + period) % 2;
    std::vector<int> boundaries;
    for (int start = 0; start < length; start += period) {
        for (int i = 0; i < tileCount; ++i) {
            const auto fromEnd =
                static_cast<int>(std::int64_t{std::min(i, tileCount - i)} * period / tileCount);
            boundaries.push_back(start + (2 * i <= tileCount ? fromEnd : period - fromEnd));
        }
    }
    boundaries.push_back(length);
    return boundaries;
}

/// A representative tile and the symmetries that map it to each distinct equivalent tile.
struct SymmetricTileGroup {
    ProjectionTile tile;
    std::vector<const ProjectionSymmetry*> instances;
};

/// Returns nullopt unless `tile` is its group's representative: the first in (image, row, column) order.
template <typename Projection>
std::optional<SymmetricTileGroup> makeTileGroup(const ProjectionTile& tile, const Projection& projection,
                                                std::span<const ProjectionSymmetry> symmetries) {
    const auto getSortKey = [](const ProjectionTile& p) {
        return std::tuple(p.imageIndex, p.rect.min.y, p.rect.min.x);
    };
    SymmetricTileGroup group{tile};
    std::vector<std::tuple<int, int, int>> visitedKeys;
    for (const ProjectionSymmetry& symmetry : symmetries) {
        const auto key = getSortKey(projection.transformTile(tile, symmetry).tile);
        if (key < getSortKey(tile)) {
            return std::nullopt;
        }
        if (!std::ranges::contains(visitedKeys, key)) {
            visitedKeys.push_back(key);
            group.instances.push_back(&symmetry);
        }
    }
    return group;
}

template <typename Projection>
std::vector<SymmetricTileGroup> makeTileGroups(const Projection& projection,
                                               std::span<const ProjectionSymmetry> symmetries, int tileSize) {
    const std::vector<int> columns =
        computeTileBoundaries(projection.size().x, projection.getSymmetryPeriod(), tileSize);
    const std::vector<int> rows = computeTileBoundaries(projection.size().y, projection.size().y, tileSize);
    std::vector<SymmetricTileGroup> groups;
    for (int imageIndex = 0; imageIndex < Projection::imageCount; ++imageIndex) {
        for (std::size_t y = 1; y < rows.size(); ++y) {
            for (std::size_t x = 1; x < columns.size(); ++x) {
                const ProjectionTile tile{imageIndex, {{columns[x - 1], rows[y - 1]}, {columns[x], rows[y]}}};
                if (auto group = makeTileGroup(tile, projection, symmetries)) {
                    groups.push_back(std::move(*group));
                }
            }
        }
    }
    return groups;
}

/// A range of distances from the nearer pole, in panorama rows.
struct PolarRowRange {
    std::uint32_t nearest, farthest;
};

/// The source rows that `tile` may read. The symmetries preserve the distance from the nearer pole, so the
/// range holds for the whole group.
template <typename Projection>
PolarRowRange computePolarRowRange(const ProjectionTile& tile, const Projection& projection,
                                   const glm::mat3& targetToSource, std::uint32_t panoramaHeight) {
    const glm::vec3 axis =
        targetToSource *
        projection.unprojectPoint(tile.imageIndex, 0.5F * glm::vec2(tile.rect.min + tile.rect.max));
    const float polarAngle = std::atan2(std::hypot(axis.x, axis.z), std::abs(axis.y));
    const float radius = computeAngularRadius(tile, projection);
    const float rowsPerRadian = static_cast<float>(panoramaHeight) / std::numbers::pi_v<float>;
    constexpr float margin = 3;  // Rows, for interpolation and rounding error.
    return {static_cast<std::uint32_t>(std::max((polarAngle - radius) * rowsPerRadian - margin, 0.0F)),
            static_cast<std::uint32_t>((polarAngle + radius) * rowsPerRadian + margin)};
}

}  // namespace skylume
