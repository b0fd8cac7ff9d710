#include "core/repair/up_estimation.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numbers>
#include <vector>

namespace skylume {
namespace {

constexpr float codeValue = 1.0F / 255;

/// A block of 2x2 thumbnail pixels.
struct SkySample {
    glm::vec3 direction;
    glm::vec3 color;
    float brightness;
    float blueness;
    float detail;          ///< The log of the local contrast.
    glm::vec3 edgeNormal;  ///< Of the plane through the eye that contains the local edge.
    float edgeWeight;
};

SkySample makeSkySample(const FaceThumbnail& thumbnail, Face face, int x, int y) {
    const glm::vec3 topLeft = thumbnail.getPixel(2 * x, 2 * y);
    const glm::vec3 topRight = thumbnail.getPixel(2 * x + 1, 2 * y);
    const glm::vec3 bottomLeft = thumbnail.getPixel(2 * x, 2 * y + 1);
    const glm::vec3 bottomRight = thumbnail.getPixel(2 * x + 1, 2 * y + 1);
    const auto averageChannels = [](glm::vec3 value) { return (value.x + value.y + value.z) / 3; };
    const glm::vec3 color = (topLeft + topRight + bottomLeft + bottomRight) / 4.0F;
    const glm::vec2 gradient(averageChannels(topRight + bottomRight - topLeft - bottomLeft) / 2,
                             averageChannels(bottomLeft + bottomRight - topLeft - topRight) / 2);
    const float diagonal = averageChannels(topLeft + bottomRight - topRight - bottomLeft) / 2;
    const glm::vec2 position(getTexelCoordinate(x, FaceThumbnail::resolution / 2),
                             getTexelCoordinate(y, FaceThumbnail::resolution / 2));
    const FaceBasis& basis = getFaceBasis(face);
    const glm::vec3 normal =
        gradient.x * basis.right + gradient.y * basis.down - glm::dot(gradient, position) * basis.forward;
    return {.direction = glm::normalize(computeFaceDirection({face, position.x, position.y})),
            .color = color,
            .brightness = averageChannels(color),
            .blueness = (color.z - color.x) / (averageChannels(color) + 0.05F),
            .detail = std::log(glm::length(gradient) + std::abs(diagonal) + codeValue),
            .edgeNormal = normal / (glm::length(normal) + 1e-12F),
            .edgeWeight = std::min(glm::length(gradient), 0.1F)};
}

template <typename Value>
struct RunningMoments {
    Value sum{}, squareSum{};
    float count = 0;

    void addValue(Value value) {
        sum += value;
        squareSum += value * value;
        ++count;
    }
    [[nodiscard]] Value computeMean() const { return sum / std::max(count, 1.0F); }
    [[nodiscard]] Value computeVariance() const {
        return glm::abs(squareSum / std::max(count, 1.0F) - computeMean() * computeMean());
    }
};

/// The cues for one candidate `up`. A sample's height is the sine of its elevation.
struct UpCues {
    std::span<const SkySample> samples;
    glm::vec3 up;

    /// The fraction of the variance of detail that height explains: sky, horizon and ground are layers.
    [[nodiscard]] float measureLayering() const {
        std::array<RunningMoments<float>, 16> layers{};
        RunningMoments<float> all;
        for (const SkySample& sample : samples) {
            layers.at(static_cast<std::size_t>(7.999F * (getHeight(sample) + 1))).addValue(sample.detail);
            all.addValue(sample.detail);
        }
        float explained = 0;
        for (const RunningMoments<float>& layer : layers) {
            const float offset = layer.computeMean() - all.computeMean();
            explained += layer.count * offset * offset / all.count;
        }
        return explained / (all.computeVariance() + 0.01F);
    }

    /// Walls and trunks are vertical, and the horizon is level. 0 for edges of random direction.
    [[nodiscard]] float measureEdgeAlignment() const {
        return averageOverEdges(
            [](float levelness) { return std::abs(2 * levelness - 1) - 2 * std::numbers::inv_pi_v<float>; });
    }

    /// Perspective compresses the ground and the clouds into level streaks. 0 for edges of random direction.
    [[nodiscard]] float measureLevelEdges() const {
        return averageOverEdges([](float levelness) { return levelness > 0.9F ? 0.8F : -0.2F; });
    }

    /// The ground is near, so it shows few materials under one light: its color varies less than the whole.
    [[nodiscard]] float measureGroundUniformity() const {
        return std::log((computeDeviationBelow(1) + 0.01F) / (computeDeviationBelow(-0.3F) + 0.01F));
    }

    /// Rayleigh scattering makes the sky bluer than the ground.
    [[nodiscard]] float measureBluenessAbove() const {
        return computeCorrelation(&SkySample::blueness, 0.03F, [](float height) { return height; });
    }

    /// Perspective makes the ground's texture finest just below the horizon, while the sky above is smooth.
    [[nodiscard]] float measureDetailBelowHorizon() const {
        return computeCorrelation(&SkySample::detail, 0.1F, [](float height) {
            return std::abs(height) < 0.35F ? -std::copysign(1.0F, height) : 0;
        });
    }

    /// The sun, lights and windows are not below the horizon. From -1 to 1.
    [[nodiscard]] float measureHighlightsAbove(float minBrightness) const {
        RunningMoments<float> votes;
        for (const SkySample& sample : samples) {
            if (sample.brightness >= minBrightness) {
                votes.addValue(std::clamp(10 * getHeight(sample) + 0.5F, -1.0F, 1.0F));
            }
        }
        return votes.computeMean();
    }

private:
    [[nodiscard]] float getHeight(const SkySample& sample) const { return glm::dot(sample.direction, up); }

    /// Averages `score(levelness)` away from the poles; levelness is 1 for a level edge, 0 for a vertical
    /// one.
    [[nodiscard]] float averageOverEdges(float (*score)(float)) const {
        float sum = 0;
        float weightSum = 10 * codeValue;
        for (const SkySample& sample : samples) {
            if (const float height = getHeight(sample); std::abs(height) < 0.7F) {
                const float normalHeight = glm::dot(sample.edgeNormal, up);
                sum += sample.edgeWeight * score(normalHeight * normalHeight / (1 - height * height));
                weightSum += sample.edgeWeight;
            }
        }
        return sum / weightSum;
    }

    [[nodiscard]] float computeDeviationBelow(float maxHeight) const {
        RunningMoments<glm::vec3> colors;
        for (const SkySample& sample : samples) {
            if (getHeight(sample) < maxHeight) {
                colors.addValue(sample.color);
            }
        }
        return computeColorDifference(glm::sqrt(colors.computeVariance()), {});
    }

    /// The correlation of `member` with `profile(height)`, an odd function. Variation below `noise` is
    /// damped.
    [[nodiscard]] float computeCorrelation(float SkySample::* member, float noise,
                                           float (*profile)(float)) const {
        RunningMoments<float> values;
        RunningMoments<float> weights;
        float productSum = 0;
        for (const SkySample& sample : samples) {
            const float weight = profile(getHeight(sample));
            values.addValue(sample.*member);
            weights.addValue(weight);
            productSum += weight * sample.*member;
        }
        return productSum / values.count /
               std::sqrt((values.computeVariance() + noise * noise) * weights.computeVariance());
    }
};

float findHighlightBrightness(std::span<const SkySample> samples) {
    std::vector<float> values(samples.size());
    std::ranges::transform(samples, values.begin(), &SkySample::brightness);
    const auto percentile = values.begin() + std::ssize(values) / 100;
    std::ranges::nth_element(values, percentile, std::greater());
    return *percentile;
}

/// Low for outer space, where a planet may lie in any direction: it is mostly black, or has no distinct axis.
float computeCueReliability(std::span<const SkySample> samples, const std::array<float, 3>& axisScores) {
    const auto litCount =
        std::ranges::count_if(samples, [](const SkySample& sample) { return sample.brightness > 0.04F; });
    const float litFraction = static_cast<float>(litCount) / static_cast<float>(samples.size());
    const float axisContrast = std::ranges::max(axisScores) - std::ranges::min(axisScores);
    return glm::smoothstep(0.1F, 0.4F, litFraction) *
           (0.2F + 0.8F * glm::smoothstep(1.0F, 4.5F, axisContrast));
}

}  // namespace

std::array<float, 6> estimateUpLogLikelihoods(std::span<const FaceThumbnail, 6> thumbnails) {
    constexpr int blockCount = FaceThumbnail::resolution / 2;
    std::vector<SkySample> samples;
    samples.reserve(6 * blockCount * blockCount);
    for (const Face face : allFaces) {
        for (int i = 0; i < blockCount * blockCount; ++i) {
            samples.push_back(
                makeSkySample(thumbnails[getFaceIndex(face)], face, i % blockCount, i / blockCount));
        }
    }
    const float highlightBrightness = findHighlightBrightness(samples);
    std::array<float, 3> axisScores{};
    std::array<float, 6> scores{};
    for (std::size_t i = 0; i < scores.size(); ++i) {
        const UpCues cues{samples, getFaceBasis(allFaces.at(i)).forward};
        // The weights are a rounded multinomial logistic regression on the tuning skies of docs/accuracy.md.
        if (i % 2 == 0) {
            axisScores.at(i / 2) =
                6 * cues.measureLayering() + 55 * cues.measureEdgeAlignment() + 12 * cues.measureLevelEdges();
        }
        // Games leave the face that they never show blank.
        const float blankBottom = thumbnails[i ^ 1U].isUniform() ? 1 : 0;
        scores.at(i) = axisScores.at(i / 2) + 2 * cues.measureGroundUniformity() +
                       2 * cues.measureBluenessAbove() + 4 * cues.measureDetailBelowHorizon() +
                       cues.measureHighlightsAbove(highlightBrightness) + 2 * blankBottom;
    }
    const float reliability = computeCueReliability(samples, axisScores);
    const float maxScore = std::ranges::max(scores);
    std::ranges::for_each(scores, [&](float& score) { score = reliability * (score - maxScore); });
    return scores;
}

}  // namespace skylume
