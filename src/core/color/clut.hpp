#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <vector>

#include "skylume/image.hpp"

namespace skylume {

/// A color transform sampled on a regular grid, with tetrahedral interpolation. It replaces Little CMS's own
/// resampled transform, with which reading an image takes longer than the rest of a conversion.
class Clut {
public:
    /// Converts `count` pixels of four 16-bit channels in place.
    using Transform = std::function<void(std::uint16_t* pixels, std::size_t count)>;

    /// The fourth input channel is black if `isCmyk`, which requires 8-bit pixels, and otherwise alpha.
    Clut(const Transform& transform, bool isCmyk);

    /// Converts `count` pixels of the integer `format` to RGBA16.
    void apply(PixelFormat format, const std::byte* pixels, std::uint16_t* codes, std::size_t count) const;

private:
    bool isCmyk_;
    /// The first channel varies fastest. A node packs its three outputs, so that one multiplication weights
    /// all.
    std::vector<std::uint64_t> nodes_;
};

}  // namespace skylume
