#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "base/bytes.hpp"

// Planar channel layouts, as in Radiance and EXR. `sampleSize` is 1, 2 or 4, and pointers may be unaligned.
namespace skylume {

void interleavePlanes(const std::array<const std::byte*, 4>& planes, std::size_t sampleSize,
                      std::size_t count, std::byte* pixels);
void deinterleavePlanes(const std::byte* pixels, std::size_t sampleSize, std::size_t count,
                        const std::array<std::byte*, 4>& planes);

/// The preprocessing of EXR's ZIP compression (OpenEXR, ImfZip.cpp): reorders to the even bytes followed by
/// the odd bytes, then delta-encodes as d[i] = b[i] - b[i - 1] + 128. `samples.size()` must be even.
void applyExrPredictor(Bytes samples, std::byte* deltas);
/// The inverse of applyExrPredictor. Overwrites `deltas`.
void undoExrPredictor(std::span<std::byte> deltas, std::byte* samples);

}  // namespace skylume
