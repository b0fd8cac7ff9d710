#include <glm/gtc/quaternion.hpp>
#include <numeric>

#include "core/diagnose/camera/camera_model.hpp"

namespace skylume::probe {
namespace {

// Rotation vector (3), log focal length, edge dilation, log aspect scale, principal point (2), eye (3).
constexpr std::size_t parameterCount = 11;
using ParameterVector = std::array<double, parameterCount>;
using NormalMatrix = std::array<ParameterVector, parameterCount>;

SkyCamera applyStep(SkyCamera camera, const ParameterVector& step) {
    const glm::dquat deltaRotation(1, step[0] / 2, step[1] / 2, step[2] / 2);
    camera.rotation = glm::mat3_cast(glm::normalize(deltaRotation)) * camera.rotation;
    camera.principalPoint += glm::dvec2(step[6], step[7]) * camera.focalLength;
    camera.focalLength *= std::exp(step[3]);
    camera.edgeDilation += step[4];
    camera.aspectScale *= std::exp(step[5]);
    camera.eye += glm::dvec3(step[8], step[9], step[10]);
    return camera;
}

/// Gauss-Jordan elimination. `matrix` is positive definite, so no pivoting is needed.
ParameterVector solveLinearSystem(NormalMatrix matrix, ParameterVector rightHandSide) {
    for (std::size_t pivot = 0; pivot < parameterCount; ++pivot) {
        for (std::size_t row = 0; row < parameterCount; ++row) {
            const double factor = row == pivot ? 0 : matrix[row][pivot] / matrix[pivot][pivot];
            for (std::size_t column = pivot; column < parameterCount; ++column) {
                matrix[row][column] -= factor * matrix[pivot][column];
            }
            rightHandSide[row] -= factor * rightHandSide[pivot];
        }
    }
    for (std::size_t row = 0; row < parameterCount; ++row) {
        rightHandSide[row] /= matrix[row][row];
    }
    return rightHandSide;
}

double computeDotProduct(const std::vector<double>& a, const std::vector<double>& b) {
    return std::inner_product(a.begin(), a.end(), b.begin(), 0.0);
}

std::array<bool, parameterCount> expandParameterMask(FreeParameterMask freeParameters) {
    const auto [aspectScale, principalPoint, eye, focalLength] = freeParameters;
    return {true, true, true, focalLength, true, aspectScale, principalPoint, principalPoint, eye, eye, eye};
}

struct LeastSquaresProblem {
    std::span<const EdgeConstraint> constraints;
    std::array<bool, parameterCount> isFree;
    glm::dvec2 imageSize;

    [[nodiscard]] std::vector<double> computeResiduals(const SkyCamera& camera) const {
        // Weak priors towards the nominal camera regularise the parameters that the markers do not constrain.
        const glm::dvec2 shift = 4.0 * (camera.principalPoint - imageSize / 2.0) / imageSize.y;
        const glm::dvec3 halfEye = camera.eye / 2.0;
        const double logAspect = std::log(camera.aspectScale);
        std::vector values{camera.edgeDilation, logAspect, shift.x, shift.y, halfEye.x, halfEye.y, halfEye.z};
        values.reserve(values.size() + constraints.size());
        for (const EdgeConstraint& constraint : constraints) {
            values.push_back(constraint.computeResidual(camera));
        }
        return values;
    }

    /// J^T J and -J^T r, with the Jacobian J by forward differences. Rows of fixed parameters are zero.
    [[nodiscard]] std::pair<NormalMatrix, ParameterVector> buildNormalEquations(
        const SkyCamera& camera, const std::vector<double>& residuals) const {
        constexpr double epsilon = 1e-6;
        std::array<std::vector<double>, parameterCount> jacobian;
        NormalMatrix matrix{};
        ParameterVector rightHandSide{};
        for (std::size_t row = 0; row < parameterCount; ++row) {
            if (!isFree[row]) {
                continue;
            }
            ParameterVector step{};
            step[row] = epsilon;
            jacobian[row] = computeResiduals(applyStep(camera, step));
            for (std::size_t index = 0; index < residuals.size(); ++index) {
                jacobian[row][index] = (jacobian[row][index] - residuals[index]) / epsilon;
            }
            rightHandSide[row] = -computeDotProduct(jacobian[row], residuals);
            for (std::size_t column = 0; column <= row; ++column) {
                matrix[row][column] = matrix[column][row] =
                    computeDotProduct(jacobian[column], jacobian[row]);
            }
        }
        return {matrix, rightHandSide};
    }
};

}  // namespace

SkyCamera refineCamera(SkyCamera camera, std::span<const EdgeConstraint> constraints,
                       FreeParameterMask freeParameters, glm::dvec2 imageSize) {
    camera.aspectScale = freeParameters.aspectScale ? camera.aspectScale : 1;
    camera.principalPoint = freeParameters.principalPoint ? camera.principalPoint : imageSize / 2.0;
    camera.eye = freeParameters.eye ? camera.eye : glm::dvec3(0);

    // Solves (J^T J + damping diag(J^T J)) step = -J^T r, as in Marquardt, "An Algorithm for Least-Squares
    // Estimation of Nonlinear Parameters", 1963. Our damping factors are 0.1 and 8, and the added 1e-9 keeps
    // the rows of fixed parameters non-singular.
    const LeastSquaresProblem problem{constraints, expandParameterMask(freeParameters), imageSize};
    std::vector<double> residuals = problem.computeResiduals(camera);
    auto [matrix, rightHandSide] = problem.buildNormalEquations(camera, residuals);
    double damping = 1e-4;
    for (int iteration = 0; iteration < 60 && damping < 1e4; ++iteration) {
        NormalMatrix damped = matrix;
        for (std::size_t row = 0; row < parameterCount; ++row) {
            damped[row][row] += damping * matrix[row][row] + 1e-9;
        }
        const SkyCamera nextCamera = applyStep(camera, solveLinearSystem(damped, rightHandSide));
        std::vector<double> nextResiduals = problem.computeResiduals(nextCamera);
        const double costReduction =
            1 - computeDotProduct(nextResiduals, nextResiduals) / computeDotProduct(residuals, residuals);
        if (costReduction > 0) {
            camera = nextCamera;
            residuals = std::move(nextResiduals);
            std::tie(matrix, rightHandSide) = problem.buildNormalEquations(camera, residuals);
        }
        if (std::abs(costReduction) < 1e-4 && damping < 1e-4) {
            break;
        }
        damping *= costReduction > 0 ? 0.1 : 8;
    }
    return camera;
}

}  // namespace skylume::probe
