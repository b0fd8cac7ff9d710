#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>

#include "skylume/types.hpp"

namespace skylume {

/// Pixel layout in memory. A decoded image keeps the precision of its file.
enum class PixelFormat : std::uint8_t {
    srgb8,       ///< RGBA, 8-bit unorm; RGB is sRGB-encoded.
    linear8,     ///< RGBA, 8-bit unorm.
    srgb16,      ///< RGBA, 16-bit unorm; RGB is sRGB-encoded.
    rgbe8,       ///< Radiance RGBE: three 8-bit mantissas and a shared 8-bit exponent.
    rgb9e5,      ///< Three 9-bit mantissas and a shared 5-bit exponent.
    r11g11b10f,  ///< Unsigned floats of 11, 11 and 10 bits.
    rgba16f,     ///< IEEE 754 half precision.
    rgba32f,     ///< IEEE 754 single precision.
};

/// Returns 4, 8 or 16.
[[nodiscard]] std::size_t bytesPerPixel(PixelFormat format);

/// Whether `format` can represent values above 1.
[[nodiscard]] bool isHighDynamicRange(PixelFormat format);

/// Owns tightly packed rows, top row first. Move-only; see `clone`.
class Image {
public:
    Image() = default;
    /// Allocates uninitialized pixels. Throws Error if `extent` (in pixels) is empty or exceeds
    /// limits::imageSide or limits::imagePixels, or if allocation fails.
    Image(Extent extent, PixelFormat format);

    [[nodiscard]] Extent extent() const { return extent_; }
    [[nodiscard]] std::uint32_t width() const { return extent_.width; }
    [[nodiscard]] std::uint32_t height() const { return extent_.height; }
    [[nodiscard]] PixelFormat format() const { return format_; }

    [[nodiscard]] std::span<std::byte> bytes() { return {bytes_.get(), rowBytes_ * height()}; }
    [[nodiscard]] std::span<const std::byte> bytes() const { return {bytes_.get(), rowBytes_ * height()}; }
    /// `y` must be less than `height()`; it is not checked.
    [[nodiscard]] std::span<std::byte> row(std::uint32_t y) { return {&bytes_[rowBytes_ * y], rowBytes_}; }
    [[nodiscard]] std::span<const std::byte> row(std::uint32_t y) const {
        return {&bytes_[rowBytes_ * y], rowBytes_};
    }

    /// Decodes `pixels.size()` pixels of row `y`, starting at column `x`, to linear light.
    /// Throws Error if they are not all inside that row of the image.
    void read(std::uint32_t x, std::uint32_t y, std::span<Rgba> pixels) const;
    /// The inverse of `read`, with the same errors. Rounds to the nearest representable value and saturates.
    void write(std::uint32_t x, std::uint32_t y, std::span<const Rgba> pixels);

    /// `read` and `write` for a single pixel.
    [[nodiscard]] Rgba pixel(std::uint32_t x, std::uint32_t y) const;
    void setPixel(std::uint32_t x, std::uint32_t y, const Rgba& value);

    /// Both return a copy, and throw Error if allocation fails. `converted` rounds as `write` does.
    [[nodiscard]] Image clone() const;
    [[nodiscard]] Image converted(PixelFormat format) const;

private:
    Extent extent_;
    PixelFormat format_ = PixelFormat::srgb8;
    std::size_t rowBytes_ = 0;
    std::unique_ptr<std::byte[]> bytes_;
};

}  // namespace skylume
