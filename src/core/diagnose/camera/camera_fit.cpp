#include "core/diagnose/camera/camera_fit.hpp"

#include <functional>
#include <limits>

#include "base/median.hpp"

namespace skylume::probe {
namespace {

constexpr float maxMedianError = 0.5F;  // Pattern units.

std::array<glm::dvec2, 4> computeCornerResiduals(const SkyCamera& camera,
                                                 const MarkerObservation& observation) {
    const auto& [marker, transform] = observation;
    const float halfSize = markerHalfSize + static_cast<float>(camera.edgeDilation);
    std::array<glm::dvec2, 4> residuals{};
    for (std::size_t corner = 0; corner < 4; ++corner) {
        const glm::vec3 point =
            transform.getCubePoint(marker.cell.getCenter() + cornerSigns[corner] * halfSize);
        residuals[corner] = camera.projectPoint(point) - glm::dvec2(marker.corners[corner]);
    }
    return residuals;
}

/// RMS reprojection error of a marker's four corners, in pattern units.
double computeErrorInUnits(const SkyCamera& camera, const MarkerObservation& observation) {
    double sum = 0;
    for (const glm::dvec2 delta : computeCornerResiduals(camera, observation)) {
        sum += glm::dot(delta, delta);
    }
    return std::sqrt(sum / 4) / observation.marker.getPixelsPerUnit();
}

/// Translation-invariant error of a marker: the mean residual of its two diagonals, in pattern units.
float computeShapeError(const SkyCamera& camera, const MarkerObservation& observation) {
    const auto errors = computeCornerResiduals(camera, observation);
    const glm::dvec2 mainDiagonal = errors[0] - errors[2];
    const glm::dvec2 antiDiagonal = errors[1] - errors[3];
    return static_cast<float>(glm::length(mainDiagonal) + glm::length(antiDiagonal)) / 2 /
           observation.marker.getPixelsPerUnit();
}

float computeMedianErrorInUnits(const SkyCamera& camera, std::span<const MarkerObservation> observations) {
    std::vector<float> errors;
    for (const MarkerObservation& observation : observations) {
        errors.push_back(static_cast<float>(computeErrorInUnits(camera, observation)));
    }
    return computeMedian(errors);
}

/// At most `count` markers, evenly spaced in `cluster`.
std::vector<MarkerObservation> subsampleCluster(const MarkerCluster& cluster, FaceTransform transform,
                                                std::size_t count) {
    std::vector<MarkerObservation> observations;
    count = std::min(count, cluster.size());
    observations.reserve(count);
    for (std::size_t index = 0; index < count; ++index) {
        observations.push_back({cluster[(2 * index + 1) * cluster.size() / (2 * count)], transform});
    }
    return observations;
}

/// A nominal camera of `focalLength` that matches the position and orientation of one marker.
SkyCamera makeInitialCamera(const MarkerObservation& observation, double focalLength, glm::dvec2 imageSize) {
    SkyCamera camera{.focalLength = focalLength, .principalPoint = imageSize / 2.0};
    const auto makeCorrespondence = [&](glm::vec2 offset) {
        return PointCorrespondence{
            observation.transform.getCubePoint(observation.marker.cell.getCenter() + offset),
            observation.marker.mapToPixel(offset)};
    };
    camera.solveRotation(makeCorrespondence({0, 0}), makeCorrespondence({1, 0}));
    return camera;
}

CameraFit fitSeedCluster(const MarkerCluster& cluster, SkyMeshShape shape, glm::dvec2 imageSize) {
    const FaceTransform transform{cluster[0].cell.face, {.mirrored = cluster[0].getSignedArea() < 0}};
    CameraFit fit{{}, subsampleCluster(cluster, transform, 16)};
    float minError = std::numeric_limits<float>::infinity();
    for (const double fov : {60.0, 25.0, 110.0}) {
        SkyCamera camera = makeInitialCamera(fit.observations[fit.observations.size() / 2],
                                             computeFocalLength(fov, imageSize), imageSize);
        camera.shape = shape;
        if (fov == 60) {
            camera = refineCamera(camera, makeCornerConstraints(fit.observations), {}, imageSize);
        }
        camera = refineCamera(camera, makeCornerConstraints(fit.observations), allParametersFree, imageSize);
        if (const float error = computeMedianErrorInUnits(camera, fit.observations);
            error < 0.8F * minError) {
            minError = error;
            fit.camera = camera;
        }
    }
    return fit;
}

/// Mean error of `cluster` under `transform`, in pattern units.
double computeTransformCost(const SkyCamera& camera, const MarkerCluster& cluster, FaceTransform transform) {
    const std::vector<MarkerObservation> observations = subsampleCluster(cluster, transform, 4);
    double sum = 0;
    for (const MarkerObservation& observation : observations) {
        // An approximate camera predicts a marker's orientation better than its position.
        sum += computeErrorInUnits(camera, observation) + 2 * computeShapeError(camera, observation);
    }
    return sum / static_cast<double>(observations.size());
}

/// All 48 transforms with their costs, in ascending order of cost.
auto rankFaceTransforms(const SkyCamera& camera, const MarkerCluster& cluster) {
    std::vector<std::pair<double, FaceTransform>> ranked;
    for (const FaceTransform transform : getAllFaceTransforms()) {
        ranked.emplace_back(computeTransformCost(camera, cluster, transform), transform);
    }
    std::ranges::stable_sort(ranked, {}, [](const auto& entry) { return entry.first; });
    return ranked;
}

/// A slot displays one face image, so a different one observed in the same slot is a reflection.
bool hasSlotConflict(const std::vector<MarkerObservation>& observations, Face face, FaceTransform transform) {
    return std::ranges::any_of(observations, [&](const MarkerObservation& other) {
        return other.transform.slot == transform.slot &&
               (other.transform != transform || other.marker.cell.face != face);
    });
}

bool tryAddCluster(CameraFit& fit, SkyCamera initialCamera, const MarkerCluster& cluster,
                   glm::dvec2 imageSize) {
    // A single marker may be a false positive, so it must be close to a well-constrained camera's prediction.
    const double maxCost = cluster.size() > 1 || fit.observations.size() < 12 ? faceHalfSize : cellPitch;
    const auto ranked = rankFaceTransforms(initialCamera, cluster);
    for (const auto& [cost, transform] : std::span(ranked).first(3)) {
        if (cost > maxCost || hasSlotConflict(fit.observations, cluster[0].cell.face, transform)) {
            continue;
        }
        const std::vector<MarkerObservation> added = subsampleCluster(cluster, transform, 10);
        std::vector<MarkerObservation> combined = fit.observations;
        combined.insert(combined.end(), added.begin(), added.end());
        const SkyCamera camera =
            refineCamera(initialCamera, makeCornerConstraints(combined), allParametersFree, imageSize);
        if (std::max(computeMedianErrorInUnits(camera, added),
                     computeMedianErrorInUnits(camera, fit.observations)) < maxMedianError) {
            fit = {camera, std::move(combined)};
            return true;
        }
    }
    return false;
}

std::vector<MarkerObservation> collectInliers(const SkyCamera& camera,
                                              const std::vector<MarkerCluster>& clusters) {
    std::vector<MarkerObservation> observations;
    for (const MarkerCluster& cluster : clusters) {
        const FaceTransform transform = rankFaceTransforms(camera, cluster)[0].second;
        if (hasSlotConflict(observations, cluster[0].cell.face, transform)) {
            continue;
        }
        for (const FiducialMarker& marker : cluster) {
            if (computeErrorInUnits(camera, {marker, transform}) < 1.5) {
                observations.push_back({marker, transform});
            }
        }
    }
    return observations;
}

/// Least trimmed squares, one iteration: refits to the 75% of markers with the smallest shape error. A few
/// large, partly occluded markers otherwise bias the fit enough to mask themselves as outliers.
SkyCamera fitTrimmedCamera(const CameraFit& fit, glm::dvec2 imageSize) {
    constexpr std::size_t minMarkerCount = 8;
    if (fit.observations.size() < minMarkerCount) {
        return fit.camera;
    }
    std::vector<MarkerObservation> ranked = fit.observations;
    std::ranges::stable_sort(ranked, {}, [&](const MarkerObservation& observation) {
        return computeShapeError(fit.camera, observation);
    });
    return refineCamera(fit.camera, makeCornerConstraints(std::span(ranked).first(ranked.size() * 3 / 4)),
                        allParametersFree, imageSize);
}

/// Removes markers whose edges are partly occluded. A window frame clips a whole row equally, which the full
/// model can absorb in position but not in shape.
void rejectOutlierMarkers(CameraFit& fit, glm::dvec2 imageSize) {
    for (int iteration = 0; iteration < 2 && !fit.observations.empty(); ++iteration) {
        fit.camera =
            refineCamera(fit.camera, makeCornerConstraints(fit.observations), allParametersFree, imageSize);
        const SkyCamera trimmedCamera = fitTrimmedCamera(fit, imageSize);
        std::vector<float> shapeErrors(fit.observations.size());
        std::ranges::transform(fit.observations, shapeErrors.begin(),
                               std::bind_front(computeShapeError, trimmedCamera));
        const float maxShapeError = 2 * computeMedian(shapeErrors) + 0.1F;
        const double maxError = 3 * computeMedianErrorInUnits(fit.camera, fit.observations) + 0.03;
        if (std::erase_if(fit.observations, [&](const MarkerObservation& observation) {
                return computeErrorInUnits(fit.camera, observation) > maxError ||
                       computeShapeError(trimmedCamera, observation) > maxShapeError;
            }) == 0) {
            return;
        }
    }
}

CameraFit growFitFromSeed(const std::vector<MarkerCluster>& clusters, std::size_t seed, SkyMeshShape shape,
                          glm::dvec2 imageSize) {
    constexpr std::size_t maxClusterCount = 10;
    CameraFit fit = fitSeedCluster(clusters[seed], shape, imageSize);
    for (std::size_t other = 0; other < std::min(clusters.size(), maxClusterCount); ++other) {
        // A few markers on one face underconstrain the full model, so retry from the nominal camera.
        if (other != seed && !tryAddCluster(fit, fit.camera, clusters[other], imageSize) &&
            fit.observations.size() < 16) {
            tryAddCluster(fit,
                          refineCamera(fit.camera, makeCornerConstraints(fit.observations), {}, imageSize),
                          clusters[other], imageSize);
        }
    }
    fit.observations = collectInliers(fit.camera, clusters);
    rejectOutlierMarkers(fit, imageSize);
    fit.constraints = makeCornerConstraints(fit.observations);
    return fit;
}

/// Inlier area in square pixels, each marker weighted by 1 / (1 + error).
double computeInlierScore(const CameraFit& fit) {
    double area = 0;
    for (const MarkerObservation& observation : fit.observations) {
        area +=
            std::abs(observation.marker.getSignedArea()) / (1 + computeErrorInUnits(fit.camera, observation));
    }
    return area;
}

void measureMarkerStatistics(CameraFit& fit, const ImageViewRgba8& image) {
    std::vector<float> borderLumas;
    std::vector<float> backgroundLumas;
    std::vector<float> scales;
    for (const auto& [marker, transform] : fit.observations) {
        for (int side = 0; side < 4; ++side) {
            borderLumas.push_back(computeLuma(
                image.sampleBilinear(marker.mapToPixel(orientOffset({0, borderOffset}, {side})))));
            backgroundLumas.push_back(computeLuma(
                image.sampleBilinear(marker.mapToPixel(orientOffset({0, backgroundOffset}, {side})))));
        }
        scales.push_back(marker.getPixelsPerUnit());
    }
    fit.lumaLevels = {computeMedian(borderLumas), computeMedian(backgroundLumas)};
    fit.pixelsPerUnit = computeMedian(scales);
}

}  // namespace

std::optional<CameraFit> fitCameraToMarkers(const std::vector<MarkerCluster>& clusters,
                                            const ImageViewRgba8& image) {
    double clusteredArea = 0;
    for (const MarkerCluster& cluster : clusters) {
        clusteredArea += cluster.size() > 1 ? computeClusterArea(cluster) : 0;
    }
    CameraFit best;
    for (std::size_t seed = 0; seed < std::min<std::size_t>(clusters.size(), 4); ++seed) {
        for (const SkyMeshShape shape : {SkyMeshShape::cube, SkyMeshShape::sphere}) {
            CameraFit fit = growFitFromSeed(clusters, seed, shape, image.size());
            // A sphere viewed from outside is a reflective object, not the sky.
            const bool isMirrorSphere = shape == SkyMeshShape::sphere && glm::length(fit.camera.eye) > 1;
            if (!isMirrorSphere && computeInlierScore(fit) > 1.02 * computeInlierScore(best)) {
                best = std::move(fit);
            }
        }
        if (best.observations.size() > 2 && 3 * computeInlierScore(best) > 2 * clusteredArea) {
            break;
        }
    }
    // A cross layout or a panorama has many markers that no single camera explains.
    if (best.observations.empty() || 4 * computeInlierScore(best) < clusteredArea ||
        computeMedianErrorInUnits(best.camera, best.observations) > maxMedianError) {
        return std::nullopt;
    }
    measureMarkerStatistics(best, image);
    return best;
}

}  // namespace skylume::probe
