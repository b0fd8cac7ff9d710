#include "core/diagnose/camera/camera_fit.hpp"

namespace skylume::probe {
namespace {

// Smaller deviations are imperceptible, and arise from half-texel conventions and rounded image sizes.
constexpr double minAspectError = 0.015;
constexpr double minEyeOffset = 0.04;
constexpr double minPrincipalPointShift = 0.012;

// Systematic displacement of whole marker rows by the texel grid of a small probe, and by the pixel grid
// under an axis-aligned camera.
constexpr double texelNoise = 0.08;  // Pattern units.
constexpr double pixelNoise = 0.2;

struct CameraCandidate {
    SkyCamera camera;
    double error = 0;
};

class CameraModelSelector {
public:
    CameraModelSelector(const CameraFit& fit, glm::dvec2 imageSize) : fit_(&fit), imageSize_(imageSize) {
        const double fullModelError = computeReprojectionError(fit.camera, fit.constraints);
        noise_ = fullModelError * (0.25 + 4 / std::sqrt(static_cast<double>(fit.constraints.size())));
        maxError_ = std::hypot(fullModelError, std::max(noise_, texelNoise * fit.pixelsPerUnit + pixelNoise));
        nominal_ = fitModel(fit.camera, {});
        // A large translation along the view axis distorts a sphere less than texel noise can. Unlike that
        // noise, its error vanishes under the full model.
        if (fit.constraints.size() >= 200 && glm::length(fit.camera.eye) > 0.1 &&
            nominal_.error > 3.5 * fullModelError + 0.05) {
            maxError_ = std::min(maxError_, nominal_.error / 2);
        }
    }

    [[nodiscard]] SkyCamera selectModel(glm::dvec2 skyCenter) const {
        if (nominal_.error <= maxError_) {
            return nominal_.camera;
        }
        // On a single face these three faults can be ambiguous. A later model must fit significantly better.
        std::array singleFaultModels{fitBestModel({.aspectScale = true}), fitBestModel({.eye = true}),
                                     fitBestModel({.principalPoint = true})};
        const glm::dvec2 principalPoint = singleFaultModels[2].camera.principalPoint;
        if (const bool isViewport = glm::distance(principalPoint, skyCenter) <
                                    glm::distance(principalPoint, imageSize_ / 2.0) / 2;
            isViewport) {
            std::swap(singleFaultModels[1], singleFaultModels[2]);
        }
        CameraCandidate selected = singleFaultModels[0];
        for (const CameraCandidate& candidate : singleFaultModels) {
            selected = std::hypot(candidate.error, noise_ / 2) < selected.error ? candidate : selected;
        }
        for (const FreeParameterMask freeParameters :
             {FreeParameterMask{true, true, false}, {true, false, true}, {false, true, true}}) {
            selected = selected.error <= maxError_ ? selected : fitBestModel(freeParameters);
        }
        return selected.error <= maxError_ ? selected.camera : fit_->camera;
    }

private:
    [[nodiscard]] CameraCandidate fitModel(const SkyCamera& initialCamera,
                                           FreeParameterMask freeParameters) const {
        const SkyCamera camera = refineCamera(initialCamera, fit_->constraints, freeParameters, imageSize_);
        return {camera, computeReprojectionError(camera, fit_->constraints)};
    }

    /// Either the full or the nominal model may be far from the optimum, so both serve as initial estimates.
    [[nodiscard]] CameraCandidate fitBestModel(FreeParameterMask freeParameters) const {
        CameraCandidate best = fitModel(fit_->camera, freeParameters);
        if (best.error > maxError_) {
            best = std::ranges::min(best, fitModel(nominal_.camera, freeParameters), {},
                                    &CameraCandidate::error);
        }
        if (freeParameters.eye) {
            // Near the origin, cube and sphere meshes fit almost equally well but imply different fields of
            // view.
            SkyCamera initialCamera = nominal_.camera;
            initialCamera.shape =
                best.camera.shape == SkyMeshShape::cube ? SkyMeshShape::sphere : SkyMeshShape::cube;
            const CameraCandidate other = fitModel(initialCamera, freeParameters);
            best = std::hypot(other.error, noise_ / 2) < best.error ? other : best;
        }
        return best;
    }

    const CameraFit* fit_;
    glm::dvec2 imageSize_;
    double noise_ = 0, maxError_ = 0;
    CameraCandidate nominal_;
};

}  // namespace

SkyCamera selectCameraModel(const CameraFit& fit, glm::dvec2 imageSize, glm::dvec2 skyCenter) {
    const SkyCamera camera = CameraModelSelector(fit, imageSize).selectModel(skyCenter);
    const FreeParameterMask significant{
        std::abs(std::log(camera.aspectScale)) > minAspectError,
        glm::distance(camera.principalPoint, imageSize / 2.0) > minPrincipalPointShift * imageSize.y,
        glm::length(camera.eye) > minEyeOffset};
    return refineCamera(camera, fit.constraints, significant, imageSize);
}

}  // namespace skylume::probe
