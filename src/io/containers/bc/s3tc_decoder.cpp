// BC1, BC2 and BC3 (DXT1, DXT3 and DXT5) decoders (Khronos Data Format Specification, "S3TC Compressed
// Texture Image Formats").
#include <array>
#include <cstdint>

#include "base/bytes.hpp"
#include "io/containers/bc/block_decoders.hpp"

namespace skylume {

namespace {

using Rgba8 = std::array<std::uint8_t, 4>;

std::uint8_t interpolateCodes(std::uint32_t first, std::uint32_t second, std::uint32_t numerator,
                              std::uint32_t denominator) {
    return static_cast<std::uint8_t>(
        (first * (denominator - numerator) + second * numerator + denominator / 2) / denominator);
}

Rgba8 unpackRgb565(std::uint32_t color) {
    const auto expandTo8Bits = [](std::uint32_t code, std::uint32_t bits) {
        return static_cast<std::uint8_t>(code << (8 - bits) | code >> (2 * bits - 8));
    };
    return {expandTo8Bits(color >> 11U, 5), expandTo8Bits(color >> 5U & 63U, 6),
            expandTo8Bits(color & 31U, 5), 255};
}

void decodeS3tcColors(const std::byte* block, bool allowsPunchThrough, std::byte* texels) {
    const auto first = loadUnaligned<std::uint16_t>(block);
    const auto second = loadUnaligned<std::uint16_t>(block + 2);
    std::array<Rgba8, 4> colors{unpackRgb565(first), unpackRgb565(second)};
    const std::uint32_t denominator = allowsPunchThrough && first <= second ? 2 : 3;
    for (std::uint32_t numerator = 1; numerator < denominator; ++numerator) {
        for (std::size_t channel = 0; channel < 4; ++channel) {
            colors[1 + numerator][channel] =
                interpolateCodes(colors[0][channel], colors[1][channel], numerator, denominator);
        }
    }
    auto indices = loadUnaligned<std::uint32_t>(block + 4);
    for (std::size_t texel = 0; texel < 16; ++texel, indices >>= 2U) {
        storeUnaligned(texels + 4 * texel, colors[indices & 3U]);
    }
}

}  // namespace

void decodeBc1(const std::byte* block, std::byte* texels) {
    decodeS3tcColors(block, true, texels);
}

void decodeBc1Opaque(const std::byte* block, std::byte* texels) {
    decodeBc1(block, texels);
    for (std::size_t texel = 0; texel < 16; ++texel) {
        texels[4 * texel + 3] = std::byte{255};
    }
}

void decodeBc2(const std::byte* block, std::byte* texels) {
    decodeS3tcColors(block + 8, false, texels);
    auto alphas = loadUnaligned<std::uint64_t>(block);
    for (std::size_t texel = 0; texel < 16; ++texel, alphas >>= 4U) {
        texels[4 * texel + 3] = static_cast<std::byte>((alphas & 15U) * 17);
    }
}

void decodeBc3(const std::byte* block, std::byte* texels) {
    decodeS3tcColors(block + 8, false, texels);
    std::array<std::uint8_t, 8> alphas{loadUnaligned<std::uint8_t>(block),
                                       loadUnaligned<std::uint8_t>(block + 1)};
    alphas[7] = 255;
    const std::uint32_t denominator = alphas[0] > alphas[1] ? 7 : 5;
    for (std::uint32_t numerator = 1; numerator < denominator; ++numerator) {
        alphas[1 + numerator] = interpolateCodes(alphas[0], alphas[1], numerator, denominator);
    }
    std::uint64_t indices = loadUnaligned<std::uint64_t>(block) >> 16U;
    for (std::size_t texel = 0; texel < 16; ++texel, indices >>= 3U) {
        texels[4 * texel + 3] = static_cast<std::byte>(alphas[indices & 7U]);
    }
}

}  // namespace skylume
