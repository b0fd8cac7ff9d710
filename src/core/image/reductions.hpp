#pragma once

#include <cstddef>
#include <cstdint>

#include "base/bytes.hpp"
#include "skylume/types.hpp"

// SIMD reductions over pixels.
namespace skylume {

struct ValueRange {
    float maximum = 0;
    /// Whether any value is NaN, infinite or negative.
    bool hasInvalidValue = false;
};

/// Extends `range` by all four channels of `pixels`.
void extendValueRange(ValueRange& range, std::span<const Rgba> pixels);

/// The maximum of `words`, read as unsigned integers of `wordSize` (2 or 4) bytes.
[[nodiscard]] std::uint32_t findMaxWord(Bytes words, std::size_t wordSize);

/// Whether every alpha sample, of `sampleSize` (1, 2 or 4) bytes, has the bit pattern `expected`.
[[nodiscard]] bool isAlphaConstant(Bytes pixels, std::size_t sampleSize, std::uint32_t expected);

}  // namespace skylume
