#include "core/image/srgb_lut.hpp"

#include <algorithm>
#include <bit>
#include <vector>

namespace skylume {

namespace {

/// The bit pattern of the smallest float that rounds to `code + 1`.
std::int32_t getRoundingThresholdBits(std::int32_t code) {
    const double threshold = srgbToLinear((code + 0.5) / 255);
    const auto nearest = static_cast<float>(threshold);
    return std::bit_cast<std::int32_t>(nearest) + (nearest < threshold ? 1 : 0);
}

template <typename Lut>
Lut fillSrgbDecodeLut(Lut lut) {
    const auto maxCode = static_cast<double>(lut.size() - 1);
    for (std::size_t code = 0; code < lut.size(); ++code) {
        lut[code] = static_cast<float>(srgbToLinear(static_cast<double>(code) / maxCode));
    }
    return lut;
}

}  // namespace

const std::array<float, 256>& getSrgb8DecodeLut() {
    static const auto lut = fillSrgbDecodeLut(std::array<float, 256>{});
    return lut;
}

std::span<const float> getSrgb16DecodeLut() {
    static const auto lut = fillSrgbDecodeLut(std::vector<float>(65536));
    return lut;
}

std::span<const std::int32_t> getSrgb8EncodeLut() {
    static const auto lut = [] {
        std::array<std::int32_t, 13 * 128 + 1> entries{};
        std::int32_t code = 0;
        std::int32_t nextThreshold = getRoundingThresholdBits(code);
        std::int32_t bits = srgb8EncodeLutMinBits;
        for (std::int32_t& entry : entries) {
            if (bits >= nextThreshold) {
                nextThreshold = getRoundingThresholdBits(++code);
            }
            entry = (code << 16) + std::max(0x10000 - (nextThreshold - bits), 0);
            bits += 0x10000;
        }
        return entries;
    }();
    return lut;
}

}  // namespace skylume
