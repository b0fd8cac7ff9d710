#include "core/color/clut.hpp"

#include <algorithm>
#include <limits>

#include "base/bytes.hpp"

namespace skylume {

namespace {

constexpr std::uint32_t rgbGridSize = 33;
constexpr std::uint32_t cmykGridSize = 17;

/// A lane of a node holds a 13-bit value times an 8-bit weight.
constexpr std::uint32_t clutLaneBits = 21;
constexpr std::uint32_t maxClutValue = 8191;
constexpr std::uint32_t clutWeightSum = 256;

/// Walks from `corner` to the opposite corner of its cell, along the axes in order of decreasing fraction.
template <std::uint32_t GridSize>
std::uint64_t interpolateTetrahedron(const std::uint64_t* corner, std::uint32_t x, std::uint32_t y,
                                     std::uint32_t z) {
    constexpr std::uint32_t diagonal = 1 + GridSize + GridSize * GridSize;
    // Sorting each fraction together with its stride needs no branches, which noise would make unpredictable.
    const std::uint32_t xKey = x << 16U | 1U;
    const std::uint32_t yKey = y << 16U | GridSize;
    const std::uint32_t zKey = z << 16U | GridSize * GridSize;
    const std::uint32_t largestKey = std::max(xKey, std::max(yKey, zKey));
    const std::uint32_t smallestKey = std::min(xKey, std::min(yKey, zKey));
    const std::uint32_t largest = largestKey >> 16U;
    const std::uint32_t smallest = smallestKey >> 16U;
    const std::uint32_t middle = x + y + z - largest - smallest;
    return corner[0] * (clutWeightSum - largest) + corner[largestKey & 0xFFFFU] * (largest - middle) +
           corner[diagonal - (smallestKey & 0xFFFFU)] * (middle - smallest) + corner[diagonal] * smallest;
}

template <typename Code, bool IsCmyk>
void applyClutNodes(const std::uint64_t* nodes, const std::byte* pixels, std::uint16_t* codes,
                    std::size_t count) {
    constexpr std::uint32_t maxCode = std::numeric_limits<Code>::max();
    constexpr std::uint32_t size = IsCmyk ? cmykGridSize : rgbGridSize;
    for (; count > 0; --count, pixels += 4 * sizeof(Code), codes += 4) {
        const auto loadCode = [&](int channel) {
            return loadUnaligned<Code>(pixels + channel * sizeof(Code));
        };
        const std::uint64_t* corner = nodes;
        const auto advanceToCell = [&](int channel, std::size_t stride) {
            const std::uint32_t position = loadCode(channel) * (size - 1) * clutWeightSum / maxCode;
            const std::uint32_t cell = std::min(position / clutWeightSum, size - 2);
            corner += cell * stride;
            return position - cell * clutWeightSum;
        };
        constexpr std::size_t blackStride = std::size_t{size} * size * size;
        const std::uint32_t x = advanceToCell(0, 1);
        const std::uint32_t y = advanceToCell(1, size);
        const std::uint32_t z = advanceToCell(2, blackStride / size);
        const std::uint32_t black = IsCmyk ? advanceToCell(3, blackStride) : 0;
        const std::uint64_t first = interpolateTetrahedron<size>(corner, x, y, z);
        const std::uint64_t second = IsCmyk ? interpolateTetrahedron<size>(corner + blackStride, x, y, z) : 0;
        const auto extractCode = [&](std::uint32_t lane) {
            const auto extractLane = [&](std::uint64_t sum) {
                return sum >> lane * clutLaneBits & ((1U << clutLaneBits) - 1);
            };
            const std::uint64_t value =
                (extractLane(first) * (clutWeightSum - black) + extractLane(second) * black) / clutWeightSum;
            // Repeating the high bits maps maxClutValue to 65535.
            return static_cast<std::uint16_t>((value + (value >> 13U)) >> 5U);
        };
        codes[0] = extractCode(0);
        codes[1] = extractCode(1);
        codes[2] = extractCode(2);
        codes[3] = static_cast<std::uint16_t>(IsCmyk ? 65535 : loadCode(3) * (65535 / maxCode));
    }
}

}  // namespace

Clut::Clut(const Transform& transform, bool isCmyk) : isCmyk_(isCmyk) {
    const std::uint32_t size = isCmyk ? cmykGridSize : rgbGridSize;
    nodes_.resize(std::size_t{size} * size * size * (isCmyk ? size : 1));
    std::vector<std::uint16_t> samples;
    for (std::uint32_t node = 0; node < nodes_.size(); ++node) {
        for (std::uint32_t channel = 0, stride = 1; channel < 4; ++channel, stride *= size) {
            samples.push_back(static_cast<std::uint16_t>(node / stride % size * 65535 / (size - 1)));
        }
    }
    transform(samples.data(), nodes_.size());
    for (std::size_t node = 0; node < nodes_.size(); ++node) {
        for (std::uint32_t lane = 0; lane < 3; ++lane) {
            nodes_[node] |= std::uint64_t{(samples[4 * node + lane] * maxClutValue + 32767) / 65535}
                            << lane * clutLaneBits;
        }
    }
}

void Clut::apply(PixelFormat format, const std::byte* pixels, std::uint16_t* codes, std::size_t count) const {
    const auto applyNodes = isCmyk_                         ? applyClutNodes<std::uint8_t, true>
                            : format == PixelFormat::srgb16 ? applyClutNodes<std::uint16_t, false>
                                                            : applyClutNodes<std::uint8_t, false>;
    applyNodes(nodes_.data(), pixels, codes, count);
}

}  // namespace skylume
