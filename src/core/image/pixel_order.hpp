#pragma once

#include "skylume/image.hpp"

namespace skylume {

/// The pixel order of a stored image, relative to row-major order from the top left.
struct PixelOrder {
    /// Each stored row is a column of the displayed image.
    bool transposed = false;
    bool rightToLeft = false;
    bool bottomToTop = false;
};

/// Returns `stored` in row-major order from the top left.
[[nodiscard]] Image normalizePixelOrder(Image stored, PixelOrder order);

}  // namespace skylume
