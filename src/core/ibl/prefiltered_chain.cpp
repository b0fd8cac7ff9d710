#include "core/ibl/prefiltered_chain.hpp"

#include <algorithm>
#include <cmath>
#include <glm/matrix.hpp>

#include "base/math.hpp"
#include "core/cubemap/face_basis.hpp"
#include "core/cubemap/resample/area_filter.hpp"

namespace skylume {
namespace {

/// The RMS of SH bands 1 and 2 of the luminance at `level`, relative to its mean, after filtering to `size`.
double computeLowFrequencyContrast(const Cubemap& cube, std::uint32_t level, std::uint32_t size) {
    Cubemap coarse(size, PixelFormat::rgba32f);
    applyAreaFilter(getFaces(cube, level), getFaces(coarse), {}, {});
    double flux = 0;
    glm::dvec3 firstMoment(0);
    glm::dmat3 secondMoment(0);
    for (const Face face : allFaces) {
        for (std::uint32_t index = 0; index < size * size; ++index) {
            const glm::dvec3 direction = getTexelDirection(face, index % size, index / size, size);
            const double solidAngle =
                std::pow(glm::dot(direction, glm::dvec3(getFaceBasis(face).forward)), 3);
            const double weight =
                solidAngle * computeLuminance(toGlm(coarse.face(face).pixel(index % size, index / size)));
            flux += weight;
            firstMoment += weight * direction;
            secondMoment += weight * (glm::outerProduct(direction, direction) - glm::dmat3(1.0 / 3));
        }
    }
    double energy = 3 * glm::dot(firstMoment, firstMoment);
    for (int column = 0; column < 3; ++column) {
        energy += 7.5 * glm::dot(secondMoment[column], secondMoment[column]);
    }
    return flux > 0 ? std::sqrt(energy) / flux : 0;
}

}  // namespace

// Any downsampling kernel keeps bands 1 and 2, whereas roughness 1 scales them by 2/3 and 1/4.
bool hasPrefilteredLevels(const Cubemap& cube) {
    std::uint32_t level = cube.levels() - 1;
    // Faces smaller than 4x4 do not resolve band 2.
    while (level > 1 && cube.size(level) < 4) {
        --level;
    }
    if (level == 0) {
        return false;
    }
    const std::uint32_t size = std::min(cube.size(level), 8U);
    const double sharpContrast = computeLowFrequencyContrast(cube, 0, size);
    return sharpContrast > 0.01 && computeLowFrequencyContrast(cube, level, size) < 0.85 * sharpContrast;
}

// On the unit sphere the polynomial is c + b.n + n.Qn with a traceless Q, so b becomes Tb and Q becomes
// TQT^t.
IrradiancePolynomial transformPolynomial(const IrradiancePolynomial& polynomial, const glm::mat3& transform) {
    IrradiancePolynomial result = polynomial;
    for (const auto channel : {&Rgb::r, &Rgb::g, &Rgb::b}) {
        std::array<float, 9> k{};
        std::ranges::transform(polynomial, k.begin(), channel);
        const glm::vec3 b = transform * glm::vec3(k[3], k[1], k[2]);
        const glm::mat3 quadratic({k[8] - k[6], k[4] / 2, k[7] / 2}, {k[4] / 2, -k[8] - k[6], k[5] / 2},
                                  {k[7] / 2, k[5] / 2, 2 * k[6]});
        const glm::mat3 q = transform * quadratic * glm::transpose(transform);
        k = {k[0], b.y, b.z, b.x, 2 * q[0].y, 2 * q[1].z, q[2].z / 2, 2 * q[0].z, (q[0].x - q[1].y) / 2};
        for (std::size_t index = 0; index < k.size(); ++index) {
            result.at(index).*channel = k.at(index);
        }
    }
    return result;
}

}  // namespace skylume
