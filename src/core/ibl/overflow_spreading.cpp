#include "core/ibl/overflow_spreading.hpp"

#include <algorithm>
#include <array>
#include <numbers>
#include <queue>
#include <ranges>
#include <vector>

#include "base/math.hpp"
#include "base/parallel.hpp"
#include "core/cubemap/face_basis.hpp"
#include "core/ibl/spherical_image_view.hpp"
#include "core/image/pixel_format.hpp"
#include "core/image/value_range.hpp"

namespace skylume {
namespace {

/// The largest value that every HDR pixel format represents exactly: the limit of blue in r11g11b10f.
constexpr double overflowThreshold = 64512;

double getPeakChannel(glm::dvec3 color) {
    return std::max({color.r, color.g, color.b});
}

/// The texels of a panorama or of six faces, with their geometry and adjacency on the sphere.
class SphereTexelGrid {
public:
    /// Column, row and image index.
    using Texel = glm::ivec3;

    explicit SphereTexelGrid(std::span<const Image> images)
        : images_(images), size_(images[0].width(), images[0].height()) {}

    [[nodiscard]] std::size_t getTexelCount() const { return images_.size() * size_.x * size_.y; }
    [[nodiscard]] std::size_t getIndex(Texel texel) const {
        return (static_cast<std::size_t>(texel.z) * size_.y + texel.y) * size_.x + texel.x;
    }
    [[nodiscard]] glm::dvec3 getColor(Texel texel) const {
        return toGlm(images_[texel.z].pixel(texel.x, texel.y));
    }
    [[nodiscard]] glm::vec3 computeDirection(Texel texel) const {
        return getView(texel).computeFrame(glm::vec2(texel) + 0.5F).direction;
    }
    [[nodiscard]] double computeSolidAngle(Texel texel) const {
        const SphericalImageView view = getView(texel);
        return view.computeFrame(glm::vec2(texel) + 0.5F).weight * view.getRowWeight(texel.y);
    }

    [[nodiscard]] std::array<Texel, 4> getNeighbors(Texel texel) const {
        return {wrapTexel(texel + Texel(1, 0, 0)), wrapTexel(texel - Texel(1, 0, 0)),
                wrapTexel(texel + Texel(0, 1, 0)), wrapTexel(texel - Texel(0, 1, 0))};
    }

    [[nodiscard]] std::vector<Texel> findOverflowingTexels() const {
        std::vector<std::vector<Texel>> texelsByRow(images_.size() * size_.y);
        parallelFor(texelsByRow.size(), getRowsPerTask(size_.x), [&](std::size_t begin, std::size_t end) {
            std::vector<Rgba> row(size_.x);
            for (std::size_t index = begin; index < end; ++index) {
                const Image& image = images_[index / size_.y];
                const auto y = static_cast<std::uint32_t>(index % size_.y);
                if (getRowUpperBound(image, y) <= overflowThreshold) {
                    continue;
                }
                image.read(0, y, row);
                for (std::size_t x = 0; x < row.size(); ++x) {
                    if (getPeakChannel(toGlm(row[x])) > overflowThreshold) {
                        texelsByRow[index].emplace_back(x, y, index / size_.y);
                    }
                }
            }
        });
        auto texels = std::views::join(texelsByRow);
        return {texels.begin(), texels.end()};
    }

private:
    [[nodiscard]] SphericalImageView getView(Texel texel) const {
        return {&images_[texel.z], images_.size() == 1 ? std::nullopt : std::optional(allFaces.at(texel.z))};
    }

    /// Maps a texel just outside its image to the one that covers its direction.
    [[nodiscard]] Texel wrapTexel(Texel texel) const {
        const glm::ivec2 position(texel);
        if (glm::clamp(position, glm::ivec2(0), size_ - 1) == position) {
            return texel;
        }
        if (images_.size() == 1) {
            const int y = std::clamp(texel.y, 0, size_.y - 1);
            return {(texel.x + (y == texel.y ? size_.x : size_.x / 2)) % size_.x, y, 0};
        }
        const FacePoint point = projectToFace(computeDirection(texel));
        const glm::ivec2 wrapped = (glm::vec2(point.s, point.t) + 1.0F) * 0.5F * glm::vec2(size_);
        return {glm::min(wrapped, size_ - 1), getFaceIndex(point.face)};
    }

    std::span<const Image> images_;
    glm::ivec2 size_;
};

class OverflowSpreader {
public:
    using Texel = SphereTexelGrid::Texel;

    OverflowSpreader(std::span<Image> images, PixelFormat storedFormat)
        : images_(images), grid_(images), storedFormat_(storedFormat) {}

    std::uint64_t spreadAllComponents() {
        const std::vector<Texel> overflowing = grid_.findOverflowingTexels();
        isVisited_.resize(overflowing.empty() ? 0 : grid_.getTexelCount());
        for (const Texel seed : overflowing) {
            if (isOverflowing(seed)) {
                spreadComponent(seed);
            }
        }
        return overflowing.size();
    }

private:
    struct Candidate {
        float distance;
        Texel texel;
        bool operator<(const Candidate& other) const { return distance > other.distance; }
    };

    [[nodiscard]] bool isOverflowing(Texel texel) const {
        return getPeakChannel(grid_.getColor(texel)) > overflowThreshold;
    }

    /// Returns whether this is the first visit to `texel`.
    bool visitTexel(Texel texel) {
        if (isVisited_[grid_.getIndex(texel)]) {
            return false;
        }
        isVisited_[grid_.getIndex(texel)] = true;
        visited_.push_back(texel);
        return true;
    }

    /// Stores `color` as the file will, and returns the flux that the texel gained.
    glm::dvec3 storeColor(Texel texel, glm::dvec3 color) {
        Image& image = images_[texel.z];
        const Rgba previous = image.pixel(texel.x, texel.y);
        Rgba rounded = toRgba(glm::clamp(color, 0.0, overflowThreshold));
        std::array<std::byte, sizeof(Rgba)> encoded{};
        encodePixels(storedFormat_, {&rounded, 1}, encoded.data());
        decodePixels(storedFormat_, encoded.data(), {&rounded, 1});
        image.setPixel(texel.x, texel.y, toRgba(toGlm(rounded), previous.a));
        return (grid_.getColor(texel) - glm::dvec3(toGlm(previous))) * grid_.computeSolidAngle(texel);
    }

    /// Each connected component is spread by itself, because light sources may be far apart.
    void spreadComponent(Texel seed) {
        glm::dvec3 excess(0);
        glm::dvec3 weightedDirectionSum(0);
        double weightSum = 0;
        visitTexel(seed);
        // NOLINTNEXTLINE(modernize-loop-convert): visitTexel appends to visited_.
        for (std::size_t index = 0; index < visited_.size(); ++index) {
            const Texel texel = visited_[index];
            const glm::dvec3 color = grid_.getColor(texel);
            const glm::dvec3 removed =
                -storeColor(texel, color * (overflowThreshold / getPeakChannel(color)));
            excess += removed;
            weightedDirectionSum += getPeakChannel(removed) * glm::dvec3(grid_.computeDirection(texel));
            weightSum += getPeakChannel(removed);
            for (const Texel neighbor : grid_.getNeighbors(texel)) {
                if (isOverflowing(neighbor)) {
                    visitTexel(neighbor);
                }
            }
        }
        fillAroundCentroid(excess, weightedDirectionSum / weightSum);
        for (const Texel texel : visited_) {
            isVisited_[grid_.getIndex(texel)] = false;
        }
        visited_.clear();
    }

    /// Grows the visited region in order of distance from `centroid` until it has absorbed `excess`.
    void fillAroundCentroid(glm::dvec3 excess, glm::vec3 centroid) {
        std::priority_queue<Candidate> frontier;
        const auto enqueueTexel = [&](Texel texel) {
            frontier.push({glm::distance(grid_.computeDirection(texel), centroid), texel});
        };
        std::ranges::for_each(visited_, enqueueTexel);
        while (!frontier.empty() && getPeakChannel(excess) > 0) {
            const Texel texel = frontier.top().texel;
            frontier.pop();
            const glm::dvec3 color = grid_.getColor(texel);
            const glm::dvec3 addition = excess / grid_.computeSolidAngle(texel);
            const double fraction = (overflowThreshold - getPeakChannel(color)) / getPeakChannel(addition);
            if (fraction > 0) {
                excess -= storeColor(texel, color + std::min(fraction, 1.0) * addition);
            }
            if (fraction >= 1) {
                return;
            }
            for (const Texel neighbor : grid_.getNeighbors(texel)) {
                if (visitTexel(neighbor)) {
                    enqueueTexel(neighbor);
                }
            }
        }
    }

    std::span<Image> images_;
    SphereTexelGrid grid_;
    PixelFormat storedFormat_;
    std::vector<bool> isVisited_;
    std::vector<Texel> visited_;
};

}  // namespace

bool canSpreadOverflow(std::span<const Image> images) {
    const SphereTexelGrid grid(images);
    double solidAngle = 0;
    for (const SphereTexelGrid::Texel texel : grid.findOverflowingTexels()) {
        solidAngle +=
            grid.computeSolidAngle(texel) * getPeakChannel(grid.getColor(texel)) / overflowThreshold;
    }
    return solidAngle <= 0.1 * 4 * std::numbers::pi;
}

std::uint64_t spreadOverflow(std::span<Image> images, PixelFormat storedFormat) {
    return OverflowSpreader(images, storedFormat).spreadAllComponents();
}

}  // namespace skylume
