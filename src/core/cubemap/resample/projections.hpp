#pragma once

#include <numbers>
#include <optional>
#include <vector>

#include "core/cubemap/orientation.hpp"
#include "core/cubemap/resample/coverage.hpp"

// The cube and equirectangular projections of the sphere, as the area filter's `Source` and `Target` template
// parameters. A projection has `imageCount` images.
namespace skylume {

/// One of the 16 symmetries that both projections share. The members apply in declaration order.
struct ProjectionSymmetry {
    bool mirrorX = false;
    bool mirrorY = false;
    int quarterYaws = 0;
    Arrangement arrangement;  ///< The same transform, as it acts on cube faces.
};

struct ProjectionTile {
    int imageIndex = 0;
    PixelRect rect;
};

struct TransformedTile {
    ProjectionTile tile;
    Orientation orientation;
};

/// An upper bound in radians on the radius of `tile` about its center: half its diagonal times the largest
/// angle of a pixel, which is 2 / getPixelsPerQuadrant().
template <typename Projection>
float computeAngularRadius(const ProjectionTile& tile, const Projection& projection) {
    return glm::length(glm::vec2(tile.rect.size())) / projection.getPixelsPerQuadrant();
}

class CubeProjection {
public:
    static constexpr int imageCount = 6;

    explicit CubeProjection(std::uint32_t size)
        : size_(static_cast<int>(size)), halfSize_(0.5F * static_cast<float>(size)) {
        // The solid angle of the face rectangle from (0, 0) to (s, t): the integral of (1 + s^2 + t^2)^(-3/2)
        // ds dt. A texel's follows from its four corners by inclusion-exclusion.
        const auto integrateSolidAngle = [&](int x, int y) {
            const glm::dvec2 st = (glm::vec2(x, y) - halfSize_) / halfSize_;
            return std::atan2(st.x * st.y, std::sqrt(1 + glm::dot(st, st)));
        };
        for (int i = 0; size_ <= 32 && i < size_ * size_; ++i) {
            const int x = i % size_;
            const int y = i / size_;
            exactSolidAngles_.push_back(
                static_cast<float>(integrateSolidAngle(x, y) - integrateSolidAngle(x + 1, y) -
                                   integrateSolidAngle(x, y + 1) + integrateSolidAngle(x + 1, y + 1)));
        }
    }

    [[nodiscard]] glm::ivec2 size() const { return {size_, size_}; }
    [[nodiscard]] float getPixelsPerQuadrant() const { return 2 * halfSize_; }
    /// The symmetries map column ranges of this width onto each other.
    [[nodiscard]] int getSymmetryPeriod() const { return size_; }
    [[nodiscard]] static bool allowsQuarterYaws() { return true; }
    [[nodiscard]] PixelRect getReadableRect() const { return {{0, 0}, size()}; }

    /// The direction of `point`, which is in pixels. The result is not normalized.
    [[nodiscard]] glm::vec3 unprojectPoint(int imageIndex, glm::vec2 point) const {
        const glm::vec2 st = (point - halfSize_) / halfSize_;
        return computeFaceDirection({allFaces[imageIndex], st.x, st.y});
    }

    /// Projects onto the face's plane, extended beyond its edges. Returns nullopt if |s| or |t| >= 3.
    [[nodiscard]] std::optional<glm::vec2> projectDirection(int imageIndex, glm::vec3 direction,
                                                            glm::vec2 /*reference*/) const {
        const FaceBasis& basis = getFaceBasis(allFaces[imageIndex]);
        const float depth = glm::dot(direction, basis.forward);
        const glm::vec2 lateral{glm::dot(direction, basis.right), glm::dot(direction, basis.down)};
        // A bilinear footprint extends by half a texel, which is half a face at size 1.
        if (std::max(std::abs(lateral.x), std::abs(lateral.y)) >= 3 * depth) {
            return std::nullopt;
        }
        return (lateral / depth + 1.0F) * halfSize_;
    }

    /// Conservative test of whether a cone of `halfAngle` radians comes within one texel of the face.
    [[nodiscard]] bool mayIntersectCone(int imageIndex, glm::vec3 unitAxis, float halfAngle) const {
        const FaceBasis& basis = getFaceBasis(allFaces[imageIndex]);
        const float lateral =
            std::max(std::abs(glm::dot(unitAxis, basis.right)), std::abs(glm::dot(unitAxis, basis.down)));
        return lateral - glm::dot(unitAxis, basis.forward) <
               std::numbers::sqrt2_v<float> * halfAngle + 1 / halfSize_;
    }

    /// Returns whether straight edges approximate the footprint, which on a plane they always do.
    [[nodiscard]] static bool unwrapQuad(Quad& /*quad*/) { return true; }
    [[nodiscard]] static std::optional<std::size_t> findPoleCorner(const Quad& /*quad*/) {
        return std::nullopt;
    }
    [[nodiscard]] static std::optional<std::array<Quad, 4>> splitAroundPole(const Quad& /*quad*/) {
        return std::nullopt;
    }

    /// Up to a constant factor: the differential (1 + s^2 + t^2)^(-3/2) at the texel's center.
    [[nodiscard]] float getSolidAngle(int x, int y) const {
        if (!exactSolidAngles_.empty()) {
            return exactSolidAngles_[y * size_ + x];
        }
        const glm::vec2 st = (glm::vec2(x, y) + 0.5F - halfSize_) / halfSize_;
        const float squared = 1 + glm::dot(st, st);
        return 1 / (squared * std::sqrt(squared));
    }

    [[nodiscard]] TransformedTile transformTile(const ProjectionTile& tile,
                                                const ProjectionSymmetry& symmetry) const {
        int imageIndex = 0;
        while (symmetry.arrangement[imageIndex].source != allFaces[tile.imageIndex]) {
            ++imageIndex;
        }
        const Orientation orientation = symmetry.arrangement[imageIndex].orientation;
        const glm::ivec2 a = (orientation(2 * tile.rect.min - size_) + size_) / 2;
        const glm::ivec2 b = (orientation(2 * tile.rect.max - size_) + size_) / 2;
        return {{imageIndex, {glm::min(a, b), glm::max(a, b)}}, orientation};
    }

private:
    int size_;
    float halfSize_;
    std::vector<float> exactSolidAngles_;  ///< Only for sizes up to 32, where the differential is inaccurate.
};

class EquirectProjection {
public:
    static constexpr int imageCount = 1;

    explicit EquirectProjection(Extent extent)
        : size_(extent.width, extent.height), rowSolidAngles_(extent.height) {
        for (std::size_t y = 0; y < rowSolidAngles_.size(); ++y) {
            rowSolidAngles_[y] = std::sin(pi * (static_cast<float>(y) + 0.5F) / static_cast<float>(size_.y));
        }
    }

    [[nodiscard]] glm::ivec2 size() const { return size_; }
    [[nodiscard]] float getPixelsPerQuadrant() const {
        return 0.25F * static_cast<float>(std::max(size_.x, 2 * size_.y));
    }
    [[nodiscard]] int getSymmetryPeriod() const { return allowsQuarterYaws() ? size_.x / 4 : size_.x; }
    [[nodiscard]] bool allowsQuarterYaws() const { return size_.x % 4 == 0; }
    /// Columns wrap around, so x may be outside [0, width).
    [[nodiscard]] PixelRect getReadableRect() const { return {{-3 * size_.x, 0}, {4 * size_.x, size_.y}}; }

    [[nodiscard]] glm::vec3 unprojectPoint(int /*imageIndex*/, glm::vec2 point) const {
        const float longitude = 2 * pi * (point.x / static_cast<float>(size_.x) - 0.5F);
        const float colatitude = pi * point.y / static_cast<float>(size_.y);
        // A nonzero radius preserves the longitude at the poles.
        const float radius = std::max(std::sin(colatitude), 1e-9F);
        return {radius * std::sin(longitude), std::cos(colatitude), radius * std::cos(longitude)};
    }

    /// Of the x coordinates that are equal modulo the width, returns the one nearest to `reference`.
    [[nodiscard]] std::optional<glm::vec2> projectDirection(int /*imageIndex*/, glm::vec3 direction,
                                                            glm::vec2 reference) const {
        const glm::vec2 size = size_;
        const float radius = std::sqrt(direction.x * direction.x + direction.z * direction.z);
        const float x =
            radius > 0 ? (computeAtan2Revolutions(direction.x, direction.z) + 0.5F) * size.x : reference.x;
        return glm::vec2(unwrapColumn(x, reference.x),
                         warpToEqualArea(2 * computeAtan2Revolutions(radius, direction.y) * size.y));
    }

    [[nodiscard]] static bool mayIntersectCone(int /*imageIndex*/, glm::vec3 /*unitAxis*/,
                                               float /*halfAngle*/) {
        return true;
    }

    /// Unwraps the x coordinates of `quad` across the 180-degree meridian. Returns false if it spans 1/128 of
    /// the width or more, as near a pole, where straight edges do not approximate the footprint.
    [[nodiscard]] bool unwrapQuad(Quad& quad) const {
        const auto isNarrow = [&] {
            return 128 * (getMaxCorner(quad).x - getMinCorner(quad).x) < static_cast<float>(size_.x);
        };
        if (isNarrow()) {
            return true;
        }
        const float referenceX = quad[findPoleCorner(quad) == 0 ? 2 : 0].x;
        for (glm::vec2& corner : quad) {
            corner.x = unwrapColumn(corner.x, referenceX);
        }
        return isNarrow();
    }

    /// The index of the corner on a pole, where longitude is undefined; nullopt unless there is exactly one.
    [[nodiscard]] std::optional<std::size_t> findPoleCorner(const Quad& quad) const {
        const auto isAtPole = [&](glm::vec2 corner) {
            return corner.y == 0 || corner.y == static_cast<float>(size_.y);
        };
        if (std::ranges::count_if(quad, isAtPole) != 1) {
            return std::nullopt;
        }
        return std::ranges::find_if(quad, isAtPole) - quad.begin();
    }

    /// If `quad` encloses a pole, returns the trapezoids that extend from its edges to the pole's row.
    [[nodiscard]] std::optional<std::array<Quad, 4>> splitAroundPole(const Quad& quad) const {
        const float poleY = 2 * quad[0].y < static_cast<float>(size_.y) ? 0 : static_cast<float>(size_.y);
        std::array<Quad, 4> trapezoids{};
        glm::vec2 start = quad[0];
        for (std::size_t i = 0; i < 4; ++i) {
            const glm::vec2 end{unwrapColumn(quad[(i + 1) % 4].x, start.x), quad[(i + 1) % 4].y};
            trapezoids[i] = {start, end, glm::vec2(end.x, poleY), glm::vec2(start.x, poleY)};
            start = end;
        }
        const bool windsAroundPole = 2 * std::abs(start.x - quad[0].x) > static_cast<float>(size_.x);
        return windsAroundPole ? std::optional(trapezoids) : std::nullopt;
    }

    [[nodiscard]] float getSolidAngle(int /*x*/, int y) const { return rowSolidAngles_[y]; }

    [[nodiscard]] TransformedTile transformTile(const ProjectionTile& tile,
                                                const ProjectionSymmetry& symmetry) const {
        const PixelRect& rect = tile.rect;
        const int x = (symmetry.mirrorX ? size_.x - rect.max.x : rect.min.x) +
                      symmetry.quarterYaws * getSymmetryPeriod();
        const glm::ivec2 corner{(x % size_.x + size_.x) % size_.x,
                                symmetry.mirrorY ? size_.y - rect.max.y : rect.min.y};
        return {{0, {corner, corner + rect.size()}},
                {symmetry.mirrorY ? 2 : 0, symmetry.mirrorX != symmetry.mirrorY}};
    }

private:
    static constexpr float pi = std::numbers::pi_v<float>;

    [[nodiscard]] float unwrapColumn(float x, float reference) const {
        const auto width = static_cast<float>(size_.x);
        return x + (2 * (reference - x) > width ? width : 0) - (2 * (x - reference) > width ? width : 0);
    }

    /// Warps y within each of the 8 rows nearest a pole, so that image area is proportional to solid angle.
    /// At a distance d from the pole the cap's solid angle grows as d^2, so the fraction of row r below d is
    /// (d^2 - r^2) / ((r + 1)^2 - r^2).
    [[nodiscard]] float warpToEqualArea(float y) const {
        const auto height = static_cast<float>(size_.y);
        const float poleDistance = std::min(y, height - y);
        if (poleDistance >= 8 || size_.y < 16) {
            return y;
        }
        const float row = std::floor(poleDistance);
        const float warped = row + (poleDistance * poleDistance - row * row) / (2 * row + 1);
        return 2 * y < height ? warped : height - warped;
    }

    /// atan2(y, x) / (2 pi), by the polynomial of Abramowitz and Stegun 4.4.49 (error 2e-8 radians). Five
    /// times as fast as std::atan2.
    static float computeAtan2Revolutions(float y, float x) {
        const float ratio = std::min(std::abs(x), std::abs(y)) / std::max(std::abs(x), std::abs(y));
        const float squared = ratio * ratio;
        float polynomial = 0.0028662257F;
        for (const float coefficient : {-0.0161657367F, 0.0429096138F, -0.0752896400F, 0.1065626393F,
                                        -0.1420889944F, 0.1999355085F, -0.3333314528F, 1.0F}) {
            polynomial = polynomial * squared + coefficient;
        }
        const float octantAngle = polynomial * ratio * (0.5F / pi);
        const float quadrantAngle = std::abs(y) > std::abs(x) ? 0.25F - octantAngle : octantAngle;
        return std::copysign(x < 0 ? 0.5F - quadrantAngle : quadrantAngle, y);
    }

    glm::ivec2 size_;
    std::vector<float> rowSolidAngles_;
};

}  // namespace skylume
