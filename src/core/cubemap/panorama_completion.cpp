#include "core/cubemap/panorama_completion.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include "base/math.hpp"
#include "base/parallel.hpp"
#include "core/image/pixel_format.hpp"

namespace skylume {
namespace {

/// Prefix sums over a border row or column, for box filtering in constant time.
class BorderBoxFilter {
public:
    /// Limits the luminance to a multiple of the upper quartile, since extruding a sun multiplies its energy.
    explicit BorderBoxFilter(std::span<const Rgba> border) : prefixSums_(1, glm::dvec4(0)) {
        std::vector<float> luminances(border.size());
        std::ranges::transform(border, luminances.begin(),
                               [](const Rgba& pixel) { return computeLuminance(toGlm(pixel)); });
        const auto upperQuartile = luminances.begin() + 3 * std::ssize(luminances) / 4;
        std::ranges::nth_element(luminances, upperQuartile);
        const float maxLuminance = 8 * *upperQuartile;
        for (const Rgba& pixel : border) {
            const float luminance = computeLuminance(toGlm(pixel));
            const double scale = luminance > maxLuminance ? maxLuminance / luminance : 1;
            prefixSums_.push_back(prefixSums_.back() +
                                  glm::dvec4(toGlm(pixel)) * glm::dvec4(scale, scale, scale, 1));
        }
    }

    /// The mean of the pixels within `radius` of `center`, up to the ends of the border.
    [[nodiscard]] glm::vec4 computeClampedMean(std::size_t center, std::size_t radius) const {
        const std::size_t begin = center - std::min(center, radius);
        const std::size_t end = std::min(center + radius + 1, getSize());
        return (prefixSums_[end] - prefixSums_[begin]) / static_cast<double>(end - begin);
    }

    /// As `computeClampedMean`, for a border that wraps around.
    [[nodiscard]] glm::vec4 computeWrappedMean(std::size_t center, std::size_t radius) const {
        const std::size_t count = std::min(2 * radius + 1, getSize());
        const std::size_t begin = center >= count / 2 ? center - count / 2 : center + getSize() - count / 2;
        const std::size_t end = begin + count;
        const glm::dvec4 sum = end <= getSize()
                                   ? prefixSums_[end] - prefixSums_[begin]
                                   : prefixSums_.back() - prefixSums_[begin] + prefixSums_[end - getSize()];
        return sum / static_cast<double>(count);
    }

private:
    [[nodiscard]] std::size_t getSize() const { return prefixSums_.size() - 1; }

    std::vector<glm::dvec4> prefixSums_;
};

BorderBoxFilter makeColumnFilter(const Image& image, std::uint32_t x) {
    std::vector<Rgba> column(image.height());
    for (std::uint32_t y = 0; y < image.height(); ++y) {
        column[y] = image.pixel(x, y);
    }
    return BorderBoxFilter(column);
}

/// Writes the rows that `part` covers, interpolating from its right border around to its left border.
void completeCoveredRows(const Image& part, const PanoramaPlacement& placement, Image& panorama) {
    const BorderBoxFilter leftBorder = makeColumnFilter(part, 0);
    const BorderBoxFilter rightBorder = makeColumnFilter(part, part.width() - 1);
    const std::size_t gapWidth = panorama.width() - part.width();
    const auto shiftBytes = static_cast<std::ptrdiff_t>(placement.left * bytesPerPixel(part.format()));
    parallelFor(part.height(), getRowsPerTask(panorama.width()), [&](std::size_t begin, std::size_t end) {
        std::vector<Rgba> gap(gapWidth);
        for (auto y = static_cast<std::uint32_t>(begin); y < end; ++y) {
            for (std::size_t x = 0; x < gapWidth; ++x) {
                // The radius grows slowly, so that the horizon remains.
                const std::size_t radius = std::min(x, gapWidth - 1 - x) / 8;
                const glm::vec4 color = glm::mix(
                    rightBorder.computeClampedMean(y, radius), leftBorder.computeClampedMean(y, radius),
                    (static_cast<float>(x) + 0.5F) / static_cast<float>(gapWidth));
                gap[x] = toRgba(color, color.a);
            }
            const std::span row = panorama.row(placement.top + y);
            std::ranges::copy(part.row(y), row.begin());
            if (gapWidth > 0) {
                panorama.write(part.width(), placement.top + y, gap);
            }
            std::ranges::rotate(row, row.end() - shiftBytes);
        }
    });
}

/// Fills the rows after `borderRow` up to `poleRow`, where the filter spans the whole border.
void extendRowToPole(Image& panorama, std::uint32_t borderRow, std::uint32_t poleRow) {
    std::vector<Rgba> borderPixels(panorama.width());
    panorama.read(0, borderRow, borderPixels);
    const BorderBoxFilter border(borderPixels);
    const std::size_t rowCount = std::max(borderRow, poleRow) - std::min(borderRow, poleRow);
    parallelFor(rowCount, getRowsPerTask(panorama.width()), [&](std::size_t begin, std::size_t end) {
        std::vector<Rgba> row(panorama.width());
        for (std::size_t distance = begin + 1; distance <= end; ++distance) {
            const double fraction = static_cast<double>(distance) / static_cast<double>(rowCount);
            const auto radius = static_cast<std::size_t>(
                std::lround(0.5 * panorama.width() * fraction * (0.3 + 0.7 * fraction)));
            for (std::size_t x = 0; x < row.size(); ++x) {
                const glm::vec4 color = border.computeWrappedMean(x, radius);
                row[x] = toRgba(color, color.a);
            }
            const std::size_t y = poleRow > borderRow ? borderRow + distance : borderRow - distance;
            panorama.write(0, static_cast<std::uint32_t>(y), row);
        }
    });
}

}  // namespace

Image completePanorama(const Image& part, const PanoramaPlacement& placement) {
    Image panorama(placement.fullExtent, part.format());
    completeCoveredRows(part, placement, panorama);
    extendRowToPole(panorama, placement.top, 0);
    extendRowToPole(panorama, placement.top + part.height() - 1, panorama.height() - 1);
    return panorama;
}

}  // namespace skylume
