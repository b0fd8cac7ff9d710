#pragma once

#include <array>
#include <cstdint>

#include "base/bytes.hpp"

// Tables and bit reader shared by BC6H and BC7, from the BPTC chapter of the Khronos Data Format
// Specification.
namespace skylume {

/// Assigns each of a block's 16 texels to a subset.
struct BptcPartition {
    /// Two bits per texel, with texel 0 in the least significant bits.
    std::uint32_t subsetBits = 0;
    /// Anchor texels, whose indices are stored without their most significant bit. The first anchor is texel
    /// 0.
    std::uint8_t secondAnchor = 0;
    std::uint8_t thirdAnchor = 0;

    [[nodiscard]] constexpr std::uint32_t getSubset(std::size_t texel) const {
        return subsetBits >> 2 * texel & 3U;
    }
    [[nodiscard]] constexpr bool isAnchor(std::size_t texel) const {
        return texel == 0 || texel == secondAnchor || texel == thirdAnchor;
    }
};

inline constexpr std::array<BptcPartition, 64> twoSubsetPartitions{{
    {0x50505050, 15}, {0x40404040, 15}, {0x54545454, 15}, {0x54505040, 15}, {0x50404000, 15},
    {0x55545450, 15}, {0x55545040, 15}, {0x54504000, 15}, {0x50400000, 15}, {0x55555450, 15},
    {0x55544000, 15}, {0x54400000, 15}, {0x55555440, 15}, {0x55550000, 15}, {0x55555500, 15},
    {0x55000000, 15}, {0x55150100, 15}, {0x00004054, 2},  {0x15010000, 8},  {0x00405054, 2},
    {0x00004050, 2},  {0x15050100, 8},  {0x05010000, 8},  {0x40505054, 15}, {0x00404050, 2},
    {0x05010100, 8},  {0x14141414, 2},  {0x05141450, 2},  {0x01155440, 8},  {0x00555500, 8},
    {0x15014054, 2},  {0x05414150, 2},  {0x44444444, 15}, {0x55005500, 15}, {0x11441144, 6},
    {0x05055050, 8},  {0x05500550, 2},  {0x11114444, 8},  {0x41144114, 15}, {0x44111144, 15},
    {0x15055054, 2},  {0x01055040, 8},  {0x05041050, 2},  {0x05455150, 2},  {0x14414114, 2},
    {0x50050550, 15}, {0x41411414, 15}, {0x00141400, 6},  {0x00041504, 6},  {0x00105410, 2},
    {0x10541000, 6},  {0x04150400, 8},  {0x50410514, 15}, {0x41051450, 15}, {0x05415014, 2},
    {0x14054150, 2},  {0x41050514, 15}, {0x41505014, 15}, {0x40011554, 15}, {0x54150140, 15},
    {0x50505500, 15}, {0x00555050, 2},  {0x15151010, 2},  {0x54540404, 15},
}};

inline constexpr std::array<BptcPartition, 64> threeSubsetPartitions{{
    {0xAA685050, 3, 15}, {0x6A5A5040, 3, 8},   {0x5A5A4200, 15, 8},  {0x5450A0A8, 15, 3},
    {0xA5A50000, 8, 15}, {0xA0A05050, 3, 15},  {0x5555A0A0, 15, 3},  {0x5A5A5050, 15, 8},
    {0xAA550000, 8, 15}, {0xAA555500, 8, 15},  {0xAAAA5500, 6, 15},  {0x90909090, 6, 15},
    {0x94949494, 6, 15}, {0xA4A4A4A4, 5, 15},  {0xA9A59450, 3, 15},  {0x2A0A4250, 3, 8},
    {0xA5945040, 3, 15}, {0x0A425054, 3, 8},   {0xA5A5A500, 8, 15},  {0x55A0A0A0, 15, 3},
    {0xA8A85454, 3, 15}, {0x6A6A4040, 3, 8},   {0xA4A45000, 6, 15},  {0x1A1A0500, 10, 8},
    {0x0050A4A4, 5, 3},  {0xAAA59090, 8, 15},  {0x14696914, 8, 6},   {0x69691400, 6, 10},
    {0xA08585A0, 8, 15}, {0xAA821414, 5, 15},  {0x50A4A450, 15, 10}, {0x6A5A0200, 15, 8},
    {0xA9A58000, 8, 15}, {0x5090A0A8, 15, 3},  {0xA8A09050, 3, 15},  {0x24242424, 5, 10},
    {0x00AA5500, 6, 10}, {0x24924924, 10, 8},  {0x24499224, 8, 9},   {0x50A50A50, 15, 10},
    {0x500AA550, 15, 6}, {0xAAAA4444, 3, 15},  {0x66660000, 15, 8},  {0xA5A0A5A0, 5, 15},
    {0x50A050A0, 15, 3}, {0x69286928, 15, 6},  {0x44AAAA44, 15, 6},  {0x66666600, 15, 8},
    {0xAA444444, 3, 15}, {0x54A854A8, 15, 3},  {0x95809580, 5, 15},  {0x96969600, 5, 15},
    {0xA85454A8, 5, 15}, {0x80959580, 8, 15},  {0xAA141414, 5, 15},  {0x96960000, 10, 15},
    {0xAAAA1414, 5, 15}, {0xA05050A0, 10, 15}, {0xA0A5A5A0, 8, 15},  {0x96000000, 13, 15},
    {0x40804080, 15, 3}, {0xA9A8A9A8, 12, 15}, {0xAAAAAA44, 3, 15},  {0x2A4A5254, 3, 8},
}};

/// Interpolation weight of the second endpoint in 1/64, indexed by [index bit count][index].
inline constexpr std::array<std::array<std::uint8_t, 16>, 5> bptcWeights{{
    {},
    {},
    {0, 21, 43, 64},
    {0, 9, 18, 27, 37, 46, 55, 64},
    {0, 4, 9, 13, 17, 21, 26, 30, 34, 38, 43, 47, 51, 55, 60, 64},
}};

/// Reads a 128-bit block, least significant bit first.
class BlockBitReader {
public:
    explicit BlockBitReader(const std::byte* block)
        : low_(loadUnaligned<std::uint64_t>(block)), high_(loadUnaligned<std::uint64_t>(block + 8)) {}

    /// `bitCount` must not exceed 31.
    std::uint32_t readBits(std::uint32_t bitCount) {
        const std::uint32_t bits = static_cast<std::uint32_t>(low_) & ((1U << bitCount) - 1);
        low_ = low_ >> bitCount | high_ << 1U << (63 - bitCount);
        high_ >>= bitCount;
        return bits;
    }

private:
    std::uint64_t low_;
    std::uint64_t high_;
};

}  // namespace skylume
