#pragma once

#include <limits>

#include "core/cubemap/resample/filter_taps.hpp"
#include "core/cubemap/resample/projections.hpp"

namespace skylume {

/// The sparse filter of one target tile. `FilterTap::pixelIndex` indexes the row-major concatenation of
/// `sourceTiles`.
struct TileFilter {
    std::vector<ProjectionTile> sourceTiles;
    std::uint32_t sourcePixelCount = 0;
    std::vector<FilterTap> taps;
    std::vector<std::uint32_t> tapEnds;  ///< Per target pixel, the end index of its taps.
};

/// Builds tile filters. A target pixel's footprint is its outline projected onto the source, and each source
/// pixel is weighted by the solid angle of its overlap with the footprint. The footprints partition the
/// source, so the filter conserves energy.
template <typename Source, typename Target>
class FootprintBuilder {
public:
    FootprintBuilder(const Source& source, const Target& target, const glm::mat3& targetToSource)
        : source_(source), target_(target), targetToSource_(targetToSource) {
        // Subdivide pixels wider than 90 / 32 degrees: their footprints are curved, and they may not project
        // onto the plane of a face that they overlap.
        while (target.getPixelsPerQuadrant() * static_cast<float>(1U << minDepth_) < 32) {
            ++minDepth_;
        }
        // A tilt moves the source's poles off the corners of the target's pixels, which needs smaller cells.
        const bool isTilted = targetToSource[1].x != 0 || targetToSource[1].z != 0;
        polarDepth_ = std::max(maxDepth, minDepth_ + (isTilted ? 4 : 2));
    }

    /// The reference is valid until the next call.
    const TileFilter& buildFilter(const ProjectionTile& tile) {
        projectCorners(tile);
        weightCount_ = 0;
        filter_.tapEnds.clear();
        const glm::ivec2 size = tile.rect.size();
        for (int y = 0; y < size.y; ++y) {
            for (int x = 0; x < size.x; ++x) {
                for (ProjectedTile& projected : projectedTiles_) {
                    const Corner* top = &projected.corners[y * (size.x + 1) + x];
                    const Corner* bottom = top + size.x + 1;
                    rasterizeCell(projected, {tile.rect.min + glm::ivec2(x, y), 0},
                                  {top[0], top[1], bottom[1], bottom[0]});
                }
                filter_.tapEnds.push_back(weightCount_);
            }
        }
        buildTaps();
        return filter_;
    }

private:
    using Corner = std::optional<glm::vec2>;
    static constexpr unsigned maxDepth = 4;
    /// In source pixels. Smaller footprints are interpolated bilinearly, because a box filter would magnify
    /// the source pixels into blocks.
    static constexpr float minArea = 0.35F;

    /// The tile's pixel corners, projected onto one source image.
    struct ProjectedTile {
        int imageIndex;
        glm::vec2 center;
        std::vector<Corner> corners;
        PixelRect usedRect{glm::ivec2(std::numeric_limits<int>::max()),
                           glm::ivec2(std::numeric_limits<int>::min())};
    };
    /// A target pixel, or a quadtree node `depth` levels below one.
    struct Cell {
        glm::vec2 corner;
        unsigned depth;
    };
    struct PixelWeight {
        int imageIndex;
        glm::ivec2 pixel;
        float weight;
    };

    [[nodiscard]] glm::vec3 getSourceDirection(glm::vec2 point) const {
        return targetToSource_ * target_.unprojectPoint(targetImageIndex_, point);
    }

    void projectCorners(const ProjectionTile& tile) {
        targetImageIndex_ = tile.imageIndex;
        const glm::vec3 axis =
            glm::normalize(getSourceDirection(0.5F * glm::vec2(tile.rect.min + tile.rect.max)));
        const float radius = computeAngularRadius(tile, target_);
        directions_.clear();
        for (int y = tile.rect.min.y; y <= tile.rect.max.y; ++y) {
            for (int x = tile.rect.min.x; x <= tile.rect.max.x; ++x) {
                directions_.push_back(getSourceDirection({x, y}));
            }
        }
        projectedTiles_.clear();
        for (int imageIndex = 0; imageIndex < Source::imageCount; ++imageIndex) {
            if (source_.mayIntersectCone(imageIndex, axis, radius)) {
                const glm::vec2 center = 0.5F * glm::vec2(source_.size());
                ProjectedTile projected{imageIndex,
                                        source_.projectDirection(imageIndex, axis, center).value_or(center)};
                projected.corners.resize(directions_.size());
                std::ranges::transform(directions_, projected.corners.begin(), [&](glm::vec3 direction) {
                    return source_.projectDirection(imageIndex, direction, projected.center);
                });
                projectedTiles_.push_back(std::move(projected));
            }
        }
    }

    void rasterizeCell(ProjectedTile& projected, Cell cell, const std::array<Corner, 4>& corners) {
        if (cell.depth < minDepth_) {
            subdivideCell(projected, cell);
            return;
        }
        if (!corners[0] || !corners[1] || !corners[2] || !corners[3]) {
            return;
        }
        Quad quad{*corners[0], *corners[1], *corners[2], *corners[3]};
        if (!source_.unwrapQuad(quad)) {
            if (cell.depth < polarDepth_) {
                subdivideCell(projected, cell);
                return;
            }
            if (const auto pole = source_.findPoleCorner(quad)) {
                addPolarWeights(projected, quad, *pole);
                return;
            }
            if (const auto trapezoids = source_.splitAroundPole(quad)) {
                for (const Quad& trapezoid : *trapezoids) {
                    addWeights(projected, trapezoid, 1);
                }
                return;
            }
        }
        float scale = 1;
        const float area = computeQuadArea(quad);
        if (area * static_cast<float>(1U << (2 * cell.depth)) < minArea) {
            // The coverage of a one-pixel box equals the bilinear weights; `scale` restores the area.
            const glm::vec2 center = 0.25F * (quad[0] + quad[1] + quad[2] + quad[3]);
            const glm::vec2 halfExtent = 0.5F * glm::max(getMaxCorner(quad) - getMinCorner(quad), 1.0F);
            const glm::vec2 antiDiagonal{halfExtent.x, -halfExtent.y};
            quad = {center - halfExtent, center + antiDiagonal, center + halfExtent, center - antiDiagonal};
            scale = std::max(area, 1e-9F) / (4 * halfExtent.x * halfExtent.y);
        }
        addWeights(projected, quad, scale);
    }

    /// A pole maps to the panorama's whole top or bottom edge, so the footprint is two trapezoids that extend
    /// from the quad's far edges to that edge.
    void addPolarWeights(ProjectedTile& projected, const Quad& quad, std::size_t pole) {
        for (std::size_t i = 1; i < 3; ++i) {
            const glm::vec2 a = quad[(pole + i) % 4];
            const glm::vec2 b = quad[(pole + i + 1) % 4];
            addWeights(projected, {a, b, glm::vec2(b.x, quad[pole].y), glm::vec2(a.x, quad[pole].y)}, 1);
        }
    }

    void addWeights(ProjectedTile& projected, const Quad& quad, float scale) {
        const PixelRect bounds = computePixelBounds(quad);
        const PixelRect clip = source_.getReadableRect();
        const PixelRect rect{{std::max(bounds.min.x, clip.min.x), std::max(bounds.min.y, clip.min.y)},
                             {std::min(bounds.max.x, clip.max.x), std::min(bounds.max.y, clip.max.y)}};
        if (rect.min.x >= rect.max.x || rect.min.y >= rect.max.y) {
            return;
        }
        const auto count = static_cast<std::size_t>(rect.size().x) * rect.size().y;
        if (weights_.size() < weightCount_ + count || areas_.size() < count) {
            weights_.resize(std::max(weights_.size(), 2 * (weightCount_ + count)));
            areas_.resize(std::max(areas_.size(), count));
        }
        computePixelCoverage(quad, rect, areas_.data());
        const float* area = areas_.data();
        PixelWeight* next = &weights_[weightCount_];
        for (int x = rect.min.x; x < rect.max.x; ++x) {
            for (int y = rect.min.y; y < rect.max.y; ++y, ++area) {
                *next = {projected.imageIndex, {x, y}, scale * std::abs(*area) * source_.getSolidAngle(x, y)};
                // Drop coverage below 1e-5 (rounding error), through which a bright sun would leak.
                next += std::abs(*area) > 1e-5F ? 1 : 0;
            }
        }
        weightCount_ = static_cast<std::uint32_t>(next - weights_.data());
        projected.usedRect = {
            {std::min(projected.usedRect.min.x, rect.min.x), std::min(projected.usedRect.min.y, rect.min.y)},
            {std::max(projected.usedRect.max.x, rect.max.x), std::max(projected.usedRect.max.y, rect.max.y)}};
    }

    void subdivideCell(ProjectedTile& projected, Cell cell) {
        const float step = 0.5F / static_cast<float>(1U << cell.depth);
        std::array<Corner, 9> grid;
        const auto getGridPoint = [&](int i) {
            return cell.corner + step * glm::vec2(glm::ivec2(i % 3, i / 3));
        };
        for (int i = 0; i < 9; ++i) {
            const glm::vec3 direction = getSourceDirection(getGridPoint(i));
            grid.at(i) = source_.projectDirection(projected.imageIndex, direction, projected.center);
        }
        for (const int i : {0, 1, 3, 4}) {
            rasterizeCell(projected, {getGridPoint(i), cell.depth + 1},
                          {grid.at(i), grid.at(i + 1), grid.at(i + 4), grid.at(i + 3)});
        }
    }

    /// Converts the pixel weights to taps, normalized to sum to 1 per target pixel.
    void buildTaps() {
        std::array<int, Source::imageCount> origins{};
        std::array<int, Source::imageCount> widths{};
        filter_.sourceTiles.clear();
        filter_.sourcePixelCount = 0;
        for (const ProjectedTile& projected : projectedTiles_) {
            if (const PixelRect& rect = projected.usedRect; rect.min.x < rect.max.x) {
                const glm::ivec2 size = rect.size();
                widths[projected.imageIndex] = size.x;
                origins[projected.imageIndex] =
                    static_cast<int>(filter_.sourcePixelCount) - rect.min.y * size.x - rect.min.x;
                filter_.sourceTiles.push_back({projected.imageIndex, rect});
                filter_.sourcePixelCount += size.x * size.y;
            }
        }
        filter_.taps.resize(weightCount_);
        std::uint32_t begin = 0;
        for (const std::uint32_t end : filter_.tapEnds) {
            double total = 0;
            for (std::uint32_t i = begin; i < end; ++i) {
                total += weights_[i].weight;
            }
            const auto scale = static_cast<float>(1 / total);
            for (; begin < end; ++begin) {
                const auto [imageIndex, pixel, weight] = weights_[begin];
                filter_.taps[begin] = {
                    static_cast<std::uint32_t>(origins[imageIndex] + pixel.y * widths[imageIndex] + pixel.x),
                    weight * scale};
            }
        }
    }

    const Source& source_;
    const Target& target_;
    glm::mat3 targetToSource_;
    unsigned minDepth_ = 0;
    unsigned polarDepth_ = 0;
    int targetImageIndex_ = 0;
    std::vector<float> areas_;
    std::vector<glm::vec3> directions_;
    std::vector<ProjectedTile> projectedTiles_;
    std::vector<PixelWeight> weights_;
    std::uint32_t weightCount_ = 0;
    TileFilter filter_;
};

}  // namespace skylume
