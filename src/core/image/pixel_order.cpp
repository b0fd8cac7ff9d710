#include "core/image/pixel_order.hpp"

#include "base/parallel.hpp"
#include "core/image/pixel_format.hpp"

namespace skylume {

namespace {

template <std::size_t PixelSize>
void reorderRows(const Image& stored, PixelOrder order, Image& result, std::size_t begin, std::size_t end) {
    // Column by column within a band, so that reads of a transposed source are sequential.
    for (std::size_t x = 0; x < result.width(); ++x) {
        const std::size_t flippedX = order.rightToLeft ? result.width() - 1 - x : x;
        for (std::size_t y = begin; y < end; ++y) {
            const std::size_t flippedY = order.bottomToTop ? result.height() - 1 - y : y;
            const std::size_t index = order.transposed ? flippedX * stored.width() + flippedY
                                                       : flippedY * stored.width() + flippedX;
            std::memcpy(getRowPointer(result, y) + x * PixelSize, &stored.bytes()[index * PixelSize],
                        PixelSize);
        }
    }
}

}  // namespace

Image normalizePixelOrder(Image stored, PixelOrder order) {
    if (!order.transposed && !order.rightToLeft && !order.bottomToTop) {
        return stored;
    }
    Image result(order.transposed ? Extent{stored.height(), stored.width()} : stored.extent(),
                 stored.format());
    const std::size_t pixelSize = bytesPerPixel(stored.format());
    const auto reorder = pixelSize == 4 ? reorderRows<4> : pixelSize == 8 ? reorderRows<8> : reorderRows<16>;
    parallelFor(result.height(), order.transposed ? 8 : 1,
                [&](std::size_t begin, std::size_t end) { reorder(stored, order, result, begin, end); });
    return result;
}

}  // namespace skylume
