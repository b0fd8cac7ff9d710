// BC7 decoder (Khronos Data Format Specification, "BPTC Compressed Texture Image Formats").
#include <span>
#include <utility>

#include "io/containers/bc/block_decoders.hpp"
#include "io/containers/bc/bptc.hpp"

namespace skylume {

namespace {

/// A p-bit is a least significant endpoint bit that all channels share.
enum class PBitMode : std::uint8_t { none, perSubset, perEndpoint };

struct Bc7Mode {
    std::uint8_t subsetCount, partitionBits, rotationBits, indexSelectionBits, colorBits, alphaBits;
    PBitMode pBitMode;
    std::uint8_t indexBits, secondaryIndexBits;
};

constexpr std::array<Bc7Mode, 8> bc7Modes{{
    {3, 4, 0, 0, 4, 0, PBitMode::perEndpoint, 3, 0},
    {2, 6, 0, 0, 6, 0, PBitMode::perSubset, 3, 0},
    {3, 6, 0, 0, 5, 0, PBitMode::none, 2, 0},
    {2, 6, 0, 0, 7, 0, PBitMode::perEndpoint, 2, 0},
    {1, 0, 2, 1, 5, 6, PBitMode::none, 2, 3},
    {1, 0, 2, 0, 7, 8, PBitMode::none, 2, 2},
    {1, 0, 0, 0, 7, 7, PBitMode::perEndpoint, 4, 0},
    {2, 6, 0, 0, 5, 5, PBitMode::perEndpoint, 2, 0},
}};

using Bc7Endpoints = std::array<std::array<std::int32_t, 4>, 6>;

Bc7Endpoints readBc7Endpoints(BlockBitReader& bits, const Bc7Mode& mode) {
    Bc7Endpoints endpoints{};
    const std::size_t endpointCount = 2 * std::size_t{mode.subsetCount};
    const auto getChannelBits = [&](std::size_t channel) {
        return channel < 3 ? mode.colorBits : mode.alphaBits;
    };
    for (std::size_t channel = 0; channel < 4; ++channel) {
        for (auto& endpoint : std::span(endpoints).first(endpointCount)) {
            endpoint[channel] = static_cast<std::int32_t>(bits.readBits(getChannelBits(channel)));
        }
    }
    const int pBitCount = mode.pBitMode == PBitMode::none ? 0 : 1;
    std::int32_t pBit = 0;
    for (std::size_t index = 0; index < endpointCount; ++index) {
        if (mode.pBitMode == PBitMode::perEndpoint || index % 2 == 0) {
            pBit = static_cast<std::int32_t>(bits.readBits(pBitCount));
        }
        for (std::size_t channel = 0; channel < 4; ++channel) {
            const int bitCount = getChannelBits(channel) + pBitCount;
            const std::int32_t shifted = (endpoints[index][channel] << pBitCount | pBit) << (8 - bitCount);
            endpoints[index][channel] = getChannelBits(channel) == 0 ? 255 : shifted | shifted >> bitCount;
        }
    }
    return endpoints;
}

std::array<std::int32_t, 16> readBc7Weights(BlockBitReader& bits, std::uint32_t bitCount,
                                            const BptcPartition& partition) {
    std::array<std::int32_t, 16> weights{};
    for (std::size_t texel = 0; texel < weights.size(); ++texel) {
        weights[texel] = bptcWeights[bitCount][bits.readBits(bitCount - (partition.isAnchor(texel) ? 1 : 0))];
    }
    return weights;
}

}  // namespace

void decodeBc7(const std::byte* block, std::byte* texels) {
    const std::size_t modeIndex = std::countr_zero(loadUnaligned<std::uint8_t>(block));
    if (modeIndex == bc7Modes.size()) {
        std::memset(texels, 0, 64);
        return;
    }
    const Bc7Mode& mode = bc7Modes[modeIndex];
    BlockBitReader bits(block);
    bits.readBits(static_cast<std::uint32_t>(modeIndex + 1));
    const std::uint32_t partitionIndex = bits.readBits(mode.partitionBits);
    const BptcPartition partition = mode.subsetCount == 1   ? BptcPartition{}
                                    : mode.subsetCount == 2 ? twoSubsetPartitions[partitionIndex]
                                                            : threeSubsetPartitions[partitionIndex];
    const std::uint32_t rotation = bits.readBits(mode.rotationBits);
    const bool swapIndices = bits.readBits(mode.indexSelectionBits) != 0;
    const Bc7Endpoints endpoints = readBc7Endpoints(bits, mode);
    auto colorWeights = readBc7Weights(bits, mode.indexBits, partition);
    auto alphaWeights = mode.secondaryIndexBits == 0
                            ? colorWeights
                            : readBc7Weights(bits, mode.secondaryIndexBits, partition);
    if (swapIndices) {
        std::swap(colorWeights, alphaWeights);
    }
    for (std::size_t texel = 0; texel < 16; ++texel, texels += 4) {
        const auto& from = endpoints[2 * partition.getSubset(texel)];
        const auto& to = endpoints[2 * partition.getSubset(texel) + 1];
        for (std::size_t channel = 0; channel < 4; ++channel) {
            const std::int32_t weight = channel < 3 ? colorWeights[texel] : alphaWeights[texel];
            texels[channel] =
                static_cast<std::byte>((from[channel] * (64 - weight) + to[channel] * weight + 32) >> 6);
        }
        if (rotation != 0) {
            std::swap(texels[rotation - 1], texels[3]);
        }
    }
}

}  // namespace skylume
