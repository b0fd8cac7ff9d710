#pragma once

#include <cstdint>
#include <string>

#include "base/bytes.hpp"
#include "skylume/image.hpp"

namespace skylume {

/// Compression error, measured by decoding the blocks.
struct Bc6hErrorStats {
    std::uint64_t blockCount = 0;
    /// Sum over blocks of squared error / squared color, of the source or the result if that is brighter.
    double relativeSquaredErrorSum = 0;
    double sourceSum = 0;
    double decodedSum = 0;

    Bc6hErrorStats& operator+=(const Bc6hErrorStats& other);

    /// Returns the RMS error, with each block's error relative to its own magnitude.
    [[nodiscard]] double getRelativeRms() const;
    /// Returns the relative change of the mean over all texels.
    [[nodiscard]] double getMeanChange() const;
    [[nodiscard]] std::string formatSummary() const;
};

/// Writes `image` to `sink` as unsigned BC6H blocks in row-major order. Values are clamped to [0, 65504].
/// The error is measured against `reference` if it is set, which has the same extent.
Bc6hErrorStats encodeBc6h(const Image& image, const ByteSink& sink, const Image* reference = nullptr);

}  // namespace skylume
