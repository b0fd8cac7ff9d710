#include "io/containers/bc/bc6h_block.hpp"

#include <algorithm>
#include <optional>
#include <string_view>

#include "io/containers/bc/block_decoders.hpp"
#include "io/containers/bc/bptc.hpp"

namespace skylume {

namespace {

// The endpoint bit layout of each mode, least significant bit first. A token is a channel, an endpoint (w to
// z), and a bit or bit range in hexadecimal: "gy03" is bits 0 to 3 of the green channel of the third
// endpoint.
constexpr std::array<std::string_view, bc6hModes.size()> bc6hLayoutStrings{
    "gy4 by4 bz4 rw09 gw09 bw09 rx04 gz4 gy03 gx04 bz0 gz03 bx04 bz1 by03 ry04 bz2 rz04 bz3",
    "gy5 gz45 rw06 bz01 by4 gw06 by5 bz2 gy4 bw06 bz3 bz5 bz4 rx05 gy03 gx05 gz03 bx05 by03 ry05 rz05",
    "rw09 gw09 bw09 rx04 rwA gy03 gx03 gwA bz0 gz03 bx03 bwA bz1 by03 ry04 bz2 rz04 bz3",
    "rw09 gw09 bw09 rx03 rwA gz4 gy03 gx04 gwA gz03 bx03 bwA bz1 by03 ry03 bz0 bz2 rz03 gy4 bz3",
    "rw09 gw09 bw09 rx03 rwA by4 gy03 gx03 gwA bz0 gz03 bx04 bwA by03 ry03 bz12 rz03 bz4 bz3",
    "rw08 by4 gw08 gy4 bw08 bz4 rx04 gz4 gy03 gx04 bz0 gz03 bx04 bz1 by03 ry04 bz2 rz04 bz3",
    "rw07 gz4 by4 gw07 bz2 gy4 bw07 bz34 rx05 gy03 gx04 bz0 gz03 bx04 bz1 by03 ry05 rz05",
    "rw07 bz0 by4 gw07 gy5 gy4 bw07 gz5 bz4 rx04 gz4 gy03 gx05 gz03 bx04 bz1 by03 ry04 bz2 rz04 bz3",
    "rw07 bz1 by4 gw07 by5 gy4 bw07 bz5 bz4 rx04 gz4 gy03 gx04 bz0 gz03 bx05 by03 ry04 bz2 rz04 bz3",
    "rw05 gz4 bz01 by4 gw05 gy5 by5 bz2 gy4 bw05 gz5 bz3 bz5 bz4 rx05 gy03 gx05 gz03 bx05 by03 ry05 rz05",
    "rw09 gw09 bw09 rx09 gx09 bx09",
    "rw09 gw09 bw09 rx08 rwA gx08 gwA bx08 bwA",
    "rw09 gw09 bw09 rx07 rwB rwA gx07 gwB gwA bx07 bwB bwA",
    "rw09 gw09 bw09 rx03 rwF rwE rwD rwC rwB rwA gx03 gwF gwE gwD gwC gwB gwA bx03 bwF bwE bwD bwC bwB bwA",
};

struct BitRun {
    std::uint8_t field = 0, firstBit = 0, bitCount = 0;
};

struct Bc6hLayout {
    std::array<BitRun, 24> runs;
    std::size_t runCount = 0;

    [[nodiscard]] constexpr auto begin() const { return runs.begin(); }
    [[nodiscard]] constexpr auto end() const { return runs.begin() + static_cast<std::ptrdiff_t>(runCount); }
};

constexpr Bc6hLayout parseBc6hLayout(std::string_view layoutString) {
    constexpr std::string_view digits = "0123456789ABCDEF";
    Bc6hLayout layout;
    while (!layoutString.empty()) {
        const std::string_view token = layoutString.substr(0, layoutString.find(' '));
        layoutString.remove_prefix(std::min(token.size() + 1, layoutString.size()));
        const std::size_t firstBit = digits.find(token[2]);
        layout.runs.at(layout.runCount++) = {
            static_cast<std::uint8_t>(3 * (token[1] - 'w') + std::string_view("rgb").find(token[0])),
            static_cast<std::uint8_t>(firstBit),
            static_cast<std::uint8_t>(digits.find(token.back()) - firstBit + 1)};
    }
    return layout;
}

constexpr auto bc6hLayouts = [] {
    std::array<Bc6hLayout, bc6hModes.size()> layouts;
    std::ranges::transform(bc6hLayoutStrings, layouts.begin(), parseBc6hLayout);
    return layouts;
}();

BptcPartition getBc6hPartition(const Bc6hFields& fields) {
    return bc6hModes[fields.mode].subsetCount == 2 ? twoSubsetPartitions[fields.partition] : BptcPartition{};
}

/// Masks the bits below the most significant index bit of anchor `texel`. That bit is 0 and is not stored.
std::uint64_t getAnchorLowMask(std::size_t texel, const Bc6hMode& mode) {
    return (std::uint64_t{1} << ((texel + 1) * mode.getIndexBits() - 1)) - 1;
}

std::uint64_t removeBit(std::uint64_t bits, std::uint64_t lowMask) {
    return (bits & lowMask) | (bits >> 1U & ~lowMask);
}

std::uint64_t insertZeroBit(std::uint64_t bits, std::uint64_t lowMask) {
    return (bits & lowMask) | (bits & ~lowMask) << 1U;
}

/// The indices occupy the most significant bits of a block.
std::uint32_t getStoredIndexBits(const Bc6hMode& mode) {
    return 16 * mode.getIndexBits() - mode.subsetCount;
}

/// Returns nullopt for the four reserved modes.
std::optional<Bc6hFields> unpackBc6h(const std::byte* block) {
    BlockBitReader bits(block);
    std::uint32_t code = bits.readBits(2);
    code |= code < 2 ? 0 : bits.readBits(3) << 2U;
    const auto mode = std::ranges::find(bc6hModes, code, &Bc6hMode::code);
    if (mode == bc6hModes.end()) {
        return std::nullopt;
    }
    Bc6hFields fields{.mode = static_cast<std::uint32_t>(mode - bc6hModes.begin())};
    for (const BitRun& run : bc6hLayouts[fields.mode]) {
        fields.endpoints[run.field] |= static_cast<std::int32_t>(bits.readBits(run.bitCount) << run.firstBit);
    }
    fields.indices =
        insertZeroBit(loadUnaligned<std::uint64_t>(block + 8) >> (64 - getStoredIndexBits(*mode)),
                      getAnchorLowMask(0, *mode));
    if (mode->subsetCount == 2) {
        fields.partition = bits.readBits(5);
        fields.indices =
            insertZeroBit(fields.indices, getAnchorLowMask(getBc6hPartition(fields).secondAnchor, *mode));
    }
    return fields;
}

std::int32_t signExtend(std::int32_t value, int bits) {
    return static_cast<std::int32_t>(static_cast<std::uint32_t>(value) << (32 - bits)) >> (32 - bits);
}

/// Expands an endpoint of `bits` bits to the 16-bit range in which interpolation is done.
template <bool Signed>
std::int32_t unquantizeEndpoint(std::int32_t code, int bits) {
    const std::int32_t value = Signed ? signExtend(code, bits) : code;
    if (bits == 16 || value == 0) {
        return value;
    }
    constexpr std::int32_t maxValue = Signed ? 0x7FFF : 0xFFFF;
    const std::int32_t magnitude = std::abs(value);
    const std::int32_t scaled =
        magnitude >= maxValue >> (16 - bits) ? maxValue : (2 * magnitude + 1) << (15 - bits);
    return value < 0 ? -scaled : scaled;
}

/// Scales an interpolated value by 31/64 (31/32 if signed) to get the bits of a finite FP16 value.
template <bool Signed>
std::uint16_t finishUnquantize(std::int32_t value) {
    if constexpr (Signed) {
        return static_cast<std::uint16_t>((value < 0 ? 0x8000 : 0) | std::abs(value) * 31 >> 5);
    }
    return static_cast<std::uint16_t>(value * 31 >> 6);
}

/// Decodes one channel at a time, so that the compiler vectorizes the loops over texels.
template <bool Signed>
void decodeBc6h(const std::byte* block, std::byte* texels) {
    // A reserved mode decodes to black, as all-zero fields do.
    const Bc6hFields fields = unpackBc6h(block).value_or(Bc6hFields{});
    const Bc6hMode& mode = bc6hModes[fields.mode];
    const std::uint32_t bits = mode.getIndexBits();
    const auto& weightTable = bptcWeights[bits];
    std::array<float, 16> weights;
    std::array<float, 16> inSecondSubset;
    std::uint64_t indices = fields.indices;
    std::uint32_t subsetBits = getBc6hPartition(fields).subsetBits;
    for (std::size_t texel = 0; texel < 16; ++texel, indices >>= bits, subsetBits >>= 2U) {
        weights[texel] = weightTable[indices & ((1U << bits) - 1)];
        inSecondSubset[texel] = static_cast<float>(subsetBits & 1U);
    }
    std::array<std::array<std::uint16_t, 16>, 3> planes;
    for (std::size_t channel = 0; channel < 3; ++channel) {
        const auto decodeEndpoint = [&](std::size_t index) {
            std::int32_t code = fields.endpoints[3 * index + channel];
            if (index > 0 && mode.hasDeltas()) {
                code = (fields.endpoints[channel] + signExtend(code, mode.deltaBits[channel])) &
                       ((1 << mode.endpointBits) - 1);
            }
            return static_cast<float>(unquantizeEndpoint<Signed>(code, mode.endpointBits));
        };
        // The products have 23 bits, so float is exact, and SSE2 multiplies floats faster than integers.
        const std::array endpoints{decodeEndpoint(0), decodeEndpoint(1), decodeEndpoint(2),
                                   decodeEndpoint(3)};
        for (std::size_t texel = 0; texel < 16; ++texel) {
            const float from = endpoints[0] + inSecondSubset[texel] * (endpoints[2] - endpoints[0]);
            const float to = endpoints[1] + inSecondSubset[texel] * (endpoints[3] - endpoints[1]);
            planes[channel][texel] = finishUnquantize<Signed>(
                static_cast<std::int32_t>(64 * from + (to - from) * weights[texel] + 32) >> 6);
        }
    }
    std::array<std::array<std::uint16_t, 4>, 16> interleaved;
    for (std::size_t texel = 0; texel < 16; ++texel) {
        interleaved[texel][0] = planes[0][texel];
        interleaved[texel][1] = planes[1][texel];
        interleaved[texel][2] = planes[2][texel];
        interleaved[texel][3] = 0x3C00;
    }
    storeUnaligned(texels, interleaved);
}

}  // namespace

void packBc6h(const Bc6hFields& fields, std::byte* block) {
    // A 128-bit shift register that is filled from the top, so the first field ends in the lowest bits.
    std::array<std::uint64_t, 2> words{};
    const auto writeBits = [&](std::uint64_t value, std::uint32_t bitCount) {
        words[0] = words[0] >> bitCount | words[1] << (64 - bitCount);
        words[1] = words[1] >> bitCount | value << (64 - bitCount);
    };
    const Bc6hMode& mode = bc6hModes[fields.mode];
    writeBits(mode.code, mode.code < 2 ? 2 : 5);
    for (const BitRun& run : bc6hLayouts[fields.mode]) {
        writeBits(static_cast<std::uint32_t>(fields.endpoints[run.field]) >> run.firstBit, run.bitCount);
    }
    std::uint64_t indices = fields.indices;
    if (mode.subsetCount == 2) {
        writeBits(fields.partition, 5);
        indices = removeBit(indices, getAnchorLowMask(getBc6hPartition(fields).secondAnchor, mode));
    }
    writeBits(removeBit(indices, getAnchorLowMask(0, mode)), getStoredIndexBits(mode));
    storeUnaligned(block, words);
}

void decodeBc6hUnsigned(const std::byte* block, std::byte* texels) {
    decodeBc6h<false>(block, texels);
}

void decodeBc6hSigned(const std::byte* block, std::byte* texels) {
    decodeBc6h<true>(block, texels);
}

}  // namespace skylume
