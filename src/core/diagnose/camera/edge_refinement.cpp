#include "core/diagnose/camera/edge_refinement.hpp"

#include <ranges>

#include "base/median.hpp"
#include "core/diagnose/camera/reprojected_samples.hpp"
#include "core/diagnose/detection/edge_profile.hpp"

namespace skylume::probe {
namespace {

/// Searches for the edge along its normal at each visible border sample. Requires an approximate camera.
std::vector<EdgeConstraint> findEdgeConstraints(const ReprojectedSamples& reprojected) {
    std::vector<EdgeConstraint> constraints;
    for (const BorderSample& sample : reprojected.samples | std::views::filter(&BorderSample::isPattern)) {
        const glm::vec2 outward = glm::normalize(sample.backgroundPosition - sample.position);
        const auto getPosition = [&](float offset) {
            return sample.position + outward * (offset * markerHalfSize - borderOffset);
        };
        const auto getPixel = [&](float offset) {
            return reprojected.projectPosition({sample.slot}, getPosition(offset));
        };
        if (const auto location = locateMarkerEdge([&](float offset) {
                return computeLuma(reprojected.image.sampleBilinear(getPixel(offset)));
            })) {
            const glm::vec2 tangent =
                reprojected.projectPosition({sample.slot}, getPosition(1) + orientOffset(outward, {1})) -
                getPixel(1);
            const glm::vec3 point = getCubePoint(sample.slot, getPosition(1));
            constraints.push_back({point, getCubePoint(sample.slot, getPosition(1) + outward) - point,
                                   getPixel(location->offset), orientOffset(glm::normalize(tangent), {1})});
        }
    }
    return constraints;
}

/// Removes constraints whose residual exceeds four times the median plus `tolerance` pattern units.
void rejectOutlierConstraints(CameraFit& fit, double tolerance) {
    const auto getAbsoluteResidual = [&](const EdgeConstraint& constraint) {
        return std::abs(constraint.computeResidual(fit.camera));
    };
    std::vector<double> errors(fit.constraints.size());
    std::ranges::transform(fit.constraints, errors.begin(), getAbsoluteResidual);
    const double maxError = 4 * computeMedian(errors) + tolerance * fit.pixelsPerUnit;
    std::erase_if(fit.constraints, [&](const EdgeConstraint& constraint) {
        return getAbsoluteResidual(constraint) > maxError;
    });
}

/// Alternates edge search and refinement of `freeParameters`; a last refinement frees all parameters.
ScoredFit iterateEdgeAlignment(CameraFit fit, FreeParameterMask freeParameters, const ImageViewRgba8& image) {
    constexpr std::size_t minEdgeCount = 60;
    const std::vector<EdgeConstraint> corners = makeCornerConstraints(fit.observations);
    const glm::dvec2 size = image.size();
    std::vector<EdgeConstraint> edges = findEdgeConstraints(ReprojectedSamples(image, fit));
    // Each iteration extends the region in which the edges are within the search range.
    for (int iteration = 0; iteration < 4; ++iteration) {
        const std::size_t previousCount = edges.size();
        fit.constraints = std::move(edges);
        if (fit.constraints.size() < minEdgeCount) {
            fit.constraints.insert(fit.constraints.end(), corners.begin(), corners.end());
        }
        for (const double tolerance : {0.3, 0.03, 0.03}) {
            rejectOutlierConstraints(fit, tolerance);
            fit.camera = refineCamera(fit.camera, fit.constraints, freeParameters, size);
        }
        edges = findEdgeConstraints(ReprojectedSamples(image, fit));
        if (iteration > 0 && edges.size() <= previousCount) {
            break;
        }
    }
    const auto inlierCount = std::ranges::count_if(edges, [&](const EdgeConstraint& edge) {
        return std::abs(edge.computeResidual(fit.camera)) < 0.08 * fit.pixelsPerUnit + 0.2;
    });
    const bool isOutsideMesh = glm::any(glm::greaterThan(glm::abs(fit.camera.eye), glm::dvec3(1)));
    fit.camera = refineCamera(fit.camera, fit.constraints, allParametersFree, size);
    const double simplicityWeight = freeParameters == FreeParameterMask{} ? 1.1
                                    : freeParameters == allParametersFree ? 1
                                                                          : 1.03;
    const double score = simplicityWeight * (isOutsideMesh ? 0.85 : 1) * static_cast<double>(inlierCount);
    return {std::move(fit), score};
}

/// Restarts at a field of view of at least 30 degrees, because the full model may have diverged.
SkyCamera fitNominalCamera(const CameraFit& fit, glm::dvec2 imageSize) {
    const SkyCamera initial{
        .rotation = fit.camera.rotation,
        .focalLength = std::min(fit.camera.focalLength, computeFocalLength(30, imageSize))};
    return refineCamera(initial, fit.constraints, {}, imageSize);
}

ScoredFit selectBetterFit(const ScoredFit& a, const ScoredFit& b) {
    return a.score < b.score ? b : a;
}

}  // namespace

ScoredFit alignCameraToEdges(const CameraFit& fit, const ImageViewRgba8& image) {
    return selectBetterFit(iterateEdgeAlignment(fit, {}, image),
                           iterateEdgeAlignment(fit, allParametersFree, image));
}

ScoredFit refineCameraFromEdges(CameraFit fit, const ImageViewRgba8& image) {
    const glm::dvec2 size = image.size();
    fit.camera = selectCameraModel(fit, size, size / 2.0);
    ScoredFit best = iterateEdgeAlignment(fit, allParametersFree, image);
    const SkyCamera nominal = fitNominalCamera(fit, size);
    if (!fit.camera.isNominal(size)) {
        for (const FreeParameterMask freeParameters :
             {FreeParameterMask{.aspectScale = true}, FreeParameterMask{.eye = true}}) {
            fit.camera = refineCamera(nominal, fit.constraints, freeParameters, size);
            best = selectBetterFit(best, iterateEdgeAlignment(fit, freeParameters, image));
        }
    }
    fit.camera = nominal;
    return selectBetterFit(best, alignCameraToEdges(fit, image));
}

ScoredFit searchFocalLength(const ScoredFit& initial, const ImageViewRgba8& image) {
    ScoredFit best = initial;
    // Edges on a face with no decoded marker may be mismatched.
    CameraFit fit = initial.fit;
    std::erase_if(fit.constraints, [&](const EdgeConstraint& constraint) {
        return projectToFace(constraint.point).face != fit.faces.front().transform.slot;
    });
    const glm::dvec2 size = image.size();
    const SkyCamera nominal = fitNominalCamera(fit, size);
    for (const double fov : {24, 27, 31, 35, 40, 45, 51, 58, 66, 75}) {
        fit.camera = nominal;
        fit.camera.focalLength = computeFocalLength(fov, size);
        fit.camera = refineCamera(fit.camera, fit.constraints, {.eye = true, .focalLength = false}, size);
        if (computeReprojectionError(fit.camera, fit.constraints) < 0.3 * fit.pixelsPerUnit) {
            best = selectBetterFit(best, iterateEdgeAlignment(fit, {.eye = true}, image));
        }
    }
    return best;
}

}  // namespace skylume::probe
