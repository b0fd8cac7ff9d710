#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

// The BC6H block format (Khronos Data Format Specification, "BPTC Compressed Texture Image Formats").
namespace skylume {

inline constexpr std::size_t bc6hBlockBytes = 16;
inline constexpr std::size_t bc6hPartitionCount = 32;

struct Bc6hMode {
    std::uint8_t code;
    std::uint8_t subsetCount;
    std::uint8_t endpointBits;
    /// Bits per channel of endpoints 1 to 3. These are deltas from endpoint 0, unless equal to
    /// `endpointBits`.
    std::array<std::uint8_t, 3> deltaBits;

    [[nodiscard]] constexpr bool hasDeltas() const { return deltaBits[0] != endpointBits; }
    [[nodiscard]] constexpr std::uint32_t getIndexBits() const { return subsetCount == 1 ? 4 : 3; }
};

inline constexpr std::array<Bc6hMode, 14> bc6hModes{{
    {0, 2, 10, {5, 5, 5}},
    {1, 2, 7, {6, 6, 6}},
    {2, 2, 11, {5, 4, 4}},
    {6, 2, 11, {4, 5, 4}},
    {10, 2, 11, {4, 4, 5}},
    {14, 2, 9, {5, 5, 5}},
    {18, 2, 8, {6, 5, 5}},
    {22, 2, 8, {5, 6, 5}},
    {26, 2, 8, {5, 5, 6}},
    {30, 2, 6, {6, 6, 6}},
    {3, 1, 10, {10, 10, 10}},
    {7, 1, 11, {9, 9, 9}},
    {11, 1, 12, {8, 8, 8}},
    {15, 1, 16, {4, 4, 4}},
}};

/// The unpacked fields of one block.
struct Bc6hFields {
    /// Index into bc6hModes.
    std::uint32_t mode = 0;
    std::uint32_t partition = 0;
    /// Four RGB endpoints as stored; in most modes the last three are deltas.
    std::array<std::int32_t, 12> endpoints{};
    /// getIndexBits() bits per texel, with texel 0 in the least significant bits.
    std::uint64_t indices = 0;
};

void packBc6h(const Bc6hFields& fields, std::byte* block);

}  // namespace skylume
