#include "core/cubemap/exr_envmap.hpp"

#include <algorithm>
#include <vector>

#include "base/fail.hpp"
#include "base/parallel.hpp"
#include "core/cubemap/face_order.hpp"
#include "core/cubemap/layouts.hpp"
#include "core/image/pixel_format.hpp"

namespace skylume {
namespace {

/// An output pixel overlaps the cells of at most two samples.
struct CellOverlap {
    std::uint32_t first, second;
    float secondWeight;
};

/// Sample i is the cell [i - 0.5, i + 0.5] of the range [0, size - 1], which the output pixels divide evenly.
/// This box filter conserves energy.
CellOverlap computeCellOverlap(std::uint32_t index, std::uint32_t size) {
    if (size == 1) {
        return {0, 0, 0};
    }
    const double pixelWidth = (size - 1.0) / size;
    const double begin = index * pixelWidth + 0.5;
    const auto first = static_cast<std::uint32_t>(begin);
    return {first, std::min(first + 1, size - 1),
            static_cast<float>(std::max(begin + pixelWidth - (first + 1), 0.0) / pixelWidth)};
}

Image resampleToPixelCenters(Image image) {
    // From this size the shift is under 0.05 degrees, which matters less than the filter's blur.
    constexpr std::uint32_t maxShiftedHeight = 2048;
    if (image.height() >= maxShiftedHeight) {
        return image;
    }
    std::vector<CellOverlap> columns(image.width());
    for (std::uint32_t x = 0; x < image.width(); ++x) {
        columns[x] = computeCellOverlap(x, image.width());
    }
    Image result(image.extent(), image.format());
    parallelFor(image.height(), getRowsPerTask(image.width()), [&](std::size_t begin, std::size_t end) {
        std::vector<Rgba> firstRow(image.width());
        std::vector<Rgba> secondRow(image.width());
        std::vector<Rgba> row(image.width());
        for (auto y = static_cast<std::uint32_t>(begin); y < end; ++y) {
            const CellOverlap rows = computeCellOverlap(y, image.height());
            image.read(0, rows.first, firstRow);
            image.read(0, rows.second, secondRow);
            // Unlike glm::mix, this form is exact for equal values, such as an alpha of 1.
            const auto interpolate = [](glm::vec4 a, glm::vec4 b, float weight) {
                return a + (b - a) * weight;
            };
            const auto filterColumn = [&](std::uint32_t x) {
                return interpolate(toGlm(firstRow[x]), toGlm(secondRow[x]), rows.secondWeight);
            };
            std::ranges::transform(columns, row.begin(), [&](const CellOverlap& overlap) {
                const glm::vec4 color = interpolate(filterColumn(overlap.first), filterColumn(overlap.second),
                                                    overlap.secondWeight);
                return toRgba(color, color.a);
            });
            result.write(0, y, row);
        }
    });
    return result;
}

}  // namespace

Image convertExrLatLong(Image image) {
    return resampleToPixelCenters(std::move(image));
}

Cubemap convertExrCube(const Image& image, std::string_view name) {
    const std::uint32_t size = std::min(image.width(), image.height() / 6);
    if (size == 0) {
        fail("{}: the envmap attribute states a cube, but {}x{} has fewer than six rows", name, image.width(),
             image.height());
    }
    Cubemap::Faces faces;
    for (std::uint32_t index = 0; index < faces.size(); ++index) {
        faces.at(index) = resampleToPixelCenters(cropImage(image, 0, index * size, {size, size}));
    }
    return Cubemap(arrangeFaces(std::move(faces), openExrConvention.arrangement));
}

}  // namespace skylume
