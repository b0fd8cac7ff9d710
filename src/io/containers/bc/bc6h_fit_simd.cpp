// The encoder stores vectors in arrays, which targets with sizeless vector types do not allow.
#define HWY_DISABLED_TARGETS (HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV | HWY_SSSE3)

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "io/containers/bc/bc6h_fit_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include <algorithm>
#include <cstring>

#include "io/containers/bc/bc6h_fit.hpp"
#include "io/containers/bc/bc6h_line_fit-inl.hpp"
#include "io/containers/bc/bptc.hpp"

// BC6H mode and endpoint search, one block per SIMD lane. Each block is first encoded with one subset. If the
// error exceeds a threshold, it is also encoded with two subsets, in the partition of lowest estimated error.
HWY_BEFORE_NAMESPACE();
namespace skylume::HWY_NAMESPACE {
namespace {

/// Weighted mean squared error above which two subsets are tried: about 0.25% of the brightest channel.
constexpr float oneSubsetErrorThreshold = 50;

/// One block per lane, in a color space where Euclidean distance approximates perceived error.
struct BlockBatch {
    /// Point p corresponds to the unquantized endpoint value origin + p / scale.
    Color origin;
    Color scale;
    TexelColors points;
    TexelValues weights;
};

struct BatchEncoding {
    Floats error;
    Floats mode;
    Floats partition;
    std::array<Color, 4> endpoints;
    TexelValues indices;
};

// BC6H interpolates FP16 bit patterns, which are approximately logarithmic (1024 per stop). Unweighted, dark
// channels and texels would get the same relative precision as bright ones, so both are weighted by
// magnitude. The factor 64/31 inverts finishUnquantize.
BlockBatch loadBatch(std::span<const Fp16Block> blocks) {
    HWY_ALIGN std::array<std::array<std::int32_t, 2 * laneCount>, 16> transposed;
    for (std::size_t lane = 0; lane < laneCount; ++lane) {
        const Fp16Block& block = blocks[std::min(lane, blocks.size() - 1)];
        for (std::size_t texel = 0; texel < 16; ++texel) {
            std::memcpy(&transposed[texel][2 * lane], &block[4 * texel], 8);
        }
    }
    BlockBatch batch;
    Color peaks = makeGray(0);
    for (std::size_t texel = 0; texel < 16; ++texel) {
        auto redGreen = hn::Zero(IntTag());
        auto blueAlpha = redGreen;
        hn::LoadInterleaved2(IntTag(), transposed[texel].data(), redGreen, blueAlpha);
        const auto lowMask = hn::Set(IntTag(), 0xFFFF);
        batch.points[texel] = {hn::ConvertTo(Tag(), hn::And(redGreen, lowMask)),
                               hn::ConvertTo(Tag(), hn::ShiftRight<16>(redGreen)),
                               hn::ConvertTo(Tag(), hn::And(blueAlpha, lowMask))};
        peaks = maxColor(peaks, batch.points[texel]);
    }
    const Floats peak = getMaxChannel(peaks);
    batch.scale = {approximateRatioPower(peak - peaks.r, 0.6F, 6),
                   approximateRatioPower(peak - peaks.g, 0.6F, 6),
                   approximateRatioPower(peak - peaks.b, 0.6F, 6)};
    batch.origin = (peaks + makeGray(0.5F)) * broadcast(64.0F / 31);
    for (std::size_t texel = 0; texel < 16; ++texel) {
        Color& point = batch.points[texel];
        const Floats texelPeak = getMaxChannel(point);
        batch.weights[texel] = approximateRatioPower(peak - texelPeak, 1, 7);
        // Clamp to 8 stops below the texel's brightest channel: darker values are invisible but would
        // lengthen the endpoint line.
        point = (maxColor(point, minColor(peaks, makeGray(texelPeak - broadcast(8 * 1024)))) - peaks) *
                batch.scale * broadcast(64.0F / 31);
    }
    return batch;
}

/// Selects the mode with the least endpoint quantization error, and replaces `lines` with its decoded
/// endpoints.
template <std::size_t SubsetCount>
void quantizeEndpoints(const BlockBatch& batch, std::array<EndpointPair, SubsetCount>& lines,
                       BatchEncoding& encoding) {
    constexpr std::size_t endpointCount = 2 * SubsetCount;
    std::array<Color, endpointCount> unquantized;
    std::array<Color, endpointCount> best;
    for (std::size_t endpoint = 0; endpoint < endpointCount; ++endpoint) {
        best[endpoint] = unquantized[endpoint] =
            batch.origin + lines[endpoint / 2][endpoint % 2] / batch.scale;
        encoding.endpoints[endpoint] = makeGray(0);
    }
    Floats minError = broadcast(hwy::HighestValue<float>());
    encoding.mode = broadcast(0);
    for (std::size_t modeIndex = 0; modeIndex < bc6hModes.size(); ++modeIndex) {
        const Bc6hMode& mode = bc6hModes[modeIndex];
        if (mode.subsetCount != SubsetCount) {
            continue;
        }
        const auto step = static_cast<float>(65536 >> mode.endpointBits);
        const Color maxCode = makeGray(65536 / step - 1);
        const auto getDeltaLimit = [&](std::size_t channel) HWY_ATTR {
            return broadcast(static_cast<float>(1 << (mode.deltaBits[channel] - 1)));
        };
        const Color deltaLimit{getDeltaLimit(0), getDeltaLimit(1), getDeltaLimit(2)};
        std::array<Color, endpointCount> stored;
        std::array<Color, endpointCount> reconstructed;
        Floats error = broadcast(0);
        for (std::size_t endpoint = 0; endpoint < endpointCount; ++endpoint) {
            const Color unclamped = floorColor(unquantized[endpoint] * broadcast(1 / step));
            Color code = stored[endpoint] = minColor(maxColor(unclamped, makeGray(0)), maxCode);
            if (endpoint > 0 && mode.hasDeltas()) {
                stored[endpoint] =
                    minColor(maxColor(code - stored[0], makeGray(0) - deltaLimit), deltaLimit - makeGray(1));
                code = stored[0] + stored[endpoint];
            }
            // The minimum and maximum codes decode to the ends of the range, the others to their interval's
            // center.
            const Color halfStepCount =
                minColor(code, makeGray(1)) + maxColor(code - maxCode + makeGray(1), makeGray(0));
            reconstructed[endpoint] = (code + halfStepCount * broadcast(0.5F)) * broadcast(step);
            const Color residual = (reconstructed[endpoint] - unquantized[endpoint]) * batch.scale;
            error = error + dot(residual, residual);
        }
        // Near ties select the later mode, because the last mode represents a constant color exactly.
        const auto isBetter = error < minError + broadcast(2);
        minError = hn::Min(error, minError);
        encoding.mode = hn::IfThenElse(isBetter, broadcast(static_cast<float>(modeIndex)), encoding.mode);
        for (std::size_t endpoint = 0; endpoint < endpointCount; ++endpoint) {
            encoding.endpoints[endpoint] =
                selectColor(isBetter, stored[endpoint], encoding.endpoints[endpoint]);
            best[endpoint] = selectColor(isBetter, reconstructed[endpoint], best[endpoint]);
        }
    }
    for (std::size_t endpoint = 0; endpoint < endpointCount; ++endpoint) {
        lines[endpoint / 2][endpoint % 2] = (best[endpoint] - batch.origin) * batch.scale;
    }
}

/// `inSecondSubset` is 1 for the texels of subset 1 and 0 otherwise; `anchors` is each subset's anchor texel.
template <std::size_t SubsetCount>
BatchEncoding encodeSubsets(const BlockBatch& batch, const TexelValues& inSecondSubset,
                            const std::array<Floats, SubsetCount>& anchors) {
    constexpr float maxIndex = SubsetCount == 1 ? 15 : 7;
    std::array<EndpointPair, SubsetCount> lines;
    for (std::size_t subset = 0; subset < SubsetCount; ++subset) {
        TexelValues weights;
        Color anchor = batch.points[0];
        for (std::size_t texel = 0; texel < 16; ++texel) {
            weights[texel] = batch.weights[texel] *
                             (subset == 0 ? broadcast(1) - inSecondSubset[texel] : inSecondSubset[texel]);
            anchor = selectColor(anchors[subset] == broadcast(static_cast<float>(texel)), batch.points[texel],
                                 anchor);
        }
        // An anchor index has an implicit most significant bit of 0, so the anchor must be nearer endpoint 0.
        const EndpointPair line = fitLine(batch.points, weights, maxIndex);
        const auto swapEndpoints = broadcast(maxIndex / 2) < IndexQuantizer(line, maxIndex).findIndex(anchor);
        lines[subset] = {selectColor(swapEndpoints, line[1], line[0]),
                         selectColor(swapEndpoints, line[0], line[1])};
    }
    BatchEncoding encoding;
    quantizeEndpoints(batch, lines, encoding);

    const IndexQuantizer firstQuantizer(lines.front(), maxIndex);
    const IndexQuantizer secondQuantizer(lines.back(), maxIndex);
    encoding.error = broadcast(0);
    for (std::size_t texel = 0; texel < 16; ++texel) {
        const IndexQuantizer quantizer =
            SubsetCount == 1
                ? firstQuantizer
                : firstQuantizer.blendLanes(broadcast(0) < inSecondSubset[texel], secondQuantizer);
        const Floats texelIndex = broadcast(static_cast<float>(texel));
        const Mask isAnchor = hn::Or(anchors.front() == texelIndex, anchors.back() == texelIndex);
        const Floats index =
            hn::Min(quantizer.findIndex(batch.points[texel]),
                    hn::IfThenElse(isAnchor, broadcast((maxIndex - 1) / 2), broadcast(maxIndex)));
        const Color residual = quantizer.interpolateColor(index) - batch.points[texel];
        encoding.error = hn::MulAdd(batch.weights[texel], dot(residual, residual), encoding.error);
        encoding.indices[texel] = index;
    }
    return encoding;
}

/// For each partition and row, a 4-bit mask of the texels in the second subset.
constexpr auto partitionRowMasks = [] {
    std::array<std::array<std::uint8_t, 4>, bc6hPartitionCount> rows{};
    for (std::size_t partitionIndex = 0; partitionIndex < rows.size(); ++partitionIndex) {
        for (std::size_t texel = 0; texel < 16; ++texel) {
            rows[partitionIndex][texel / 4] |=
                static_cast<std::uint8_t>(twoSubsetPartitions[partitionIndex].getSubset(texel) << texel % 4);
        }
    }
    return rows;
}();

Floats choosePartition(const BlockBatch& batch) {
    // Tabulate the moments of all 16 texel masks of each row, so that a subset's moments are a sum of four.
    std::array<std::array<Moments, 16>, 4> rows;
    for (std::size_t y = 0; y < 4; ++y) {
        rows[y][0] = Moments::fromPoint(makeGray(0), broadcast(0));
        for (std::size_t x = 0; x < 4; ++x) {
            for (std::size_t mask = 0; mask < 1U << x; ++mask) {
                rows[y][mask | 1U << x] =
                    rows[y][mask] + Moments::fromPoint(batch.points[4 * y + x], batch.weights[4 * y + x]);
            }
        }
    }
    const Moments total = rows[0][15] + rows[1][15] + rows[2][15] + rows[3][15];
    const Color axis = total.getScatterMatrix().findPrincipalAxis();
    Floats minError = broadcast(hwy::HighestValue<float>());
    Floats best = broadcast(0);
    for (std::size_t partitionIndex = 0; partitionIndex < bc6hPartitionCount; ++partitionIndex) {
        const auto& rowMasks = partitionRowMasks[partitionIndex];
        const Moments secondSubset =
            rows[0][rowMasks[0]] + rows[1][rowMasks[1]] + rows[2][rowMasks[2]] + rows[3][rowMasks[3]];
        const Floats error = secondSubset.getScatterMatrix().estimateLineError(axis) +
                             (total - secondSubset).getScatterMatrix().estimateLineError(axis);
        best = hn::IfThenElse(error < minError, broadcast(static_cast<float>(partitionIndex)), best);
        minError = hn::Min(error, minError);
    }
    return best;
}

using IntLanes = std::array<std::int32_t, laneCount>;

HWY_INLINE IntLanes storeLanes(Floats values) {
    IntLanes result;
    hn::StoreU(hn::NearestInt(values), IntTag(), result.data());
    return result;
}

BatchEncoding encodeTwoSubsets(const BlockBatch& batch) {
    const Floats partition = choosePartition(batch);
    IntLanes subsets = storeLanes(partition);
    IntLanes anchors{};
    for (std::size_t lane = 0; lane < laneCount; ++lane) {
        const BptcPartition& partitionEntry = twoSubsetPartitions[subsets[lane]];
        subsets[lane] = static_cast<std::int32_t>(partitionEntry.subsetBits);
        anchors[lane] = partitionEntry.secondAnchor;
    }
    TexelValues inSecondSubset;
    auto bits = hn::LoadU(IntTag(), subsets.data());
    for (Floats& texel : inSecondSubset) {
        texel = hn::ConvertTo(Tag(), hn::And(bits, hn::Set(IntTag(), 1)));
        bits = hn::ShiftRight<2>(bits);
    }
    BatchEncoding encoding = encodeSubsets<2>(
        batch, inSecondSubset, {broadcast(0), hn::ConvertTo(Tag(), hn::LoadU(IntTag(), anchors.data()))});
    encoding.partition = partition;
    return encoding;
}

/// Writes `fields` for the lanes where `laneMask` is 1.
template <std::size_t SubsetCount>
void storeFields(const BatchEncoding& encoding, Floats laneMask, std::span<Bc6hFields> fields) {
    std::array<IntLanes, 6 * SubsetCount> endpoints;
    for (std::size_t endpoint = 0; endpoint < 2 * SubsetCount; ++endpoint) {
        endpoints[3 * endpoint] = storeLanes(encoding.endpoints[endpoint].r);
        endpoints[3 * endpoint + 1] = storeLanes(encoding.endpoints[endpoint].g);
        endpoints[3 * endpoint + 2] = storeLanes(encoding.endpoints[endpoint].b);
    }
    constexpr std::size_t indexBits = SubsetCount == 1 ? 4 : 3;
    const Floats base = broadcast(1 << indexBits);
    std::array<IntLanes, 4> rows;
    for (std::size_t row = 0; row < 4; ++row) {
        const Floats* index = &encoding.indices[4 * row];
        rows[row] = storeLanes(index[0] + base * (index[1] + base * (index[2] + base * index[3])));
    }
    const IntLanes isSelected = storeLanes(laneMask);
    const IntLanes modes = storeLanes(encoding.mode);
    const IntLanes partitions = SubsetCount == 2 ? storeLanes(encoding.partition) : IntLanes{};
    for (std::size_t lane = 0; lane < fields.size(); ++lane) {
        if (isSelected[lane] == 0) {
            continue;
        }
        fields[lane] = {static_cast<std::uint32_t>(modes[lane]),
                        static_cast<std::uint32_t>(partitions[lane])};
        for (std::size_t index = 0; index < endpoints.size(); ++index) {
            fields[lane].endpoints[index] = endpoints[index][lane];
        }
        for (std::size_t row = 0; row < 4; ++row) {
            fields[lane].indices |= static_cast<std::uint64_t>(rows[row][lane]) << 4 * indexBits * row;
        }
    }
}

}  // namespace

void fitBlocks(std::span<const Fp16Block> blocks, std::span<Bc6hFields> fields) {
    TexelValues emptySubset;
    emptySubset.fill(broadcast(0));
    for (std::size_t firstBlock = 0; firstBlock < blocks.size(); firstBlock += laneCount) {
        const std::size_t blockCount = std::min(laneCount, blocks.size() - firstBlock);
        const std::span<Bc6hFields> batchFields = fields.subspan(firstBlock, blockCount);
        const BlockBatch batch = loadBatch(blocks.subspan(firstBlock, blockCount));
        const BatchEncoding oneSubset = encodeSubsets<1>(batch, emptySubset, {broadcast(0)});
        storeFields<1>(oneSubset, broadcast(1), batchFields);
        if (const auto exceedsThreshold = broadcast(16 * oneSubsetErrorThreshold) < oneSubset.error;
            !hn::AllFalse(Tag(), exceedsThreshold)) {
            const BatchEncoding twoSubsets = encodeTwoSubsets(batch);
            const Mask isBetter = hn::And(exceedsThreshold, twoSubsets.error < oneSubset.error);
            storeFields<2>(twoSubsets, hn::IfThenElseZero(isBetter, broadcast(1)), batchFields);
        }
    }
}

}  // namespace skylume::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace skylume {

HWY_EXPORT(fitBlocks);

void fitBc6hBlocks(std::span<const Fp16Block> blocks, std::span<Bc6hFields> fields) {
    HWY_DYNAMIC_DISPATCH(fitBlocks)(blocks, fields);
}

}  // namespace skylume
#endif
