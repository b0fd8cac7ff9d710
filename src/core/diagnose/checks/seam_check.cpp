#include <numeric>
#include <ranges>

#include "base/median.hpp"
#include "core/diagnose/checks/checks.hpp"
#include "core/diagnose/checks/remedies.hpp"

// Seam check. The three lines along a cube edge form six luma steps, at offsets -2 to 3 pattern units into
// the face that owns the middle line. The step at offset 0 is the cube edge. With seamless cubemap filtering
// it is as sharp as the other five, at any resolution and blur.
namespace skylume::probe {
namespace {

constexpr std::size_t stepCount = 6;
constexpr std::size_t seamStepIndex = 2;

/// The line pattern on one edge of the fitted cube, assuming that the middle line lies on `owner`.
struct EdgeLinePattern {
    Face owner, other;

    /// In pattern units. `offset` is positive on `owner` and negative on `other`; `along` is 0 at the
    /// midpoint.
    [[nodiscard]] glm::vec3 getCubePoint(float offset, float along) const {
        const glm::vec3 a = getFaceBasis(owner).forward;
        const glm::vec3 b = getFaceBasis(other).forward;
        return a + b +
               (a * std::min(offset, 0.0F) - b * std::max(offset, 0.0F) + glm::cross(a, b) * along) /
                   faceHalfSize;
    }
};

/// One pixel row or column that crosses a cube edge.
class SeamScanline {
public:
    SeamScanline(const ReprojectedSamples& reprojected, const EdgeLinePattern& edge, float along)
        : reprojected_(&reprojected), edge_(&edge), along_(along) {
        const glm::vec2 direction = projectPatternPoint(0, 1) - projectPatternPoint(0, 0);
        axis_ = std::abs(direction.y) > std::abs(direction.x) ? 0 : 1;
        line_ = std::floor(projectPatternPoint(0, 0)[1 - axis_]) + 0.5F;
    }

    [[nodiscard]] bool isBackground(float offset) const {
        return reprojected_->isBackground(getPixel(getScanPosition(offset)));
    }
    [[nodiscard]] float sampleLuma(float offset) const { return sampleScanPosition(getScanPosition(offset)); }

    [[nodiscard]] float getEdgePosition() const { return getScanPosition(0); }
    [[nodiscard]] float getLineWidth() const { return std::abs(getScanPosition(1) - getScanPosition(0)); }

    struct StepResponse {
        float amplitude = 0;
        float sharpness = 0;  ///< sum(d^2) / sum(d)^2 of the pixel differences d: 1 / n for an n-pixel ramp.
    };

    /// Returns nullopt if the step is occluded or spans under 2.5 pixels. Reads pixel centres, because
    /// interpolation would blur the step.
    [[nodiscard]] std::optional<StepResponse> measureStep(float offset, bool isRising) const {
        const float from = getScanPosition(offset - 0.5F);
        const float to = getScanPosition(offset + 0.5F);
        if (!reprojected_->image.contains(getPixel(from)) || !reprojected_->image.contains(getPixel(to)) ||
            std::abs(to - from) < 2.5F) {
            return std::nullopt;
        }
        StepResponse step;
        const float sign = isRising == (to > from) ? 1 : -1;
        for (auto index = static_cast<int>(std::min(from, to)); index < static_cast<int>(std::max(from, to));
             ++index) {
            const float difference = sampleScanPosition(static_cast<float>(index) + 1.5F) -
                                     sampleScanPosition(static_cast<float>(index) + 0.5F);
            const float increment = std::max(sign * difference, 0.0F);
            step.amplitude += increment;
            step.sharpness += increment * increment;
        }
        if ((sampleScanPosition(to) - sampleScanPosition(from)) * (isRising ? 1.0F : -1.0F) <
                0.12F * reprojected_->lumaLevels.getContrast() ||
            step.amplitude == 0) {
            return std::nullopt;
        }
        step.sharpness /= step.amplitude * step.amplitude;
        return step;
    }

private:
    [[nodiscard]] glm::vec2 projectPatternPoint(float offset, float alongOffset) const {
        return reprojected_->camera.projectPoint(edge_->getCubePoint(offset, along_ + alongOffset));
    }
    [[nodiscard]] float getScanPosition(float offset) const {
        const glm::vec2 start = projectPatternPoint(offset, 0);
        const glm::vec2 direction = projectPatternPoint(offset, 1) - start;
        return start[axis_] + direction[axis_] * (line_ - start[1 - axis_]) / direction[1 - axis_];
    }
    [[nodiscard]] glm::vec2 getPixel(float position) const {
        return axis_ == 0 ? glm::vec2(position, line_) : glm::vec2(line_, position);
    }
    [[nodiscard]] float sampleScanPosition(float position) const {
        return computeLuma(reprojected_->image.sampleBilinear(getPixel(position)));
    }

    const ReprojectedSamples* reprojected_;
    const EdgeLinePattern* edge_;
    float along_;
    int axis_ = 0;
    float line_ = 0;
};

/// Per-scanline measurements across one cube edge.
struct SeamMeasurements {
    std::array<std::vector<float>, stepCount> lineSharpness;  ///< Of each of the six steps.
    std::array<std::vector<float>, 2> markerSharpness;        ///< Of the nearest marker edge on each face.
    std::vector<float> positions, widths;  ///< Of the cube edge and of the middle line, in pixels.
    /// Luma at the middle line minus the outer lines', over the step amplitude.
    std::vector<float> lumaExcesses;

    void addScanline(const SeamScanline& line) {
        if (!line.isBackground(4.2F) && !line.isBackground(-3.5F)) {
            return;
        }
        std::array<SeamScanline::StepResponse, stepCount> steps;
        for (std::size_t index = 0; index < stepCount; ++index) {
            const auto step = line.measureStep(static_cast<float>(index) - seamStepIndex, index % 2 == 0);
            if (!step) {
                return;
            }
            steps[index] = *step;
        }
        for (std::size_t index = 0; index < stepCount; ++index) {
            lineSharpness[index].push_back(steps[index].sharpness);
        }
        for (const bool isOnOwner : {false, true}) {
            const auto step = line.measureStep(isOnOwner ? markerMargin : -markerMargin, isOnOwner);
            if (step && step->amplitude > steps[seamStepIndex + 1].amplitude) {
                markerSharpness[isOnOwner ? 1 : 0].push_back(step->sharpness);
            }
        }
        positions.push_back(line.getEdgePosition());
        widths.push_back(line.getLineWidth());
        constexpr int sampleCount = 12;
        float lumaExcess = 0;
        for (int sample = 0; sample < sampleCount; ++sample) {
            const float offset = (static_cast<float>(sample) + 0.5F) / sampleCount - 0.5F;
            lumaExcess += (line.sampleLuma(offset) + line.sampleLuma(offset + 1) -
                           line.sampleLuma(offset - 1) - line.sampleLuma(offset + 2)) /
                          sampleCount;
        }
        lumaExcesses.push_back(lumaExcess / steps[seamStepIndex + 1].amplitude);
    }
};

float computeMean(const std::vector<float>& values) {
    return std::accumulate(values.begin(), values.end(), 0.0F) /
           std::max(static_cast<float>(values.size()), 1.0F);
}

struct SeamClassification {
    float sharpnessRatio = 0;  ///< Cube edge over the sharpest reference step.
    float lumaExcess = 0;
    bool isSharp = false, hasLine = false;
    bool isMagnified = false;
};

SeamClassification classifySeam(const SeamMeasurements& measurements) {
    std::array<float, stepCount> sharpness{};
    std::ranges::transform(measurements.lineSharpness, sharpness.begin(), computeMean);
    const auto [minSharpness, maxSharpness] = std::minmax({sharpness[3], sharpness[4], sharpness[5]});
    const float markerSharpness =
        std::max(computeMean(measurements.markerSharpness[0]), computeMean(measurements.markerSharpness[1]));
    const float reference = std::max({maxSharpness, sharpness[0], sharpness[1], markerSharpness});

    // In a resampled probe each reference step has a different texel phase, and is blurrier than the cube
    // edge.
    const float sharpnessSpread = 1 - minSharpness / std::max(maxSharpness, markerSharpness);
    const float noise = 10 / static_cast<float>(measurements.lumaExcesses.size());
    // A step filtered in linear space has a higher mean code than a hard one, so lower edge luma also
    // indicates an unfiltered seam.
    const float lumaExcess = computeMedian(measurements.lumaExcesses);
    float maxSharpnessRatio = (lumaExcess < -0.055F ? 1.07F : 1.2F) + sharpnessSpread + noise;
    // A pixel-aligned edge can fall exactly between two pixels on every scanline while the reference steps do
    // not.
    const auto [first, last] = std::ranges::minmax(measurements.positions);
    const bool isPixelAligned = last - first < 1.5F;
    const float lineWidth = computeMedian(measurements.widths);
    if (isPixelAligned) {
        maxSharpnessRatio = std::max(maxSharpnessRatio, std::clamp(13 / lineWidth, 1.7F, 2.8F));
    }
    // After equirectangular resampling only the marker edges are as sharp as the cube edge, and pixel phase
    // can halve their sharpness.
    const float meanLineSharpness =
        (sharpness[0] + sharpness[1] + sharpness[3] + sharpness[4] + sharpness[5]) / 5;
    maxSharpnessRatio = markerSharpness > (isPixelAligned ? 1.05F : 1.25F) * meanLineSharpness
                            ? std::max(maxSharpnessRatio, 2.2F)
                            : maxSharpnessRatio;

    SeamClassification classification{sharpness[seamStepIndex] / reference, lumaExcess};
    classification.isSharp = classification.sharpnessRatio > maxSharpnessRatio;
    // A face at a grazing angle is blurred more than its neighbour.
    const float grazingAsymmetry =
        lineWidth < 3.5F ? std::abs(1 - (sharpness[0] + sharpness[1]) / (minSharpness + maxSharpness)) : 0;
    classification.hasLine =
        std::abs(lumaExcess) > 0.1F + 0.6F * sharpnessSpread + 0.25F * grazingAsymmetry + noise / 5;
    classification.isMagnified = reference * maxSharpnessRatio < 0.9F;
    return classification;
}

std::optional<SeamClassification> measureSeam(const ReprojectedSamples& reprojected,
                                              const EdgeLinePattern& edge) {
    constexpr int scanlineCount = 400;
    SeamMeasurements measurements;
    for (int line = 0; line < scanlineCount; ++line) {
        const float along = (edgeLineHalfLength - 3) * (2 * static_cast<float>(line) / scanlineCount - 1);
        if (reprojected.image.contains(reprojected.camera.projectPoint(edge.getCubePoint(0, along)))) {
            measurements.addScanline({reprojected, edge, along});
        }
    }
    const bool hasEnoughSamples =
        measurements.lumaExcesses.size() >= 30 &&
        measurements.markerSharpness[0].size() + measurements.markerSharpness[1].size() >= 10;
    return hasEnoughSamples ? std::optional(classifySeam(measurements)) : std::nullopt;
}

}  // namespace

void checkSeams(const ReprojectedSamples& reprojected, Diagnosis& diagnosis) {
    Finding finding{.kind = FindingKind::seams, .fix = makeRemedy(remedies::seams)};
    bool isChecked = false;
    for (const auto& [owner, other] : std::views::cartesian_product(allFaces, allFaces)) {
        const EdgeLinePattern edge{owner, other};
        const bool isCubeEdge = getFaceIndex(owner) / 2 != getFaceIndex(other) / 2;
        const auto classification = isCubeEdge ? measureSeam(reprojected, edge) : std::nullopt;
        isChecked = isChecked || (classification && classification->isMagnified);
        if (!classification || !(classification->isSharp || classification->hasLine)) {
            continue;
        }
        appendProjectedLine(finding.marks, reprojected.camera, edge.getCubePoint(0, -faceHalfSize),
                            edge.getCubePoint(0, faceHalfSize), reprojected.image.size());
        if (classification->hasLine) {
            finding.summary =
                "a line is visible along the cube's edges: a border colour or a crack between faces";
            finding.evidence = classification->lumaExcess;
            finding.measure = "of the edge lines' contrast is added at the cube edge; should be 0";
        } else {
            finding.summary = "filtering does not cross the cube's edges: each face is sampled separately";
            finding.evidence = classification->sharpnessRatio;
            finding.measure = "is the sharpness of the cube edge over that of the edge lines; should be 1";
        }
    }
    if (!finding.summary.empty()) {
        diagnosis.findings.push_back(std::move(finding));
    } else if (!isChecked) {
        diagnosis.unchecked.emplace_back(
            "seams: the check requires a cube edge in view, with magnified texels");
    }
}

}  // namespace skylume::probe
