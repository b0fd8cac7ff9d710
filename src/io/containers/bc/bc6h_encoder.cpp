#include "io/containers/bc/bc6h_encoder.hpp"

#include <algorithm>
#include <cmath>
#include <random>
#include <vector>

#include "base/math.hpp"
#include "base/parallel.hpp"
#include "base/text.hpp"
#include "core/image/pixel_format.hpp"
#include "io/containers/bc/bc6h_fit.hpp"
#include "io/containers/bc/block_decoders.hpp"

namespace skylume {

namespace {

/// Maps negative values and NaN to 0, and +infinity to the largest finite FP16 value.
std::uint16_t clampUnsignedHalf(std::uint16_t bits) {
    return bits > 0x7C00 ? std::uint16_t{0} : std::min<std::uint16_t>(bits, 0x7BFF);
}

/// Coordinates outside the image are clamped to its edge.
void gatherBlockRow(const Image& image, std::size_t blockRow, std::byte* scratch,
                    std::span<Fp16Block> blocks) {
    for (std::size_t y = 0; y < 4; ++y) {
        const std::byte* row =
            getRowInFormat(image, std::min<std::size_t>(4 * blockRow + y, image.height() - 1),
                           PixelFormat::rgba16f, scratch);
        for (std::size_t block = 0; block < image.width() / 4; ++block) {
            std::memcpy(&blocks[block][16 * y], row + 32 * block, 32);
        }
        for (std::size_t x = image.width() & ~3U; x < 4 * blocks.size(); ++x) {
            std::memcpy(&blocks[x / 4][16 * y + 4 * (x % 4)],
                        row + 8 * std::min<std::size_t>(x, image.width() - 1), 8);
        }
    }
    for (Fp16Block& block : blocks) {
        std::ranges::transform(block, block.begin(), clampUnsignedHalf);
    }
}

using BlockTexels = std::array<Rgba, 16>;

BlockTexels convertToFloats(const Fp16Block& block) {
    BlockTexels texels;
    decodePixels(PixelFormat::rgba16f, std::as_bytes(std::span(block)).data(), texels);
    return texels;
}

BlockTexels decodeToFloats(const std::byte* block) {
    Fp16Block halves;
    decodeBc6hUnsigned(block, std::as_writable_bytes(std::span(halves)).data());
    return convertToFloats(halves);
}

/// Coordinates outside the image are clamped to its edge.
BlockTexels readBlockTexels(const Image& image, std::size_t blockColumn, std::size_t blockRow) {
    BlockTexels texels;
    for (std::size_t index = 0; index < texels.size(); ++index) {
        const auto x = static_cast<std::uint32_t>(4 * blockColumn + index % 4);
        const auto y = static_cast<std::uint32_t>(4 * blockRow + index / 4);
        texels[index] = image.pixel(std::min(x, image.width() - 1), std::min(y, image.height() - 1));
    }
    return texels;
}

/// Per-channel sums over a block, each of which the compiler keeps in one SIMD register.
struct BlockComparison {
    using ChannelSums = std::array<float, 4>;
    ChannelSums squaredError{}, squaredSource{}, squaredDecoded{}, source{}, decoded{};

    BlockComparison(const BlockTexels& sourceTexels, const BlockTexels& decodedTexels) {
        for (std::size_t texel = 0; texel < sourceTexels.size(); ++texel) {
            const auto expected = std::bit_cast<ChannelSums>(sourceTexels[texel]);
            const auto actual = std::bit_cast<ChannelSums>(decodedTexels[texel]);
            for (std::size_t channel = 0; channel < 4; ++channel) {
                const float difference = actual[channel] - expected[channel];
                squaredError[channel] += difference * difference;
                squaredSource[channel] += expected[channel] * expected[channel];
                squaredDecoded[channel] += actual[channel] * actual[channel];
                source[channel] += expected[channel];
                decoded[channel] += actual[channel];
            }
        }
    }

    static glm::vec3 getRgb(const ChannelSums& sums) { return {sums[0], sums[1], sums[2]}; }
    static float sumRgb(const ChannelSums& sums) { return sums[0] + sums[1] + sums[2]; }

    [[nodiscard]] glm::vec3 getFluxError() const { return getRgb(decoded) - getRgb(source); }
    [[nodiscard]] Bc6hErrorStats getStats() const {
        const float squaredColor = std::max(sumRgb(squaredSource), sumRgb(squaredDecoded));
        return {1, squaredColor > 0 ? sumRgb(squaredError) / squaredColor : 0, sumRgb(source),
                sumRgb(decoded)};
    }
};

/// Estimates the mean of r + g + b from a sparse grid of texels.
float estimateMeanRgbSum(const Image& image) {
    const std::uint32_t stride = std::max(std::max(image.width(), image.height()) / 64, 4U);
    double sum = 0;
    std::size_t count = 0;
    for (std::uint32_t y = 0; y < image.height(); y += stride) {
        for (std::uint32_t x = 0; x < image.width(); x += stride, ++count) {
            const Rgba texel = image.pixel(x, y);
            sum += texel.r + texel.g + texel.b;
        }
    }
    return static_cast<float>(sum / static_cast<double>(count));
}

/// BC6H interpolates logarithmically, so in a block that spans a sun and the sky its levels are about a stop
/// apart, and the best fit can be far from the block's flux. This encodes perturbed copies of `source`, and
/// keeps in `block` the one that best adds `fluxOffset` to its flux.
void refineBlockFlux(const BlockTexels& source, glm::vec3 fluxOffset, std::byte* block) {
    constexpr std::size_t candidateCount = 256;
    constexpr float fluxWeight = 256;
    std::minstd_rand random(1);  // NOLINT(cert-msc51-cpp): the output must be reproducible.
    const auto drawOffset = [&] { return static_cast<float>(random() % 1024) / 512 - 1; };
    std::vector<Fp16Block> candidates(candidateCount);
    for (Fp16Block& candidate : candidates) {
        const glm::vec3 scale =
            1 + 0.06F * drawOffset() + 0.015F * glm::vec3{drawOffset(), drawOffset(), drawOffset()};
        const float jitter = 0.25F * drawOffset();
        BlockTexels texels = source;
        for (Rgba& texel : texels) {
            texel = toRgba(glm::vec3(toGlm(texel)) * scale * (1 + jitter * drawOffset()));
        }
        encodePixels(PixelFormat::rgba16f, texels, std::as_writable_bytes(std::span(candidate)).data());
    }
    std::vector<Bc6hFields> fields(candidateCount);
    fitBc6hBlocks(candidates, fields);

    const auto computeCost = [&](const std::byte* encoded) {
        const BlockComparison comparison(source, decodeToFloats(encoded));
        const glm::vec3 fluxError = comparison.getFluxError() - fluxOffset;
        return fluxWeight * glm::dot(fluxError, fluxError) + BlockComparison::sumRgb(comparison.squaredError);
    };
    float minCost = computeCost(block);
    for (const Bc6hFields& candidate : fields) {
        std::array<std::byte, bc6hBlockBytes> encoded{};
        packBc6h(candidate, encoded.data());
        if (const float cost = computeCost(encoded.data()); cost < minCost) {
            minCost = cost;
            std::ranges::copy(encoded, block);
        }
    }
}

/// Encodes the rows of blocks of one image.
class Bc6hRowEncoder {
public:
    Bc6hRowEncoder(const Image& image, const Image* reference, float meanRgbSum)
        : image_(image),
          reference_(reference),
          minRefinedFlux_(4 * 16 * meanRgbSum),
          minRefinedError_(2e-4F * meanRgbSum * static_cast<float>(image.width()) *
                           static_cast<float>(image.height())),
          scratch_(image.width() * bytesPerPixel(PixelFormat::rgba16f)),
          sources_((image.width() + 3) / 4),
          fields_(sources_.size()) {}

    Bc6hErrorStats encodeRow(std::size_t row, std::byte* block) {
        gatherBlockRow(image_, row, scratch_.data(), sources_);
        fitBc6hBlocks(sources_, fields_);
        Bc6hErrorStats error;
        glm::vec3 fluxOffset(0);
        for (std::size_t column = 0; column < sources_.size(); ++column, block += bc6hBlockBytes) {
            packBc6h(fields_[column], block);
            const BlockTexels source = convertToFloats(sources_[column]);
            BlockComparison comparison(source, decodeToFloats(block));
            if (BlockComparison::sumRgb(comparison.source) > minRefinedFlux_ &&
                glm::length(comparison.getFluxError()) > minRefinedError_) [[unlikely]] {
                refineBlockFlux(source, fluxOffset, block);
                comparison = BlockComparison(source, decodeToFloats(block));
                fluxOffset -= comparison.getFluxError();
            } else {
                fluxOffset = glm::vec3(0);
            }
            if (reference_ != nullptr) {
                comparison =
                    BlockComparison(readBlockTexels(*reference_, column, row), decodeToFloats(block));
            }
            error += comparison.getStats();
        }
        return error;
    }

private:
    const Image& image_;
    const Image* reference_;
    /// A block is refined if it is a highlight, and its flux error matters for the whole image.
    float minRefinedFlux_, minRefinedError_;
    Buffer scratch_;
    std::vector<Fp16Block> sources_;
    std::vector<Bc6hFields> fields_;
};

}  // namespace

Bc6hErrorStats& Bc6hErrorStats::operator+=(const Bc6hErrorStats& other) {
    blockCount += other.blockCount;
    relativeSquaredErrorSum += other.relativeSquaredErrorSum;
    sourceSum += other.sourceSum;
    decodedSum += other.decodedSum;
    return *this;
}

double Bc6hErrorStats::getRelativeRms() const {
    return blockCount > 0 ? std::sqrt(relativeSquaredErrorSum / static_cast<double>(blockCount)) : 0;
}

double Bc6hErrorStats::getMeanChange() const {
    return sourceSum > 0 ? decodedSum / sourceSum - 1 : 0;
}

std::string Bc6hErrorStats::formatSummary() const {
    return formatText("BC6H error is {:.2f}% RMS of local brightness; the mean changes by {:+.2f}%",
                      100 * getRelativeRms(), 100 * getMeanChange());
}

Bc6hErrorStats encodeBc6h(const Image& image, const ByteSink& sink, const Image* reference) {
    const std::size_t blocksPerRow = (image.width() + 3) / 4;
    const std::size_t blockRowCount = (image.height() + 3) / 4;
    // One accumulator per block row, so that the total does not depend on thread scheduling.
    std::vector<Bc6hErrorStats> rowErrors(blockRowCount);
    const float meanRgbSum = estimateMeanRgbSum(image);
    const auto encodeRows = [&](std::size_t begin, std::size_t end) {
        Bc6hRowEncoder encoder(image, reference, meanRgbSum);
        const std::size_t rowBytes = blocksPerRow * bc6hBlockBytes;
        Buffer band((end - begin) * rowBytes);
        for (std::size_t row = begin; row < end; ++row) {
            rowErrors[row] = encoder.encodeRow(row, band.data() + (row - begin) * rowBytes);
        }
        return band;
    };
    parallelInOrder(blockRowCount, getRowsPerTask(32 * blocksPerRow), encodeRows, sink);
    Bc6hErrorStats total;
    for (const Bc6hErrorStats& error : rowErrors) {
        total += error;
    }
    return total;
}

}  // namespace skylume
