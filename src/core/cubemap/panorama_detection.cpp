#include "core/cubemap/panorama_detection.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <glm/exponential.hpp>
#include <numeric>
#include <vector>

#include "base/math.hpp"

namespace skylume {
namespace {

constexpr std::size_t longitudeBinCount = 64;
/// One row, box-filtered to bins of longitude.
using RowProfile = std::vector<glm::vec3>;
using RowProfiles = std::vector<RowProfile>;

/// In log units: the variation that quantization and compression leave in a uniform row.
constexpr float profileNoise = 0.01F;

float computeMeanMagnitude(glm::vec3 value) {
    return (std::abs(value.x) + std::abs(value.y) + std::abs(value.z)) / 3;
}

glm::vec3 computeProfileMean(const RowProfile& profile) {
    return std::accumulate(profile.begin(), profile.end(), glm::vec3(0)) / static_cast<float>(profile.size());
}

RowProfile computeRowProfile(std::span<const Rgba> row, std::size_t binCount) {
    RowProfile profile(binCount, glm::vec3(0));
    for (std::size_t bin = 0; bin < binCount; ++bin) {
        const std::size_t begin = bin * row.size() / binCount;
        const std::size_t count = std::max((bin + 1) * row.size() / binCount, begin + 1) - begin;
        for (const Rgba& pixel : row.subspan(begin, count)) {
            profile[bin] += glm::vec3(toGlm(pixel));
        }
        // A streamed image has not had its invalid values replaced.
        for (int channel = 0; channel < 3; ++channel) {
            float& value = profile[bin][channel];
            value = value > 0 && value < 1e30F ? value / static_cast<float>(count) : 0;
        }
    }
    return profile;
}

/// The profiles of `rows` in log units, so that differences are independent of exposure. An offset of a tenth
/// of their upper quartile keeps noise in the shadows small.
RowProfiles readLogProfiles(const RowSource& image, std::span<const std::uint32_t> rows,
                            std::size_t binCount = longitudeBinCount) {
    RowProfiles profiles;
    std::vector<float> magnitudes;
    std::vector<Rgba> row(image.extent.width);
    for (const std::uint32_t y : rows) {
        image.readRow(y, row);
        std::ranges::transform(profiles.emplace_back(computeRowProfile(row, binCount)),
                               std::back_inserter(magnitudes), computeMeanMagnitude);
    }
    const auto upperQuartile = magnitudes.begin() + 3 * std::ssize(magnitudes) / 4;
    std::ranges::nth_element(magnitudes, upperQuartile);
    const float offset = 0.1F * *upperQuartile + 1e-12F;
    for (RowProfile& profile : profiles) {
        std::ranges::transform(profile, profile.begin(),
                               [offset](glm::vec3 color) { return glm::log(color + offset); });
    }
    return profiles;
}

/// `count` rows that are evenly spaced over `height` rows from `top`.
std::vector<std::uint32_t> listSampleRows(std::uint32_t top, std::uint32_t height, std::uint32_t count) {
    std::vector<std::uint32_t> rows;
    rows.reserve(count);
    for (std::uint32_t index = 0; index < count; ++index) {
        rows.push_back(top + (2 * index + 1) * height / (2 * count));
    }
    return rows;
}

/// The variation along a row.
struct RowVariation {
    float deviation = 0;  ///< The mean absolute deviation.
    float roughness = 0;  ///< The mean absolute difference of adjacent bins.
};

RowVariation measureRowVariation(const RowProfile& profile) {
    const glm::vec3 mean = computeProfileMean(profile);
    RowVariation sum;
    for (std::size_t bin = 0; bin < profile.size(); ++bin) {
        sum.deviation += computeMeanMagnitude(profile[bin] - mean);
        sum.roughness += computeMeanMagnitude(profile[bin] - profile[(bin + 1) % profile.size()]);
    }
    const auto binCount = static_cast<float>(profile.size());
    return {sum.deviation / binCount, sum.roughness / binCount};
}

/// A row at a pole is one point of the sphere. It is either nearly uniform, or its detail is stretched
/// horizontally.
struct PoleEvidence {
    RowVariation edge, interior;
    float anisotropy = 0;      ///< The edge row's horizontal differences divided by its vertical differences.
    float verticalChange = 0;  ///< Between the means of the edge row and the innermost row.

    /// `tolerance` scales the thresholds.
    [[nodiscard]] bool isPole(float tolerance) const {
        const bool isUniform = edge.deviation < 0.15F * tolerance * interior.deviation + profileNoise &&
                               edge.roughness < 0.25F * tolerance * interior.roughness + profileNoise;
        const bool isStretched =
            anisotropy < 0.5F * tolerance && edge.roughness < 0.7F * tolerance * interior.roughness;
        return isUniform || isStretched;
    }
    [[nodiscard]] bool isClearPole() const {
        return isPole(0.8F) && (anisotropy < 0.5F || edge.deviation < 2 * profileNoise);
    }
    [[nodiscard]] bool isPossiblePole() const { return isPole(1.15F); }
};

/// Compares `edgeRow` with its neighbor, and with three rows in the first quarter of the way to
/// `oppositeRow`.
PoleEvidence measurePole(const RowSource& image, std::uint32_t edgeRow, std::uint32_t oppositeRow) {
    const std::uint32_t binCount = std::min(image.extent.width, 256U);
    const std::uint32_t neighborOffset = std::max(image.extent.width / 512, 1U);
    const std::uint32_t distance = std::max(edgeRow, oppositeRow) - std::min(edgeRow, oppositeRow);
    const std::uint32_t step = std::max(distance / 12, 1U);
    std::array rows{0U, neighborOffset, step, 2 * step, 3 * step};
    for (std::uint32_t& row : rows) {
        row = edgeRow < oppositeRow ? edgeRow + std::min(row, distance) : edgeRow - std::min(row, distance);
    }
    const RowProfiles profiles = readLogProfiles(image, rows, binCount);
    RowProfile verticalDifference(binCount);
    std::ranges::transform(profiles[0], profiles[1], verticalDifference.begin(), std::minus());
    // The thresholds are for a vertical distance of half a bin.
    const float halfBinCount =
        2 * static_cast<float>(neighborOffset * binCount) / static_cast<float>(image.extent.width);
    PoleEvidence evidence{.edge = measureRowVariation(profiles[0])};
    evidence.anisotropy = halfBinCount * evidence.edge.roughness /
                          (measureRowVariation(verticalDifference).deviation + 0.1F * profileNoise);
    evidence.verticalChange =
        computeMeanMagnitude(computeProfileMean(profiles[0]) - computeProfileMean(profiles.back()));
    for (const RowProfile& profile : std::span(profiles).subspan(2)) {
        const RowVariation variation = measureRowVariation(profile);
        evidence.interior = {std::max(evidence.interior.deviation, variation.deviation),
                             std::max(evidence.interior.roughness, variation.roughness)};
    }
    return evidence;
}

/// The concordance correlation of the variation along the rows, with `second` rotated by `binShift`: 1 if
/// they are equal, and 0 if they are unrelated or uniform.
float correlateProfiles(std::span<const RowProfile> first, std::span<const RowProfile> second,
                        std::size_t binShift = 0) {
    float product = 0;
    float energy = 0;
    for (std::size_t row = 0; row < first.size(); ++row) {
        const glm::vec3 firstMean = computeProfileMean(first[row]);
        const glm::vec3 secondMean = computeProfileMean(second[row]);
        for (std::size_t bin = 0; bin < longitudeBinCount; ++bin) {
            const glm::vec3 a = first[row][bin] - firstMean;
            const glm::vec3 b = second[row][(bin + binShift) % longitudeBinCount] - secondMean;
            product += 2 * glm::dot(a, b);
            energy += glm::dot(a, a) + glm::dot(b, b) + profileNoise * profileNoise;
        }
    }
    return product / energy;
}

float correlateHalfRevolution(const RowProfiles& profiles) {
    return correlateProfiles(profiles, profiles, longitudeBinCount / 2);
}

/// The variance of the difference, which disregards a difference in exposure or white balance.
float computeProfileMismatch(std::span<const RowProfile> first, std::span<const RowProfile> second) {
    glm::vec3 sum(0);
    float squareSum = 0;
    for (std::size_t row = 0; row < first.size(); ++row) {
        for (std::size_t bin = 0; bin < longitudeBinCount; ++bin) {
            const glm::vec3 difference = first[row][bin] - second[row][bin];
            sum += difference;
            squareSum += glm::dot(difference, difference);
        }
    }
    const auto count = static_cast<float>(first.size() * longitudeBinCount);
    return (squareSum - glm::dot(sum, sum) / count) / count;
}

/// Whether the left and right borders differ far more than adjacent bins do.
bool hasMeridianSeam(const RowProfiles& profiles) {
    float across = 0;
    float inside = 0;
    for (const RowProfile& profile : profiles) {
        across += computeMeanMagnitude(profile.front() - profile.back());
        inside += 0.5F * (computeMeanMagnitude(profile[0] - profile[1]) +
                          computeMeanMagnitude(profile.back() - profile[profile.size() - 2]));
    }
    return across > 2.5F * inside + 3 * profileNoise * static_cast<float>(profiles.size());
}

}  // namespace

RowSource makeRowSource(const Image& image) {
    return {image.extent(), [&image](std::uint32_t y, std::span<Rgba> row) { image.read(0, y, row); }};
}

bool isOverUnderStereo(const RowSource& image) {
    const std::uint32_t eyeHeight = image.extent.height / 2;
    const std::uint32_t secondTop = image.extent.height - eyeHeight;
    const auto readEyes = [&](std::uint32_t rowCount) {
        return std::pair(readLogProfiles(image, listSampleRows(0, eyeHeight, rowCount)),
                         readLogProfiles(image, listSampleRows(secondTop, eyeHeight, rowCount)));
    };
    if (eyeHeight < 8) {
        return false;
    }
    if (const auto [first, second] = readEyes(3); correlateProfiles(first, second) < 0.4F) {
        return false;
    }
    auto [first, second] = readEyes(16);
    const float mismatch = computeProfileMismatch(first, second);
    // A checkerboard or a grid of lines has equal halves too, but it also repeats along its rows.
    if (correlateProfiles(first, second) < 0.6F || std::abs(correlateHalfRevolution(first)) > 0.85F) {
        return false;
    }
    // A sky that is reflected in its ground, or whose columns are uniform, matches as well upside down.
    std::ranges::reverse(second);
    if (mismatch >= 0.35F * computeProfileMismatch(first, second)) {
        return false;
    }
    // The eyes meet at their poles.
    return measurePole(image, secondTop, image.extent.height - 1).isPossiblePole() ||
           measurePole(image, eyeHeight - 1, 0).isPossiblePole();
}

PanoramaCoverage detectCoverage(const RowSource& image) {
    using enum PanoramaCoverage;
    const auto [width, height] = image.extent;
    const double aspect = static_cast<double>(width) / height;
    const PoleEvidence top = measurePole(image, 0, height - 1);
    const PoleEvidence bottom = measurePole(image, height - 1, 0);
    const std::vector<std::uint32_t> rows = listSampleRows(0, height, 16);
    const RowProfiles profiles = readLogProfiles(image, rows);
    // An object's edge near the meridian is a seam at one scale only.
    const bool hasSeam = hasMeridianSeam(profiles) &&
                         hasMeridianSeam(readLogProfiles(image, rows, std::clamp(width, 2U, 256U)));
    if (aspect <= 2.2) {
        // 16:9 is the aspect ratio of 360-degree video frames, but also of photographs.
        const bool isPhotograph =
            aspect < 1.9 && hasSeam && !(top.isPossiblePole() && bottom.isPossiblePole());
        return isPhotograph ? unknown : sphere;
    }
    if (hasSeam || !top.isPossiblePole()) {
        return unknown;
    }
    if (std::abs(aspect / 4 - 1) > 0.02) {
        return bottom.isPossiblePole() ? sphere : unknown;
    }
    const bool isSideBySideStereo = correlateHalfRevolution(profiles) > 0.85F;
    if (isSideBySideStereo) {
        return unknown;
    }
    if (!bottom.isPossiblePole()) {
        return upperHemisphere;
    }
    // A dome's horizon can be nearly uniform, and that of a plain vertical gradient is exactly so.
    const bool isGradient =
        bottom.interior.deviation < 2 * profileNoise && bottom.verticalChange > 2 * profileNoise;
    return bottom.isClearPole() && !isGradient ? sphere : unknown;
}

}  // namespace skylume
