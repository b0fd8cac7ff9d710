#include "core/cubemap/seams.hpp"

#include <algorithm>
#include <numeric>

namespace skylume {
namespace {

constexpr int sideCount = 24;
constexpr int borderLength = FaceBorder::sampleCount;
constexpr float quantizationStep = 1.0F / 255;

/// A border side after `PerceptualEncoder`.
struct EncodedSide : FaceBorder::Side {
    FaceBorder::Strip extrapolated;  ///< `inner` and `outer`, extrapolated linearly to the edge.
    float innerDifference = 0;
    glm::vec3 mean{}, contrast{};  ///< Mean and mean absolute deviation of `outermost`.
};

EncodedSide encodeSide(const FaceBorder::Side& side, const PerceptualEncoder& encoder) {
    EncodedSide result;
    for (int i = 0; i < borderLength; ++i) {
        const glm::vec3 inner = result.inner[i] = encoder(side.inner[i]);
        result.outermost[i] = encoder(side.outermost[i]);
        result.outer[i] = encoder(side.outer[i]);
        result.extrapolated[i] = 1.5F * result.outer[i] - 0.5F * inner;
        result.innerDifference += computeColorDifference(result.outer[i], inner) / borderLength;
        result.mean += result.outermost[i] / float{borderLength};
    }
    for (const glm::vec3 color : result.outermost) {
        result.contrast += glm::abs(color - result.mean) / float{borderLength};
    }
    return result;
}

std::array<float, borderLength> computeStripDifferences(const FaceBorder::Strip& a,
                                                        const FaceBorder::Strip& b, bool reversed) {
    std::array<float, borderLength> differences;
    for (int i = 0; i < borderLength; ++i) {
        differences[i] = computeColorDifference(a[i], b[reversed ? borderLength - 1 - i : i]);
    }
    return differences;
}

float computeMeanDifference(const FaceBorder::Strip& a, const FaceBorder::Strip& b, bool reversed) {
    const std::array differences = computeStripDifferences(a, b, reversed);
    return std::reduce(differences.begin(), differences.end()) / borderLength;
}

/// The mean difference after matching mean and contrast, which cancels a difference in exposure.
float computeNormalizedDifference(const EncodedSide& a, const EncodedSide& b, bool reversed) {
    const glm::vec3 gain = glm::clamp(
        glm::sqrt((a.contrast + quantizationStep) / (b.contrast + quantizationStep)), 0.75F, 1 / 0.75F);
    FaceBorder::Strip first;
    FaceBorder::Strip second;
    std::ranges::transform(a.outermost, first.begin(),
                           [&](glm::vec3 color) { return (color - a.mean) / gain; });
    std::ranges::transform(b.outermost, second.begin(),
                           [&](glm::vec3 color) { return (color - b.mean) * gain; });
    return computeMeanDifference(first, second, reversed);
}

/// The mean difference after a three-sample minimum filter.
float computeSustainedDifference(const FaceBorder::Strip& a, const FaceBorder::Strip& b, bool reversed) {
    const std::array differences = computeStripDifferences(a, b, reversed);
    float sum = 0;
    for (int i = 2; i < borderLength; ++i) {
        sum += std::min({differences[i - 2], differences[i - 1], differences[i]});
    }
    return sum / (borderLength - 2);
}

float selectOrderStatistic(std::span<float> values, int rank) {
    std::ranges::nth_element(values, values.begin() + rank);
    return values[rank];
}

SeamMetrics measureSeam(const EncodedSide& a, const EncodedSide& b, bool reversed) {
    const float baseline = 0.5F * (a.innerDifference + b.innerDifference);
    // The edge row is the most discriminative, unless editing or lossy compression has damaged it.
    const float fine = computeMeanDifference(a.outermost, b.outermost, reversed);
    const float coarse = computeMeanDifference(a.extrapolated, b.extrapolated, reversed);
    const float normalized = computeNormalizedDifference(a, b, reversed);
    // An image is always continuous with its own reflection, so penalize matches between faces that repeat
    // one texture.
    const bool isDuplicate = computeMeanDifference(a.inner, b.inner, reversed) < 0.3F * baseline;
    const auto computeLogRatio = [&](float difference) {
        return std::log((difference + (isDuplicate ? baseline : 0) + quantizationStep / 2) /
                        (baseline + quantizationStep / 2));
    };
    const float divisor = baseline + quantizationStep;
    std::array differences = computeStripDifferences(a.outermost, b.outermost, reversed);
    return {.ratio = computeMeanDifference(a.outer, b.outer, reversed) / divisor,
            .cost = 0.5F * computeLogRatio(fine) + 0.3F * computeLogRatio(coarse) +
                    0.2F * computeLogRatio(normalized),
            .sustainedRatio = computeSustainedDifference(a.outer, b.outer, reversed) / divisor,
            .discontinuity = std::min(fine, coarse) / divisor,
            .normalizedDiscontinuity = normalized / divisor,
            .medianDifference = selectOrderStatistic(differences, borderLength / 2) / quantizationStep,
            .lowerOctileDifference = selectOrderStatistic(differences, borderLength / 8) / quantizationStep};
}

std::size_t getSeamIndex(int firstSide, int secondSide, int reversed) {
    return 2 * (firstSide * sideCount + secondSide) + reversed;
}

int getSourceSideIndex(int side, Placement placement) {
    const int unrotated = (side + 4 - placement.orientation.quarterTurns) % 4;
    return 4 * static_cast<int>(placement.source) +
           (placement.orientation.mirrored ? (4 - unrotated) % 4 : unrotated);
}

}  // namespace

const std::array<CubeEdge, 12>& getCubeEdges() {
    static const std::array<CubeEdge, 12> edges = [] {
        std::array<CubeEdge, 12> all{};
        const auto getSideMidpoint = [](FaceSide faceSide) {
            const glm::vec2 normal = Orientation{faceSide.side}({0, -1});
            return computeFaceDirection({faceSide.face, normal.x, normal.y});
        };
        auto next = all.begin();
        for (int a = 0; a < sideCount; ++a) {
            for (int b = a + 1; b < sideCount; ++b) {
                const CubeEdge edge{{allFaces.at(a / 4), a % 4}, {allFaces.at(b / 4), b % 4}};
                if (getSideMidpoint(edge.first) == getSideMidpoint(edge.second)) {
                    *next++ = edge;
                }
            }
        }
        return all;
    }();
    return edges;
}

SeamTable::SeamTable(std::span<const FaceBorder, 6> borders) : seams_(2 * sideCount * sideCount) {
    const PerceptualEncoder encoder(borders);
    std::vector<std::pair<int, EncodedSide>> present;
    for (int side = 0; side < sideCount; ++side) {
        if (const FaceBorder& border = borders[side / 4]; !border.sides.empty()) {
            present.emplace_back(side, encodeSide(border.sides[side % 4], encoder));
        }
    }
    const auto forEachPair = [&](auto action) {
        for (const auto& a : present) {
            for (const auto& b : present) {
                for (int reversed = 0; reversed < 2 && a.first / 4 != b.first / 4; ++reversed) {
                    action(a, b, reversed, seams_[getSeamIndex(a.first, b.first, reversed)]);
                }
            }
        }
    };
    std::array<float, sideCount> meanCosts{};
    forEachPair([&](const auto& a, const auto& b, int reversed, SeamMetrics& seam) {
        seam = a.first < b.first ? measureSeam(a.second, b.second, reversed == 1)
                                 : seams_[getSeamIndex(b.first, a.first, reversed)];
        meanCosts.at(a.first) += seam.cost / static_cast<float>(2 * (present.size() - 4));
    });
    forEachPair([&](const auto& a, const auto& b, int /*reversed*/, SeamMetrics& seam) {
        seam.cost -= 0.5F * (meanCosts.at(a.first) + meanCosts.at(b.first));
    });
}

const SeamMetrics& SeamTable::getSeam(const CubeEdge& edge, Placement first, Placement second) const {
    // Two clockwise sides traverse their shared edge in opposite directions.
    const int reversed = first.orientation.mirrored == second.orientation.mirrored ? 1 : 0;
    return seams_[getSeamIndex(getSourceSideIndex(edge.first.side, first),
                               getSourceSideIndex(edge.second.side, second), reversed)];
}

float SeamTable::computeCost(const Arrangement& arrangement) const {
    return std::ranges::fold_left(getCubeEdges(), 0.0F, [&](float sum, const CubeEdge& edge) {
        return sum + getSeam(edge, arrangement).cost;
    });
}

bool SeamTable::removesVisibleSeam(const Arrangement& before, const Arrangement& after) const {
    // Compare the edges by rank: the worst with the worst, and so on.
    const auto reducesMetric = [&](float SeamMetrics::* metric, float visibilityThreshold, float factor) {
        const auto getSortedValues = [&](const Arrangement& arrangement) {
            std::array<float, 12> values{};
            std::ranges::transform(getCubeEdges(), values.begin(),
                                   [&](const CubeEdge& edge) { return getSeam(edge, arrangement).*metric; });
            std::ranges::sort(values);
            return values;
        };
        const auto isNotReduced = [&](float oldValue, float newValue) {
            return oldValue < visibilityThreshold || oldValue < factor * newValue;
        };
        return !std::ranges::equal(getSortedValues(before), getSortedValues(after), isNotReduced);
    };
    return reducesMetric(&SeamMetrics::sustainedRatio, 1.1F, 1.2F) ||
           reducesMetric(&SeamMetrics::medianDifference, 1.5F, 1.5F);
}

std::size_t selectBestArrangement(std::span<const Arrangement> candidates, const SeamTable& seams,
                                  float minGain) {
    std::size_t best = 0;
    for (std::size_t i = 1; i < candidates.size(); ++i) {
        if (seams.computeCost(candidates[i]) < seams.computeCost(candidates[best]) - minGain &&
            seams.removesVisibleSeam(candidates[0], candidates[i])) {
            best = i;
        }
    }
    return best;
}

bool isBottomFaceContinuous(std::span<const Image, 6> images) {
    constexpr float maxRatio = 2;
    const SeamTable seams(extractFaceBorders(images));
    return std::ranges::all_of(allOrientations, [&](Orientation bottom) {
        return std::ranges::any_of(allFaces, [&](Face other) {
            return other != Face::ny && std::ranges::any_of(allOrientations, [&](Orientation orientation) {
                       return seams.getSeam(getCubeEdges()[0], {Face::ny, bottom}, {other, orientation})
                                  .ratio < maxRatio;
                   });
        });
    });
}

}  // namespace skylume
