#include "core/diagnose/camera/camera_model.hpp"

#include <glm/matrix.hpp>
#include <glm/trigonometric.hpp>

namespace skylume::probe {

const std::vector<FaceTransform>& getAllFaceTransforms() {
    static const std::vector<FaceTransform> transforms = [] {
        std::vector<FaceTransform> result;
        for (const Face slot : allFaces) {
            for (const Orientation orientation : allOrientations) {
                result.push_back({slot, orientation});
            }
        }
        return result;
    }();
    return transforms;
}

void SkyCamera::solveRotation(const PointCorrespondence& primary, const PointCorrespondence& secondary) {
    const auto makeBasis = [](glm::dvec3 a, glm::dvec3 b) {
        const glm::dvec3 first = glm::normalize(a);
        const glm::dvec3 second = glm::normalize(glm::cross(a, b));
        return glm::dmat3(first, second, glm::cross(first, second));
    };
    rotation = makeBasis(unprojectPixel(primary.pixel), unprojectPixel(secondary.pixel)) *
               glm::transpose(makeBasis(primary.point, secondary.point));
}

double computeFocalLength(double fov, glm::dvec2 imageSize) {
    return imageSize.y / 2 / std::tan(glm::radians(fov / 2));
}

void appendProjectedLine(std::vector<ScreenLine>& lines, const SkyCamera& camera, glm::vec3 from,
                         glm::vec3 to, glm::vec2 imageSize) {
    constexpr int segmentCount = 32;
    const auto isNearImage = [&](glm::vec2 pixel) {
        return glm::all(glm::lessThan(glm::abs(pixel / imageSize - 0.5F), glm::vec2(1.5F)));
    };
    glm::vec2 start = camera.projectPoint(from);
    for (int segment = 1; segment <= segmentCount; ++segment) {
        const glm::vec2 end =
            camera.projectPoint(glm::mix(from, to, static_cast<float>(segment) / segmentCount));
        if (isNearImage(start) && isNearImage(end)) {
            lines.push_back({start.x, start.y, end.x, end.y});
        }
        start = end;
    }
}

std::vector<EdgeConstraint> makeCornerConstraints(std::span<const MarkerObservation> observations) {
    std::vector<EdgeConstraint> constraints;
    for (const auto& [marker, transform] : observations) {
        for (std::size_t corner = 0; corner < 4; ++corner) {
            for (const glm::dvec2 normal : {glm::dvec2(1, 0), glm::dvec2(0, 1)}) {
                constraints.push_back(
                    {transform.getCubePoint(marker.cell.getCenter() + markerHalfSize * cornerSigns[corner]),
                     transform.getCubePoint(cornerSigns[corner]) - transform.getCubePoint({0, 0}),
                     marker.corners[corner], normal});
            }
        }
    }
    return constraints;
}

double computeReprojectionError(const SkyCamera& camera, std::span<const EdgeConstraint> constraints) {
    double sum = 0;
    for (const EdgeConstraint& constraint : constraints) {
        sum += std::pow(constraint.computeResidual(camera), 2);
    }
    return std::sqrt(sum / static_cast<double>(constraints.size()));
}

}  // namespace skylume::probe
