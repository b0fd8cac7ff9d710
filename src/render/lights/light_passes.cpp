#include "render/lights/light_passes.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <numbers>
#include <utility>

#include "base/parallel.hpp"

namespace skylume {
namespace {

/// Fewer lights are summed in their own order, so that the image is the same in every run.
constexpr std::size_t minLightCountForGrid = 8;
constexpr std::size_t lightsPerPlanningChunk = 2048;
/// Mesa's software drivers silently exit a shader's loops after 65535 iterations in total.
constexpr std::uint32_t softwareLoopIterationLimit = 64000;
/// Evaluations of a light in one submission: 0.07 s on an H100, which leaves a factor of 30 for a slow GPU.
constexpr double maxEvaluationsPerSubmission = 1 << 30;

/// A ray visits about two BVH elements for each object, or in a large tree a few on each level.
std::uint32_t estimateInstanceStepCount(std::size_t objectCount) {
    return static_cast<std::uint32_t>(
        std::min<std::size_t>(2 * objectCount, 8 * std::bit_width(objectCount)));
}

/// Estimates the work for a light.
class LightCostModel {
public:
    LightCostModel(const RenderView& view, const OccluderSummary& occluders, bool cullLights)
        : view_(view),
          occluders_(occluders),
          cullLights_(cullLights),
          shapeStepCount_(occluders.canOcclude() ? estimateInstanceStepCount(occluders.objectCount) : 0),
          meshStepCount_(32 * static_cast<std::uint32_t>(std::bit_width(occluders.triangleCount))),
          solidAngleToCoverage_(std::numbers::pi_v<float> / (4 * view.tanHalfFov.x * view.tanHalfFov.y)) {}

    /// The distance within which pixels visit `light`.
    [[nodiscard]] float getVisitRange(const Light& light) const {
        return cullLights_ ? getEffectiveRange(light) : runtime::lights::unboundedRange;
    }

    /// A software driver runs the loops of a shadow ray once even for a light that does not reach the pixel.
    [[nodiscard]] std::uint32_t getIterationsPerVisit() const { return shapeStepCount_ > 0 ? 3 : 1; }

    /// The BVH elements that a costly shadow ray visits.
    [[nodiscard]] std::uint32_t estimateStepCount(const Light& light) const {
        if (!light.shadows || meshStepCount_ == 0) {
            return light.shadows ? shapeStepCount_ : 0;
        }
        const glm::vec3 position = toGlm(light.position) - occluders_.origin;
        const AxisAlignedBox& models = occluders_.modelBounds;
        const float modelDistance = glm::distance(position, glm::clamp(position, models.lower, models.upper));
        return shapeStepCount_ + (modelDistance < getEffectiveRange(light) ? meshStepCount_ : 0);
    }

    /// The mean work per pixel, in evaluations of a light, from the size of its sphere on the screen.
    [[nodiscard]] float estimateMeanCost(const Light& light) const {
        const glm::vec3 offset = toGlm(light.position) - view_.position;
        const float range = getVisitRange(light);
        const float coverage = solidAngleToCoverage_ * (range * range / (glm::dot(offset, offset) + 1e-12F));
        const float coneAngle = light.spot && cullLights_ ? std::min(light.spot->outerAngle / 30, 1.0F) : 1;
        // Cells make a light visit about 4 times the pixels that it reaches. A mean ray takes a quarter of
        // the steps.
        return coneAngle * coneAngle *
               (std::min(4 * coverage, 1.0F) +
                std::min(coverage, 1.0F) * static_cast<float>(estimateStepCount(light)) / 4);
    }

private:
    const RenderView& view_;
    const OccluderSummary& occluders_;
    bool cullLights_;
    std::uint32_t shapeStepCount_;
    std::uint32_t meshStepCount_;
    float solidAngleToCoverage_;
};

/// Bounds the loop iterations of the costliest pixel. Lights are counted in hashed cells that are wider than
/// they are, for each octave of ranges. So the lights that reach a pixel lie in 8 cells, and those that it
/// visits in 27.
class IterationCounter {
public:
    /// Returns the bound with a light added.
    std::uint64_t addLight(glm::vec3 position, float range, std::uint32_t visitCount,
                           std::uint32_t stepCount) {
        const std::uint32_t octave = std::bit_cast<std::uint32_t>(range) >> 23U;
        const auto cellsPerMeter = std::bit_cast<float>((252 - octave) << 23U);
        const glm::uvec3 cell(
            glm::ivec3(glm::clamp(glm::floor(position * cellsPerMeter), -0x1p30F, 0x1p30F)));
        std::uint32_t& cellCount =
            cellCounts_[(cell.x + cell.y * 0xC13FU + cell.z * 0x91E1U + octave * 0x9E37U) %
                        cellCounts_.size()];
        cellCount += 4 * visitCount + stepCount;
        if (cellCount > maxCellCounts_[octave]) {
            maxCellCountSum_ += cellCount - std::exchange(maxCellCounts_[octave], cellCount);
        }
        totalCount_ += visitCount + stepCount;
        return std::min(totalCount_, 8 * maxCellCountSum_);
    }

private:
    std::vector<std::uint32_t> cellCounts_ = std::vector<std::uint32_t>(1U << 16U);
    std::array<std::uint32_t, 256> maxCellCounts_{};
    std::uint64_t maxCellCountSum_ = 0;
    std::uint64_t totalCount_ = 0;
};

/// The number of leading `lights` that fit one pass; at least 1.
std::size_t countLightsOfPass(std::span<const Light> lights, const LightCostModel& costModel,
                              const RenderView& view, bool isSoftwareDevice) {
    lights = lights.first(std::min<std::size_t>(lights.size(), SKYLUME_MAX_LIGHT_COUNT));
    IterationCounter counter;
    double meanCost = 0;
    const auto exceedsLimit = [&](const Light& light) {
        if (isSoftwareDevice) {
            return counter.addLight(toGlm(light.position) - view.position, costModel.getVisitRange(light),
                                    costModel.getIterationsPerVisit(),
                                    costModel.estimateStepCount(light)) > softwareLoopIterationLimit;
        }
        meanCost += costModel.estimateMeanCost(light);
        return meanCost * view.viewportSize.x * view.viewportSize.y > maxEvaluationsPerSubmission;
    };
    return std::max<std::size_t>(std::ranges::find_if(lights, exceedsLimit) - lights.begin(), 1);
}

struct LightChunkSummary {
    LightSummary summary;
    double cost = 0;  ///< Loop iterations on a software device, and otherwise the mean work per pixel.

    void addChunk(const LightChunkSummary& other) {
        summary.features |= other.summary.features;
        summary.hasMarkers |= other.summary.hasMarkers;
        summary.hasShadows |= other.summary.hasShadows;
        summary.isGridUseful |= other.summary.isGridUseful;
        cost += other.cost;
    }
};

LightChunkSummary summarizeLights(std::span<const Light> lights, const LightCostModel& costModel,
                                  bool isSoftwareDevice) {
    std::vector<LightChunkSummary> chunks(lights.size() / lightsPerPlanningChunk + 1);
    parallelFor(lights.size(), lightsPerPlanningChunk, [&](std::size_t begin, std::size_t end) {
        LightChunkSummary chunk;
        for (const Light& light : lights.subspan(begin, end - begin)) {
            const LightSummary summary{
                .features = glsl::withFirstFalloff << std::to_underlying(light.falloff) |
                            (light.spot ? glsl::withSpotLights : 0),
                .hasMarkers = light.marker,
                .hasShadows = light.shadows,
                .isGridUseful = light.spot || getEffectiveRange(light) < runtime::lights::unboundedRange};
            chunk.addChunk({summary, isSoftwareDevice
                                         ? static_cast<double>(costModel.getIterationsPerVisit() +
                                                               costModel.estimateStepCount(light))
                                         : costModel.estimateMeanCost(light)});
        }
        chunks[begin / lightsPerPlanningChunk] = chunk;
    });
    LightChunkSummary total;
    for (const LightChunkSummary& chunk : chunks) {
        total.addChunk(chunk);
    }
    return total;
}

}  // namespace

LightPasses planLightPasses(std::span<const Light> lights, const RenderView& view,
                            const OccluderSummary& occluders, LightPassLimits limits) {
    const LightCostModel costModel(view, occluders, limits.cullLights);
    auto [summary, cost] = summarizeLights(lights, costModel, limits.isSoftwareDevice);
    summary.hasShadows &= occluders.canOcclude();
    summary.isGridUseful &= limits.cullLights && lights.size() >= minLightCountForGrid;
    const double maxCost = limits.isSoftwareDevice
                               ? softwareLoopIterationLimit
                               : maxEvaluationsPerSubmission / view.viewportSize.x / view.viewportSize.y;
    if (cost <= maxCost && lights.size() <= SKYLUME_MAX_LIGHT_COUNT) {
        return {summary, {lights}};
    }
    LightPasses result{summary};
    while (!lights.empty()) {
        result.passes.push_back(
            lights.first(countLightsOfPass(lights, costModel, view, limits.isSoftwareDevice)));
        lights = lights.subspan(result.passes.back().size());
    }
    return result;
}

}  // namespace skylume
