#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "skylume/types.hpp"

namespace skylume {

/// The corresponding pixels of four symmetric tiles, which share their filter weights.
struct alignas(64) PixelPacket {
    std::array<Rgba, 4> instances;
};

struct FilterTap {
    std::uint32_t pixelIndex;
    float weight;
};

/// Sets `sums[i]` to the weighted sum of `pixels` over the taps in [tapEnds[i - 1], tapEnds[i]).
void sumTaps(std::span<const PixelPacket> pixels, std::span<const FilterTap> taps,
             std::span<const std::uint32_t> tapEnds, std::span<PixelPacket> sums);

}  // namespace skylume
