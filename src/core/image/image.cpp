#include "skylume/image.hpp"

#include "base/bytes.hpp"
#include "base/fail.hpp"
#include "base/memory.hpp"
#include "base/text.hpp"
#include "core/image/image_grid_view.hpp"
#include "core/image/pixel_format.hpp"

namespace skylume {

namespace {

void checkRowBounds(Extent extent, std::uint32_t x, std::uint32_t y, std::size_t count) {
    if (y >= extent.height || x > extent.width || count > extent.width - x) {
        fail("{} pixels at ({}, {}) are outside the {}x{} image", count, x, y, extent.width, extent.height);
    }
}

}  // namespace

Image::Image(Extent extent, PixelFormat format)
    : extent_(extent), format_(format), rowBytes_(extent.width * bytesPerPixel(format)) {
    checkImageSize(extent.width, extent.height);
    try {
        bytes_ = allocateBytes(rowBytes_ * extent.height);
    } catch (const Error&) {
        failOutOfMemory(formatText("for an image of {}x{} ({} MB)", extent.width, extent.height,
                                   toMegabytes(rowBytes_ * extent.height)));
    }
}

void Image::read(std::uint32_t x, std::uint32_t y, std::span<Rgba> pixels) const {
    checkRowBounds(extent_, x, y, pixels.size());
    decodePixels(format_, row(y).data() + x * bytesPerPixel(format_), pixels);
}

void Image::write(std::uint32_t x, std::uint32_t y, std::span<const Rgba> pixels) {
    checkRowBounds(extent_, x, y, pixels.size());
    encodePixels(format_, pixels, row(y).data() + x * bytesPerPixel(format_));
}

Rgba Image::pixel(std::uint32_t x, std::uint32_t y) const {
    Rgba value;
    read(x, y, {&value, 1});
    return value;
}

void Image::setPixel(std::uint32_t x, std::uint32_t y, const Rgba& value) {
    write(x, y, {&value, 1});
}

Image Image::clone() const {
    return converted(format_);
}

Image Image::converted(PixelFormat format) const try {
    return bytes_ ? ImageGridView(*this).copyToImage(format) : Image();
} catch (const std::bad_alloc&) {
    failOutOfMemory("to convert the image");
}

}  // namespace skylume
