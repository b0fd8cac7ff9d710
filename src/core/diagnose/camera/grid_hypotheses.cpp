#include "core/diagnose/camera/grid_hypotheses.hpp"

#include "core/diagnose/camera/reprojected_samples.hpp"

namespace skylume::probe {
namespace {

double computeAngleBetween(glm::dvec3 a, glm::dvec3 b) {
    return std::atan2(glm::length(glm::cross(a, b)), glm::dot(a, b));
}

/// The nominal camera that projects the top side of the marker in `cell` onto `partial`, if one exists. The
/// focal length is found by fixed-point iteration on the angle that the side subtends.
std::optional<SkyCamera> solveCameraFromSide(const PartialMarker& partial, Cell cell, float edgeDilation,
                                             glm::dvec2 imageSize) {
    const auto getMarkerPoint = [&](glm::vec2 signs) {
        return getCubePoint(cell.face, cell.getCenter() + (markerHalfSize + edgeDilation) * signs);
    };
    const PointCorrespondence from{getMarkerPoint({-1, -1}), partial.from};
    const PointCorrespondence to{getMarkerPoint({1, -1}), partial.to};
    const double angle = computeAngleBetween(from.point, to.point);
    SkyCamera camera{.focalLength = glm::distance(from.pixel, to.pixel) / angle,
                     .principalPoint = imageSize / 2.0};
    double angleRatio = 1;
    for (int iteration = 0; iteration < 12; ++iteration) {
        angleRatio =
            computeAngleBetween(camera.unprojectPixel(from.pixel), camera.unprojectPixel(to.pixel)) / angle;
        camera.focalLength *= angleRatio;
    }
    camera.solveRotation(from, to);
    const glm::vec2 inward =
        camera.projectPoint(getMarkerPoint({0, 0})) - camera.projectPoint(getMarkerPoint({0, -1}));
    const bool hasMatchingShear = std::abs(cross2d(inward, partial.inward)) < 0.25F * glm::length(inward);
    return angleRatio > 0.98 && hasMatchingShear ? std::optional(camera) : std::nullopt;
}

/// Weighted 3 to 1, because a misaligned grid still classifies about one sample in four as pattern.
double scoreGridAlignment(const ReprojectedSamples& reprojected) {
    const auto countSamples = [&](BorderSample::Content content) {
        return std::ranges::count(reprojected.samples, content, &BorderSample::content);
    };
    return static_cast<double>(3 * countSamples(BorderSample::Content::pattern) -
                               countSamples(BorderSample::Content::occluder));
}

void keepBestHypotheses(std::vector<ScoredFit>& hypotheses, std::size_t count) {
    std::ranges::stable_sort(hypotheses, std::greater(), &ScoredFit::score);
    hypotheses.resize(std::min(hypotheses.size(), count));
}

std::vector<ScoredFit> generatePartialMarkerHypotheses(const PartialMarker& partial,
                                                       const ImageViewRgba8& image) {
    std::vector<ScoredFit> hypotheses;
    for (const Cell cell : getCells(Face::pz, CellKind::marker)) {
        ScoredFit best;
        // Tone mapping dilates the blurred markers of a small probe enough to misalign the grid.
        for (const float edgeDilation : {0.0F, 0.25F}) {
            if (const auto camera = solveCameraFromSide(partial, cell, edgeDilation, image.size())) {
                const CameraFit fit{
                    .camera = *camera,
                    .lumaLevels = partial.lumaLevels,
                    .pixelsPerUnit = glm::distance(partial.from, partial.to) / (2 * markerHalfSize)};
                const double score = scoreGridAlignment(ReprojectedSamples(image, fit));
                best = std::ranges::max(best, ScoredFit{fit, score}, {}, &ScoredFit::score);
            }
        }
        if (best.score > 0) {
            hypotheses.push_back(std::move(best));
        }
    }
    return hypotheses;
}

}  // namespace

std::vector<ScoredFit> generateGridHypotheses(const ImageViewRgba8& image,
                                              std::span<const PartialMarker> partials) {
    constexpr std::size_t maxCountPerPartial = 3;
    constexpr std::size_t maxTotalCount = 10;
    std::vector<ScoredFit> combined;
    for (const PartialMarker& partial : partials) {
        std::vector<ScoredFit> hypotheses = generatePartialMarkerHypotheses(partial, image);
        keepBestHypotheses(hypotheses, maxCountPerPartial);
        combined.insert(combined.end(), hypotheses.begin(), hypotheses.end());
    }
    keepBestHypotheses(combined, maxTotalCount);
    return combined;
}

}  // namespace skylume::probe
