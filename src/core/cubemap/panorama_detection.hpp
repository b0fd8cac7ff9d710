#pragma once

#include <cstdint>
#include <functional>
#include <span>

#include "skylume/image.hpp"

// Infers from a few rows of pixels what part of the sphere an equirectangular image covers.
namespace skylume {

/// Random access to the rows of an image in memory or in a file.
struct RowSource {
    Extent extent;
    std::function<void(std::uint32_t y, std::span<Rgba> row)> readRow;
};

/// `image` must outlive the result.
[[nodiscard]] RowSource makeRowSource(const Image& image);

/// Whether the upper and lower halves are two views of one panorama. Reads six rows of most other images.
[[nodiscard]] bool isOverUnderStereo(const RowSource& image);

enum class PanoramaCoverage : std::uint8_t { sphere, upperHemisphere, unknown };

/// The coverage of a monoscopic image that is wider than 1.7:1.
[[nodiscard]] PanoramaCoverage detectCoverage(const RowSource& image);

}  // namespace skylume
