#include "core/cubemap/layouts.hpp"

#include <algorithm>
#include <cstring>
#include <string>

#include "base/fail.hpp"
#include "base/parallel.hpp"
#include "base/text.hpp"
#include "core/cubemap/face_completion.hpp"
#include "core/cubemap/face_order.hpp"

namespace skylume {
namespace {

using GridCell = std::array<std::uint32_t, 2>;

struct LayoutGrid {
    SkyLayout layout;
    std::string_view description;
    std::uint32_t columnCount, rowCount;
    std::array<GridCell, 6> cells;
};

constexpr std::array<LayoutGrid, 6> layoutGrids{{
    {SkyLayout::cross, "a horizontal cross", 4, 3, {{{2, 1}, {0, 1}, {1, 0}, {1, 2}, {1, 1}, {3, 1}}}},
    {SkyLayout::vcross, "a vertical cross", 3, 4, {{{2, 1}, {0, 1}, {1, 0}, {1, 2}, {1, 1}, {1, 3}}}},
    {SkyLayout::strip, "a horizontal strip", 6, 1, {{{0, 0}, {1, 0}, {2, 0}, {3, 0}, {4, 0}, {5, 0}}}},
    {SkyLayout::vstrip, "a vertical strip", 1, 6, {{{0, 0}, {0, 1}, {0, 2}, {0, 3}, {0, 4}, {0, 5}}}},
    {SkyLayout::grid3x2, "a 3x2 grid", 3, 2, {{{0, 0}, {1, 0}, {2, 0}, {0, 1}, {1, 1}, {2, 1}}}},
    {SkyLayout::grid2x3, "a 2x3 grid", 2, 3, {{{0, 0}, {1, 0}, {0, 1}, {1, 1}, {0, 2}, {1, 2}}}},
}};

constexpr LayoutGrid thirdColumnCross{SkyLayout::cross,
                                      "a horizontal cross with its vertical arm in the third column",
                                      4,
                                      3,
                                      {{{3, 1}, {1, 1}, {2, 0}, {2, 2}, {2, 1}, {0, 1}}}};

constexpr Orientation rotation180{2};

const LayoutGrid& getLayoutGrid(SkyLayout layout) {
    return *std::ranges::find(layoutGrids, layout, &LayoutGrid::layout);
}

/// Pixels that straddle two cells are discarded.
Image extractCell(const Image& image, const LayoutGrid& grid, GridCell cell) {
    const std::uint32_t left = (cell[0] * image.width() + grid.columnCount - 1) / grid.columnCount;
    const std::uint32_t top = (cell[1] * image.height() + grid.rowCount - 1) / grid.rowCount;
    return cropImage(image, left, top,
                     {(cell[0] + 1) * image.width() / grid.columnCount - left,
                      (cell[1] + 1) * image.height() / grid.rowCount - top});
}

/// Whether the top and bottom cells of `column` have the color of the cross's unused top-left cell.
bool isCrossColumnBlank(const Image& cross, std::uint32_t column) {
    const std::uint32_t cellSize = std::min(cross.width() / 4, cross.height() / 3);
    const std::uint32_t margin = cellSize / 8;  // Skips JPEG ringing from the adjacent cell.
    const Rgba blank = cross.pixel(margin, margin);
    std::vector<Rgba> row(cellSize - 2 * margin);
    for (std::uint32_t y = margin; y < cellSize - margin; ++y) {
        for (const std::uint32_t top : {0U, cross.height() - cellSize}) {
            cross.read(column * cellSize + margin, top + y, row);
            if (std::ranges::any_of(row, [&](const Rgba& pixel) { return pixel != blank; })) {
                return false;
            }
        }
    }
    return true;
}

/// Vertical crosses store -Z either upright or rotated by 180 degrees. Selects by seam cost, leaves -Z
/// upright, and returns a suffix for the layout's description.
std::string_view orientBackFace(Cubemap::Faces& faces) {
    constexpr float minGain = 2;  // A rotated face breaks four edges.
    std::array candidates{identityArrangement, identityArrangement};
    candidates[0].back().orientation = rotation180;
    if (selectBestArrangement(candidates, SeamTable(extractFaceBorders(faces)), minGain) == 1) {
        return " with -Z upright";
    }
    faces.back() = orientImage(faces.back(), rotation180);
    return " with -Z rotated 180 degrees";
}

bool hasSquareCells(const Image& image, const LayoutGrid& grid) {
    return image.width() % grid.columnCount == 0 &&
           image.width() * grid.rowCount == image.height() * grid.columnCount;
}

bool fitsLayoutCells(const Image& image, SkyLayout layout) {
    const LayoutGrid& grid = getLayoutGrid(layout);
    return hasSquareCells(image, grid) ||
           (image.width() >= 2 * grid.columnCount && image.height() >= 2 * grid.rowCount);
}

struct LayoutFaces {
    const LayoutGrid* grid;
    Cubemap::Faces faces;
    std::string detail;  ///< A suffix for the layout's description.
    bool isPlausible = true;
};

/// Arranges the cells of a strip or a grid in the order that their edges select.
void orderLayoutFaces(LayoutFaces& extracted) {
    const SkyLayout layout = extracted.grid->layout;
    const bool isGrid = layout == SkyLayout::grid3x2 || layout == SkyLayout::grid2x3;
    const SeamTable seams(extractFaceBorders(extracted.faces));
    const FaceConvention& order = selectFaceOrder(isGrid ? getGridOrders() : getSequenceOrders(), seams);
    const EdgeEvidence evidence = evaluateEdges(seams, order.arrangement);
    // One rotated or replaced face breaks four edges, and is left for `check` to report.
    const bool isCube = evidence.isContinuous && evidence.brokenCount <= 4;
    const bool isWideImage = layout == SkyLayout::strip && isContinuousSequence(seams);
    extracted.isPlausible = isCube || (!isGrid && !isWideImage);
    if (order.arrangement != identityArrangement) {
        extracted.faces = arrangeFaces(std::move(extracted.faces), order.arrangement);
        extracted.detail = formatText(" in the order of {}", order.name);
    }
}

LayoutFaces extractLayoutFaces(const Image& image, SkyLayout layout) {
    LayoutFaces extracted{&getLayoutGrid(layout)};
    if (layout == SkyLayout::cross && isCrossColumnBlank(image, 1) && !isCrossColumnBlank(image, 2)) {
        extracted.grid = &thirdColumnCross;
    }
    parallelFor(extracted.faces.size(), 1, [&](std::size_t i, std::size_t /*end*/) {
        extracted.faces.at(i) = extractCell(image, *extracted.grid, extracted.grid->cells.at(i));
    });
    if (layout == SkyLayout::vcross) {
        extracted.detail = orientBackFace(extracted.faces);
    } else if (layout != SkyLayout::cross) {
        orderLayoutFaces(extracted);
    }
    return extracted;
}

Cubemap assembleCubemap(LayoutFaces extracted, const Image& image, std::string_view name,
                        const Observer& observer) {
    observer.note(formatText("{}: read as {}{}", name, extracted.grid->description, extracted.detail));
    const std::uint32_t size = unifyFaces(extracted.faces, name);
    if (!hasSquareCells(image, *extracted.grid)) {
        observer.note(formatText("{}: {}x{} does not divide into square cells; resampled them to {}x{}", name,
                                 image.width(), image.height(), size, size));
    }
    return Cubemap(std::move(extracted.faces));
}

}  // namespace

std::optional<SkyLayout> inferLayoutFromExtent(Extent extent) {
    const double aspect = static_cast<double>(extent.width) / extent.height;
    for (const LayoutGrid& grid : layoutGrids) {
        if (std::abs(aspect * grid.rowCount / grid.columnCount - 1) < 0.01) {
            return grid.layout;
        }
    }
    return aspect > minPanoramaAspectRatio ? std::optional(SkyLayout::equirect) : std::nullopt;
}

Extent getLayoutExtent(SkyLayout layout, std::uint32_t faceSize) {
    if (layout == SkyLayout::faces || layout == SkyLayout::cube) {
        return {faceSize, faceSize};
    }
    if (layout == SkyLayout::equirect) {
        return {4 * faceSize, 2 * faceSize};
    }
    return {getLayoutGrid(layout).columnCount * faceSize, getLayoutGrid(layout).rowCount * faceSize};
}

Image cropImage(const Image& image, std::uint32_t left, std::uint32_t top, Extent extent) {
    Image result(extent, image.format());
    for (std::uint32_t y = 0; y < result.height(); ++y) {
        std::memcpy(result.row(y).data(), &image.row(top + y)[left * bytesPerPixel(image.format())],
                    result.row(y).size());
    }
    return result;
}

Cubemap unpackFaces(const Image& image, SkyLayout layout, std::string_view name, const Observer& observer) {
    if (!fitsLayoutCells(image, layout)) {
        fail("{}: {}x{} is too small for {}", name, image.width(), image.height(),
             getLayoutGrid(layout).description);
    }
    return assembleCubemap(extractLayoutFaces(image, layout), image, name, observer);
}

std::optional<Cubemap> unpackFacesIfPlausible(const Image& image, SkyLayout layout, std::string_view name,
                                              const Observer& observer) {
    if (!fitsLayoutCells(image, layout)) {
        return std::nullopt;
    }
    LayoutFaces extracted = extractLayoutFaces(image, layout);
    if (!extracted.isPlausible) {
        return std::nullopt;
    }
    return assembleCubemap(std::move(extracted), image, name, observer);
}

ImageGridView makeLayoutView(const Cubemap& cube, SkyLayout layout) {
    const LayoutGrid& grid = getLayoutGrid(layout);
    ImageGridView view({grid.columnCount, grid.rowCount}, cube.face(Face::px).extent(), cube.format());
    for (const Face face : allFaces) {
        const auto [column, row] = grid.cells.at(getFaceIndex(face));
        const bool isRotated = layout == SkyLayout::vcross && face == Face::nz;
        const Image& image = cube.face(face);
        view.setCell(column, row, isRotated ? view.adoptImage(orientImage(image, rotation180)) : image);
    }
    return view;
}

}  // namespace skylume
