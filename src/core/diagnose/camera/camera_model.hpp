#pragma once

#include <glm/mat3x3.hpp>
#include <span>
#include <vector>

#include "core/diagnose/detection/fiducial_markers.hpp"
#include "skylume/diagnose.hpp"

namespace skylume::probe {

/// The cube face slot in which an engine displays a face image, and its orientation: 6 x 8 combinations.
struct FaceTransform {
    Face slot = Face::px;
    Orientation orientation;
    bool operator==(const FaceTransform&) const = default;

    /// Maps a position in the face image, in pattern units, to the point of the cube that displays it.
    [[nodiscard]] glm::vec3 getCubePoint(glm::vec2 position) const {
        return probe::getCubePoint(slot, orientOffset(position, orientation));
    }
};

[[nodiscard]] const std::vector<FaceTransform>& getAllFaceTransforms();

/// A face image of the probe, and where the engine displays it.
struct ObservedFace {
    Face face = Face::px;
    FaceTransform transform;
    std::size_t markerCount = 0;  ///< Includes partly visible markers.

    [[nodiscard]] Face getSlot() const { return transform.slot; }
};

/// The engine's sky mesh. It is observable only when the camera is off its centre.
enum class SkyMeshShape : std::uint8_t { cube, sphere };

/// A 3D-2D correspondence: a point of the cube and its projection.
struct PointCorrespondence {
    glm::dvec3 point{0};
    glm::dvec2 pixel{0};
};

/// Pinhole camera model, extended with the faults that distort the view of the sky.
struct SkyCamera {
    glm::dmat3 rotation{1};        ///< From cube space to view space (right, up, forward).
    double focalLength = 1;        ///< Vertical, in pixels.
    glm::dvec2 principalPoint{0};  ///< In pixels.
    double aspectScale = 1;        ///< Ratio of the horizontal to the vertical focal length.
    glm::dvec3 eye{0};             ///< Camera position, in half sizes of the mesh.
    SkyMeshShape shape = SkyMeshShape::cube;
    double edgeDilation = 0;  ///< Apparent marker dilation from blur and tone mapping, in pattern units.

    /// Whether the camera has square pixels, a centred principal point and no translation.
    [[nodiscard]] bool isNominal(glm::dvec2 imageSize) const {
        return aspectScale == 1 && eye == glm::dvec3(0) && principalPoint == imageSize / 2.0;
    }
    /// Projects a point of the cube onto the mesh and transforms it to view space.
    [[nodiscard]] glm::dvec3 transformToView(glm::dvec3 point) const {
        return rotation * ((shape == SkyMeshShape::cube ? point : glm::normalize(point)) - eye);
    }
    /// Points behind the camera map to (-1e7, -1e7).
    [[nodiscard]] glm::dvec2 projectPoint(glm::dvec3 point) const {
        const glm::dvec3 view = transformToView(point);
        return view.z > 1e-4
                   ? principalPoint + glm::dvec2(view.x * aspectScale, -view.y) * (focalLength / view.z)
                   : glm::dvec2(-1e7);
    }
    /// The view-space ray through `pixel`, not normalised.
    [[nodiscard]] glm::dvec3 unprojectPixel(glm::dvec2 pixel) const {
        return {(pixel.x - principalPoint.x) / aspectScale, principalPoint.y - pixel.y, focalLength};
    }
    /// Sets `rotation` for a camera at the origin by the TRIAD method: `primary` is matched exactly, and
    /// `secondary` fixes the roll about it.
    void solveRotation(const PointCorrespondence& primary, const PointCorrespondence& secondary);
};

/// Focal length in pixels for a vertical field of view of `fov` degrees.
[[nodiscard]] double computeFocalLength(double fov, glm::dvec2 imageSize);

/// Appends the projection of a segment on the cube as a polyline, omitting parts far outside the image.
void appendProjectedLine(std::vector<ScreenLine>& lines, const SkyCamera& camera, glm::vec3 from,
                         glm::vec3 to, glm::vec2 imageSize);

/// A detected marker with the face transform that places it on the engine's cube.
struct MarkerObservation {
    FiducialMarker marker;
    FaceTransform transform;
};

/// Point-to-line constraint: `point`, on a marker's edge, must project onto the line through `pixel` with
/// unit `normal`.
struct EdgeConstraint {
    glm::dvec3 point{0};
    glm::dvec3 dilationDirection{0};  ///< Displacement of `point` per unit of edge dilation.
    glm::dvec2 pixel{0}, normal{0};

    /// Signed distance from the line, in pixels.
    [[nodiscard]] double computeResidual(const SkyCamera& camera) const {
        return glm::dot(camera.projectPoint(point + dilationDirection * camera.edgeDilation) - pixel, normal);
    }
};

/// Two constraints per marker corner, one along each image axis.
[[nodiscard]] std::vector<EdgeConstraint> makeCornerConstraints(
    std::span<const MarkerObservation> observations);

/// The parameters that a fit may change. Rotation and edge dilation are always free.
struct FreeParameterMask {
    bool aspectScale = false, principalPoint = false, eye = false;
    bool focalLength = true;
    bool operator==(const FreeParameterMask&) const = default;
};

inline constexpr FreeParameterMask allParametersFree{true, true, true};

/// Minimises the reprojection error of `constraints` by Levenberg-Marquardt, starting from `camera`. A fixed
/// aspect scale, principal point or eye is reset to its nominal value; a fixed focal length is kept.
[[nodiscard]] SkyCamera refineCamera(SkyCamera camera, std::span<const EdgeConstraint> constraints,
                                     FreeParameterMask freeParameters, glm::dvec2 imageSize);

/// RMS residual of `constraints`, in pixels.
[[nodiscard]] double computeReprojectionError(const SkyCamera& camera,
                                              std::span<const EdgeConstraint> constraints);

}  // namespace skylume::probe
