#pragma once

#include <functional>

#include "core/image/projection_metadata.hpp"
#include "skylume/image.hpp"

namespace skylume {

/// An image whose rows are decoded on demand, one band of rows at a time.
struct StreamedImage {
    Extent extent;
    PixelFormat format = PixelFormat::rgba32f;
    /// Fills `band`, which has the same width and format, with the rows starting at `firstRow`.
    std::function<void(std::uint32_t firstRow, Image& band)> readRows;
    ProjectionMetadata projection;
};

}  // namespace skylume
