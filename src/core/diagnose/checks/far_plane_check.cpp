#include <functional>
#include <glm/matrix.hpp>

#include "core/diagnose/camera/screen_lines.hpp"
#include "core/diagnose/checks/checks.hpp"
#include "core/diagnose/checks/clear_color_boundary.hpp"
#include "core/diagnose/checks/remedies.hpp"

// A far plane clips exactly the sky beyond one depth and leaves the clear colour, so the boundary is an
// isocontour of depth. The silhouette of any other occluder crosses the isocontours.
namespace skylume::probe {
namespace {

/// Depth is view-space z. Engines that cull or fade by radial distance produce a circular boundary instead.
enum class ClipMetric : std::uint8_t { depth, distance };

constexpr int depthSampleSpacing = 2;  // Pattern units.

/// Depth and depth gradient at a position on a face. Depth is in half sizes of the cube.
struct DepthSample {
    Face slot = Face::px;
    glm::vec2 position{0};
    float depth = 0;
    glm::vec2 gradientDirection{0};  ///< Normalised.
    float gradientMagnitude = 0;     ///< Depth per pattern unit.

    /// Signed distance along the face from the isocontour at `clipDepth`, in pattern units.
    [[nodiscard]] float getDistanceBeyond(float clipDepth) const {
        return (depth - clipDepth) / gradientMagnitude;
    }
    /// On a fronto-parallel face the isocontour's position is ill-conditioned.
    [[nodiscard]] bool hasUsableGradient() const { return gradientMagnitude > 0.05F / faceHalfSize; }
};

struct ClipContour {
    float clipDepth = 0;
    std::vector<DepthSample> inliers;  ///< Isocontour points at which the clear colour begins.
};

class ClipContourSearch {
public:
    ClipContourSearch(const ReprojectedSamples& reprojected, ClipMetric metric,
                      std::span<const BorderSample> skySamples,
                      std::span<const ClearColorBoundaryPoint> boundary)
        : reprojected_(&reprojected), metric_(metric) {
        for (const auto& [slot, position, color] : boundary) {
            if (const DepthSample sample = sampleDepth(slot, position); sample.hasUsableGradient()) {
                boundary_.emplace_back(sample, color);
            }
        }
        // A sample pair that straddles the boundary can be classified as pattern, so use its smaller depth.
        for (const BorderSample& sample : skySamples) {
            skyDepths_.push_back(std::min(computeDepth(sample.slot, sample.position),
                                          computeDepth(sample.slot, sample.backgroundPosition)));
        }
    }

    /// Among depths with no pattern beyond them, the significant isocontour with the most inliers.
    [[nodiscard]] std::optional<ClipContour> findBestContour() const {
        std::optional<ClipContour> best;
        std::vector<DepthSample> depthMap;
        for (const auto& [boundaryPoint, color] : boundary_) {
            if (!isDeepestSky(boundaryPoint)) {
                continue;
            }
            if (depthMap.empty()) {
                depthMap = buildDepthMap();
            }
            ClipContour contour = collectContourInliers(boundaryPoint.depth, color, depthMap);
            if ((!best || contour.inliers.size() > best->inliers.size()) && isSignificant(contour, color)) {
                best = std::move(contour);
            }
        }
        return best;
    }

    /// Projects the point `offset.x` pattern units along the gradient and `offset.y` along the isocontour
    /// from `sample`.
    [[nodiscard]] glm::vec2 projectOffset(const DepthSample& sample, glm::vec2 offset) const {
        return reprojected_->projectPosition({sample.slot},
                                             sample.position + offset.x * sample.gradientDirection +
                                                 offset.y * orientOffset(sample.gradientDirection, {1}));
    }

private:
    [[nodiscard]] float computeDepth(Face slot, glm::vec2 position) const {
        const glm::vec3 view = reprojected_->camera.rotation *
                               (glm::dvec3(getCubePoint(slot, position)) - reprojected_->camera.eye);
        return metric_ == ClipMetric::depth ? view.z : glm::length(view);
    }

    [[nodiscard]] DepthSample sampleDepth(Face slot, glm::vec2 position) const {
        const float depth = computeDepth(slot, position);
        const glm::vec2 gradient = glm::vec2(computeDepth(slot, position + glm::vec2(1, 0)),
                                             computeDepth(slot, position + glm::vec2(0, 1))) -
                                   depth;
        const float gradientMagnitude = std::max(glm::length(gradient), 1e-9F);
        return {slot, position, depth, gradient / gradientMagnitude, gradientMagnitude};
    }

    /// Uncertainty of the boundary from blur and reprojection error, in pattern units.
    [[nodiscard]] float getPositionTolerance(const DepthSample& sample) const {
        return 0.2F + 1.5F / glm::distance(projectOffset(sample, {1, 0}), projectOffset(sample, {0, 0}));
    }

    [[nodiscard]] std::vector<DepthSample> buildDepthMap() const {
        constexpr int gridSize = 2 * static_cast<int>(faceHalfSize) / depthSampleSpacing;
        std::vector<DepthSample> depthMap;
        for (const Face slot : allFaces) {
            for (int index = 0; index < gridSize * gridSize; ++index) {
                const glm::vec2 position =
                    (glm::vec2(index % gridSize, index / gridSize) + 0.5F) * float{depthSampleSpacing} -
                    faceHalfSize;
                if (reprojected_->image.contains(reprojected_->projectPosition({slot}, position))) {
                    depthMap.push_back(sampleDepth(slot, position));
                }
            }
        }
        std::erase_if(depthMap, std::not_fn(&DepthSample::hasUsableGradient));
        return depthMap;
    }

    [[nodiscard]] bool isDeepestSky(const DepthSample& boundaryPoint) const {
        constexpr std::ptrdiff_t maxOutlierCount = 8;
        const float maxDepth =
            boundaryPoint.depth + boundaryPoint.gradientMagnitude * (1 + getPositionTolerance(boundaryPoint));
        return std::ranges::count_if(skyDepths_, [maxDepth](float depth) { return depth > maxDepth; }) <=
               maxOutlierCount;
    }

    /// Whether `color` lies just beyond `sample` and the pattern just before it.
    [[nodiscard]] bool isClipBoundary(const DepthSample& sample, glm::vec3 color) const {
        const float tolerance = getPositionTolerance(sample);
        const auto sampleColor = [&](float offset) {
            return reprojected_->image.sampleBilinear(projectOffset(sample, {offset, 0}));
        };
        const auto isClearColor = [&](float offset) {
            return !areColorsDistinct(sampleColor(tolerance + offset), color);
        };
        // Terrain texture also differs from `color`, but with less contrast than the pattern.
        const auto hasPatternContrast = [&](float offset) {
            return std::abs(computeLuma(sampleColor(-tolerance - offset) - color)) >
                   0.3F * reprojected_->lumaLevels.getContrast();
        };
        return std::ranges::all_of(std::array{0.0F, 1.0F, 2.0F}, isClearColor) &&
               areColorsDistinct(sampleColor(-tolerance), color) &&
               std::ranges::any_of(std::array{0.0F, 1.0F, 2.0F, 3.0F, 4.0F}, hasPatternContrast);
    }

    [[nodiscard]] ClipContour collectContourInliers(float clipDepth, glm::vec3 color,
                                                    std::span<const DepthSample> depthMap) const {
        ClipContour contour{clipDepth};
        for (DepthSample sample : depthMap) {
            if (2 * std::abs(sample.getDistanceBeyond(clipDepth)) > depthSampleSpacing) {
                continue;
            }
            sample.position -= sample.gradientDirection * sample.getDistanceBeyond(clipDepth);
            if (isClipBoundary(sample, color)) {
                contour.inliers.push_back(sample);
            }
        }
        return contour;
    }

    [[nodiscard]] bool isSignificant(const ClipContour& contour, glm::vec3 color) const {
        // Count only nearby outliers: further away, the same colour may be a letterbox.
        const auto outlierCount = std::ranges::count_if(boundary_, [&](const auto& boundaryPoint) {
            const float distanceBeyond = boundaryPoint.first.getDistanceBeyond(contour.clipDepth);
            return distanceBeyond < -2 && distanceBeyond > -3 * cellPitch &&
                   computeColorDistance(boundaryPoint.second, color) < 24;
        });
        const auto inlierCount = std::ssize(contour.inliers);
        std::array<std::ptrdiff_t, 6> inliersPerSlot{};
        for (const DepthSample& depthSample : contour.inliers) {
            ++inliersPerSlot[getFaceIndex(depthSample.slot)];
        }
        std::ranges::sort(inliersPerSlot, std::greater());
        if (inliersPerSlot[1] >= 4 && inlierCount >= 12) {
            return 8 * outlierCount <= inlierCount;
        }
        // A single straight, axis-aligned boundary may be a UI panel or the horizon.
        const auto isAxisAligned = [](glm::vec2 line) {
            return std::min(std::abs(line.x), std::abs(line.y)) < 0.1F * glm::length(line);
        };
        const auto obliqueCount = std::ranges::count_if(contour.inliers, [&](const DepthSample& sample) {
            return !isAxisAligned(projectOffset(sample, {0, 1}) - projectOffset(sample, {0, 0})) &&
                   !isAxisAligned(sample.gradientDirection);
        });
        // A rectangular frame centred on a face meets a circular isocontour at eight points, so radial
        // distance needs more inliers.
        return obliqueCount >= (metric_ == ClipMetric::depth ? 16 : 32) && 20 * outlierCount <= inlierCount;
    }

    const ReprojectedSamples* reprojected_;
    ClipMetric metric_;
    std::vector<std::pair<DepthSample, glm::vec3>> boundary_;  ///< With the uniform colour at each point.
    std::vector<float> skyDepths_;
};

}  // namespace

void checkFarPlane(const ReprojectedSamples& reprojected, Diagnosis& diagnosis) {
    const std::vector<BorderSample> skySamples = findConfidentSkySamples(reprojected);
    const std::vector<ClearColorBoundaryPoint> boundary = findClearColorBoundary(reprojected, skySamples);
    for (const ClipMetric metric : {ClipMetric::depth, ClipMetric::distance}) {
        const ClipContourSearch search(reprojected, metric, skySamples, boundary);
        const std::optional<ClipContour> contour = search.findBestContour();
        if (!contour) {
            continue;
        }
        Finding finding{.kind = FindingKind::farPlane,
                        .summary = "the far plane clips the skybox's corners",
                        .evidence = contour->clipDepth,
                        .measure = "half sizes of the cube to the far plane; the corners are at 1.73",
                        .fix = makeRemedy(remedies::unpinnedDepth)};
        for (const DepthSample& sample : contour->inliers) {
            appendLine(finding.marks, search.projectOffset(sample, {0, -depthSampleSpacing}),
                       search.projectOffset(sample, {0, depthSampleSpacing}));
        }
        diagnosis.findings.push_back(std::move(finding));
        return;
    }
}

}  // namespace skylume::probe
