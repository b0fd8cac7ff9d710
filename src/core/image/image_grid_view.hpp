#pragma once

#include <memory>
#include <vector>

#include "skylume/image.hpp"

namespace skylume {

/// A zero-copy view of equally sized images of one format as the cells of a grid. The images must outlive it.
class ImageGridView {
public:
    explicit ImageGridView(const Image& image)
        : gridSize_{1, 1}, cellSize_(image.extent()), format_(image.format()), cells_{&image} {}
    /// `gridSize` is in cells and `cellSize` in pixels. Cells are black until set.
    ImageGridView(Extent gridSize, Extent cellSize, PixelFormat format);

    void setCell(std::uint32_t columnIndex, std::uint32_t rowIndex, const Image& image) {
        cells_.at(rowIndex * gridSize_.width + columnIndex) = &image;
    }
    /// Takes ownership of `image`, so that it lives as long as the view.
    const Image& adoptImage(Image image) {
        return *ownedImages_.emplace_back(std::make_unique<Image>(std::move(image)));
    }

    [[nodiscard]] std::uint32_t getWidth() const { return gridSize_.width * cellSize_.width; }
    [[nodiscard]] std::uint32_t getHeight() const { return gridSize_.height * cellSize_.height; }
    [[nodiscard]] Extent getExtent() const { return {getWidth(), getHeight()}; }
    [[nodiscard]] PixelFormat getFormat() const { return format_; }
    /// In row-major order. An unset cell is a black image of height 1.
    [[nodiscard]] std::span<const Image* const> getCells() const { return cells_; }

    /// Returns row `y` in `format`: a pointer into a cell if no copy is needed, else into `scratch`.
    [[nodiscard]] const std::byte* getRow(std::size_t y, PixelFormat format, std::byte* scratch) const;
    [[nodiscard]] Image copyToImage(PixelFormat format) const;

private:
    void copyRow(std::size_t y, PixelFormat format, std::byte* target) const;

    Extent gridSize_;
    Extent cellSize_;
    PixelFormat format_;
    std::vector<const Image*> cells_;
    std::vector<std::unique_ptr<Image>> ownedImages_;
};

}  // namespace skylume
