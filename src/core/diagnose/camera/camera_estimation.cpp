#include "core/diagnose/camera/camera_estimation.hpp"

#include <ranges>

#include "base/median.hpp"
#include "core/diagnose/camera/edge_refinement.hpp"
#include "core/diagnose/camera/face_identification.hpp"
#include "core/diagnose/camera/grid_hypotheses.hpp"

namespace skylume::probe {
namespace {

constexpr std::size_t wellConstrainedMarkerCount = 16;

/// The largest factor that leaves the shorter side at least 480 pixels.
int getMaxDownsampleFactor(glm::ivec2 size) {
    constexpr int minWorkingSize = 480;
    return std::max(std::min(size.x, size.y) / minWorkingSize, 1);
}

/// Coarse to fine: halves the downsample factor while the markers are too small.
CameraEstimate estimateFromWholeMarkers(const ImageViewRgba8& image) {
    constexpr std::int64_t maxPixelCount = 1 << 24;
    const glm::ivec2 size = image.size();
    CameraEstimate estimate;
    for (int downsampleFactor = getMaxDownsampleFactor(size); downsampleFactor > 0; downsampleFactor /= 2) {
        const auto clusters = clusterMarkers(detectMarkers(image, downsampleFactor));
        std::vector<float> scales;
        for (const MarkerCluster& cluster : clusters) {
            for (std::size_t index = 0; cluster.size() > 2 && index < cluster.size(); ++index) {
                scales.push_back(cluster[index].getPixelsPerUnit());
            }
        }
        estimate.detectedMarkerCount = std::max(estimate.detectedMarkerCount, scales.size());
        if (auto fit = fitCameraToMarkers(clusters, image)) {
            estimate.fit = std::move(fit);
        }
        if ((estimate.fit && estimate.fit->observations.size() > 2 &&
             computeMedian(scales) > 3 * static_cast<float>(downsampleFactor)) ||
            4 * std::int64_t{size.x / downsampleFactor} * (size.y / downsampleFactor) > maxPixelCount) {
            break;
        }
    }
    return estimate;
}

/// Whether the fully visible markers are too few, or all on one face.
bool isUnderconstrained(const CameraFit& fit) {
    const auto isOnFirstFace = [&](const MarkerObservation& observation) {
        return observation.transform.slot == fit.observations.front().transform.slot;
    };
    // Translation and focal length are strongly correlated, so separating them needs more markers.
    const bool hasTranslation = glm::length(fit.camera.eye) > 0.04;
    return fit.observations.size() < (hasTranslation ? 4 : 1) * wellConstrainedMarkerCount ||
           std::ranges::all_of(fit.observations, isOnFirstFace);
}

/// Rejects a pattern that covers only the area of a small reflection or a thumbnail.
bool coversEnoughArea(const CameraFit& fit, const ReprojectedSamples& reprojected) {
    constexpr float areaPerSample = 4 * markerHalfSize * markerHalfSize / samplesPerMarker;
    float area = 0;
    for (const BorderSample& sample : reprojected.samples | std::views::filter(&BorderSample::isPattern)) {
        const auto projectStep = [&](glm::vec2 step) {
            return reprojected.projectPosition({sample.slot}, sample.position + step) - sample.pixel;
        };
        area += areaPerSample * std::abs(cross2d(projectStep({1, 0}), projectStep({0, 1})));
    }
    const glm::vec2 size = reprojected.image.size();
    // A curved mirror resembles a camera close to the mesh, but has a larger reprojection error than a cube.
    const bool isExactCube = fit.camera.shape == SkyMeshShape::cube &&
                             computeReprojectionError(fit.camera, fit.constraints) < 0.15 * fit.pixelsPerUnit;
    return area > (glm::length(fit.camera.eye) > 0.8 && !isExactCube ? 0.08F : 0.01F) * size.x * size.y;
}

/// Identifies the faces and selects the camera model; nullopt if `candidate` is a false positive.
std::optional<ScoredFit> verifyFit(ScoredFit candidate, const ImageViewRgba8& image) {
    constexpr std::size_t minConstraintCount = 16;
    constexpr double minLogLikelihoodRatio = 24;
    CameraFit& fit = candidate.fit;
    if (fit.constraints.size() < minConstraintCount) {
        return std::nullopt;
    }
    const ReprojectedSamples reprojected(image, fit);
    auto [faces, logLikelihoodRatio] = identifyFaces(reprojected, fit.observations);
    // Cap the contribution of aligned edges, because other images contain grids too.
    if (fit.observations.size() <= 2 &&
        logLikelihoodRatio + std::min(candidate.score / 6, 8.0) < minLogLikelihoodRatio) {
        return std::nullopt;
    }
    fit.faces = std::move(faces);
    fit.camera = selectCameraModel(fit, image.size(), (reprojected.skyMin + reprojected.skyMax) / 2.0F);
    return coversEnoughArea(fit, reprojected) ? std::optional(std::move(candidate)) : std::nullopt;
}

/// Fallback for views with almost no fully visible marker.
std::optional<ScoredFit> estimateFromPartialMarkers(const ImageViewRgba8& image) {
    std::vector<ScoredFit> fits =
        generateGridHypotheses(image, detectPartialMarkers(image, getMaxDownsampleFactor(image.size())));
    for (ScoredFit& hypothesis : fits) {
        hypothesis = alignCameraToEdges(hypothesis.fit, image);
    }
    std::ranges::stable_sort(fits, std::greater(), &ScoredFit::score);
    for (ScoredFit& fit : fits) {
        if (auto verified = verifyFit(std::move(fit), image)) {
            return verified;
        }
    }
    return std::nullopt;
}

/// Whether the camera has a fault that fewer than `minMarkerCount` markers support.
bool hasWeaklySupportedFault(const CameraFit& fit, std::size_t minMarkerCount, const ImageViewRgba8& image) {
    return fit.observations.size() < minMarkerCount && !fit.camera.isNominal(image.size());
}

}  // namespace

CameraEstimate estimateCamera(const ImageViewRgba8& image) {
    constexpr std::size_t sparseMarkerCount = 7;
    const auto [wholeMarkerFit, detectedMarkerCount] = estimateFromWholeMarkers(image);
    std::optional<ScoredFit> best;
    const auto keepIfBetter = [&best](std::optional<ScoredFit> other) {
        if (other && (!best || other->score > best->score)) {
            best = std::move(other);
        }
    };
    if (wholeMarkerFit) {
        keepIfBetter(verifyFit(isUnderconstrained(*wholeMarkerFit)
                                   ? refineCameraFromEdges(*wholeMarkerFit, image)
                                   : ScoredFit{*wholeMarkerFit},
                               image));
    }
    if (best ? hasWeaklySupportedFault(best->fit, sparseMarkerCount, image)
             : detectedMarkerCount < sparseMarkerCount) {
        keepIfBetter(estimateFromPartialMarkers(image));
    }
    if (best && best->fit.faces.size() == 1 &&
        hasWeaklySupportedFault(best->fit, wellConstrainedMarkerCount, image)) {
        keepIfBetter(verifyFit(searchFocalLength(*best, image), image));
    }
    return {best ? std::optional(std::move(best->fit)) : std::nullopt, detectedMarkerCount};
}

}  // namespace skylume::probe
