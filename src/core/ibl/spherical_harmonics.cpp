#include "core/ibl/spherical_harmonics.hpp"

#include <algorithm>
#include <functional>

#include "core/cubemap/face_basis.hpp"

namespace skylume {
namespace {

using ShBasis = std::array<float, 9>;

/// Averages each basis function over unit vectors with mean `n` and covariance `secondMoments`. The functions
/// are at most quadratic, so E[l l^T] = covariance + n n^T determines the averages exactly.
ShBasis computeMeanShBasis(glm::vec3 n, DirectionCovariance secondMoments = {}) {
    secondMoments.addOuterProduct(1, n, n);
    const glm::vec3 squares = secondMoments.diagonal;
    const glm::vec3 crossTerms = secondMoments.offDiagonal;
    ShBasis basis{
        1, n.y, n.z, n.x, crossTerms.x, crossTerms.y, 3 * squares.z - 1, crossTerms.z, squares.x - squares.y};
    std::ranges::transform(basis, shNormalization, basis.begin(), std::multiplies());
    return basis;
}

constexpr std::array shBandIndex{0, 1, 1, 1, 2, 2, 2, 2, 2};

/// Reduces `windowFactor` until the windowed `sh` in `direction` satisfies the lower bound of deringSh.
float reduceWindowFactor(float windowFactor, const ShCoefficients& sh, glm::vec3 direction,
                         glm::vec3 exactIrradiance) {
    const ShBasis basis = computeMeanShBasis(direction);
    std::array<glm::vec3, 3> bands{};
    for (std::size_t i = 0; i < 9; ++i) {
        bands[shBandIndex[i]] += basis[i] * sh[i];
    }
    // Between the texel directions of a 32x32 face, a value near zero falls by at most 0.6% of the mean.
    const glm::vec3 mean = bands[0];
    const glm::vec3 minBandSum = glm::max(0.5F * glm::min(exactIrradiance, mean), 0.006F * mean) - mean;
    while (windowFactor > 0) {
        const glm::vec3 margin = windowFactor * (bands[1] + windowFactor * bands[2]) - minBandSum;
        if (std::min({margin.r, margin.g, margin.b}) >= 0) {
            break;
        }
        windowFactor = std::max(windowFactor - 1.0F / 1024, 0.0F);
    }
    return windowFactor;
}

}  // namespace

/// Irradiance is radiance convolved with the clamped cosine, E(n) = Int L(l) max(n.l, 0) dl. That kernel is
/// rotationally symmetric, so the convolution scales each band by a constant:
///
///     L_lm = Int L(l) Y_lm(l) dl = sum over clusters of flux * mean(Y_lm)
///     E_lm = A_l L_lm,   A_0 = pi,   A_1 = 2 pi / 3,   A_2 = pi / 4.
ShCoefficients projectIrradianceSh(std::span<const RadianceCluster> sky) {
    std::array<glm::dvec3, 9> sums{};
    for (const RadianceCluster& cluster : sky) {
        const ShBasis basis = computeMeanShBasis(cluster.meanDirection, cluster.covariance);
        for (std::size_t i = 0; i < 9; ++i) {
            sums[i] += basis[i] * cluster.flux;
        }
    }
    // A_l / pi.
    constexpr std::array cosineLobeFactors{1.0, 2.0 / 3, 0.25};
    ShCoefficients sh{};
    for (std::size_t i = 0; i < 9; ++i) {
        sh[i] = cosineLobeFactors[shBandIndex[i]] * sums[i];
    }
    return sh;
}

ShCoefficients deringSh(const ShCoefficients& unwindowedSh, const Cubemap& irradiance) {
    // Scaling band l by windowFactor^l is a convolution with the Poisson kernel, which is non-negative. All
    // three channels share one factor, because separate factors would tint the shadowed side.
    const std::uint32_t faceSize = irradiance.size();
    std::vector<Rgba> row(faceSize);
    float windowFactor = 1;
    for (const Face face : allFaces) {
        for (std::uint32_t y = 0; y < faceSize; ++y) {
            irradiance.face(face).read(0, y, row);
            for (std::uint32_t x = 0; x < faceSize; ++x) {
                const glm::vec3 direction = getTexelDirection(face, x, y, faceSize);
                windowFactor = reduceWindowFactor(windowFactor, unwindowedSh, direction, toGlm(row[x]));
            }
        }
    }
    ShCoefficients result = unwindowedSh;
    for (std::size_t i = 0; i < 9; ++i) {
        result[i] *= std::pow(windowFactor, static_cast<float>(shBandIndex[i]));
    }
    return result;
}

/// mix(ground, sky, (1 + n.y) / 2) = (sky + ground) / 2 + n.y (sky - ground) / 2 spans the same space as the
/// basis functions 1 and y. SH are orthonormal, so the unconstrained least-squares fit is those two terms.
Hemisphere fitHemisphereToSh(const ShCoefficients& unwindowedSh, glm::vec3 up) {
    const glm::vec3 mean = shNormalization[0] * unwindowedSh[0];
    const glm::vec3 verticalGradient =
        shNormalization[1] * (up.y * unwindowedSh[1] + up.z * unwindowedSh[2] + up.x * unwindowedSh[3]);
    glm::vec3 sky = mean + verticalGradient;
    glm::vec3 ground = mean - verticalGradient;
    // The weights u = (1 + y) / 2 and v = (1 - y) / 2 have <u, v> = <u, u> / 2, so clamping one color to zero
    // moves the other's optimum by half of the undershoot.
    const glm::vec3 skyUndershoot = glm::min(sky, 0.0F);
    const glm::vec3 groundUndershoot = glm::min(ground, 0.0F);
    sky += 0.5F * groundUndershoot - skyUndershoot;
    ground += 0.5F * skyUndershoot - groundUndershoot;
    return {toRgb(sky), toRgb(ground)};
}

}  // namespace skylume
