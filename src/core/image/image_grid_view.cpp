#include "core/image/image_grid_view.hpp"

#include "base/parallel.hpp"
#include "core/image/pixel_format.hpp"

namespace skylume {

ImageGridView::ImageGridView(Extent gridSize, Extent cellSize, PixelFormat format)
    : gridSize_(gridSize), cellSize_(cellSize), format_(format) {
    Image black({cellSize.width, 1}, format);
    black.write(0, 0, std::vector<Rgba>(cellSize.width));
    cells_.assign(std::size_t{gridSize.width} * gridSize.height, &adoptImage(std::move(black)));
}

const std::byte* ImageGridView::getRow(std::size_t y, PixelFormat format, std::byte* scratch) const {
    if (cells_.size() == 1) {
        return getRowInFormat(*cells_.front(), y % cells_.front()->height(), format, scratch);
    }
    copyRow(y, format, scratch);
    return scratch;
}

void ImageGridView::copyRow(std::size_t y, PixelFormat format, std::byte* target) const {
    const std::size_t cellRowSize = cellSize_.width * bytesPerPixel(format);
    for (const Image* cell : getCells().subspan(y / cellSize_.height * gridSize_.width, gridSize_.width)) {
        if (const std::byte* source = getRowInFormat(*cell, y % cell->height(), format, target);
            source != target) {
            std::memcpy(target, source, cellRowSize);
        }
        target += cellRowSize;
    }
}

Image ImageGridView::copyToImage(PixelFormat format) const {
    Image result(getExtent(), format);
    parallelFor(getHeight(), getRowsPerTask(getWidth()), [&](std::size_t begin, std::size_t end) {
        for (auto y = static_cast<std::uint32_t>(begin); y < end; ++y) {
            copyRow(y, format, result.row(y).data());
        }
    });
    return result;
}

}  // namespace skylume
