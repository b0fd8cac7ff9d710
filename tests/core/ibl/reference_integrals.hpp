#pragma once

#include <algorithm>
#include <cmath>
#include <numbers>
#include <vector>

#include "base/parallel.hpp"
#include "core/cubemap/face_basis.hpp"
#include "skylume/bake.hpp"

// Reference integrals for IBL baking: brute force over every texel of the sky, in double precision.
namespace skylume::test {

struct SkySample {
    glm::dvec3 direction;
    double solidAngle;
    glm::dvec3 radiance;
};

using SkySamples = std::vector<SkySample>;

inline SkySamples collectSamples(const Image& panorama) {
    const double azimuthStep = 2 * std::numbers::pi / panorama.width();
    const double polarStep = std::numbers::pi / panorama.height();
    SkySamples samples;
    for (std::uint32_t y = 0; y < panorama.height(); ++y) {
        const double polar = (y + 0.5) * polarStep;
        const double solidAngle = azimuthStep * (std::cos(y * polarStep) - std::cos((y + 1) * polarStep));
        for (std::uint32_t x = 0; x < panorama.width(); ++x) {
            const double azimuth = (x + 0.5) * azimuthStep - std::numbers::pi;
            samples.push_back(
                {{std::sin(polar) * std::sin(azimuth), std::cos(polar), std::sin(polar) * std::cos(azimuth)},
                 solidAngle,
                 toGlm(panorama.pixel(x, y))});
        }
    }
    return samples;
}

inline SkySamples collectSamples(const Cubemap& cube, std::uint32_t level = 0) {
    const std::uint32_t faceSize = cube.size(level);
    const auto computeAreaElement = [&](std::uint32_t x, std::uint32_t y) {
        const double s = 2.0 * x / faceSize - 1;
        const double t = 2.0 * y / faceSize - 1;
        return std::atan2(s * t, std::sqrt(1 + s * s + t * t));
    };
    SkySamples samples;
    for (const Face face : allFaces) {
        for (std::uint32_t y = 0; y < faceSize; ++y) {
            for (std::uint32_t x = 0; x < faceSize; ++x) {
                samples.push_back({glm::normalize(glm::dvec3(getTexelDirection(face, x, y, faceSize))),
                                   computeAreaElement(x + 1, y + 1) - computeAreaElement(x, y + 1) -
                                       computeAreaElement(x + 1, y) + computeAreaElement(x, y),
                                   toGlm(cube.face(face, level).pixel(x, y))});
            }
        }
    }
    return samples;
}

inline glm::dvec3 computeMeanRadiance(const SkySamples& sky) {
    glm::dvec3 flux(0);
    for (const SkySample& sample : sky) {
        flux += sample.solidAngle * sample.radiance;
    }
    return flux / (4 * std::numbers::pi);
}

/// Averages `sky` with weight D(h) max(N.L, 0). Roughness 1 gives irradiance / pi.
inline glm::dvec3 integrateGgxLobe(const SkySamples& sky, glm::dvec3 normal, double roughness) {
    const double alpha2 = std::pow(roughness, 4);
    glm::dvec3 sum(0);
    double weightSum = 0;
    for (const SkySample& sample : sky) {
        const double nDotL = glm::dot(normal, sample.direction);
        if (nDotL > 0) {
            const double denominator = (1 + nDotL) / 2 * (alpha2 - 1) + 1;
            const double weight = sample.solidAngle * nDotL / (denominator * denominator);
            sum += weight * sample.radiance;
            weightSum += weight;
        }
    }
    return sum / weightSum;
}

/// Returns specular mip `level`, or the irradiance cubemap if `level` equals the level count.
inline SkySamples collectLevelSamples(const BakedLighting& baked, std::uint32_t level) {
    return level < baked.roughness.size() ? collectSamples(baked.specular, level)
                                          : collectSamples(baked.irradiance);
}

/// Relative error per channel of the compared texels.
struct LevelError {
    double rms = 0;
    double maxError = 0;
    double energy = 0;  ///< Error of their total flux, in the channel where it is largest.
};

/// Compares about `sampleCount` evenly spaced texels of `level`, and several of its brightest, with the
/// reference.
inline LevelError measureLevelError(SkySamples level, const SkySamples& sky, double roughness,
                                    std::size_t sampleCount) {
    SkySamples selected;
    for (std::size_t i = 0; i < level.size(); i += (level.size() / sampleCount) | 1U) {
        selected.push_back(level[i]);
    }
    const std::size_t uniformCount = selected.size();
    std::ranges::sort(level, std::greater(), [](const SkySample& texel) { return texel.radiance.g; });
    for (std::size_t rank = 0; rank < level.size() / 16; rank += rank / 4 + 1) {
        selected.push_back(level[rank]);
    }
    std::vector<glm::dvec3> expected(selected.size());
    parallelFor(selected.size(), 1, [&](std::size_t i, std::size_t /*end*/) {
        expected[i] = integrateGgxLobe(sky, selected[i].direction, roughness);
    });

    LevelError error;
    glm::dvec3 fluxError(0);
    glm::dvec3 expectedFlux(0);
    for (std::size_t i = 0; i < selected.size(); ++i) {
        const glm::dvec3 relativeError = glm::abs(selected[i].radiance / expected[i] - 1.0);
        error.maxError = std::max({error.maxError, relativeError.r, relativeError.g, relativeError.b});
        if (i < uniformCount) {
            error.rms += glm::dot(relativeError, relativeError) / (3.0 * static_cast<double>(uniformCount));
            fluxError += selected[i].solidAngle * (selected[i].radiance - expected[i]);
            expectedFlux += selected[i].solidAngle * expected[i];
        }
    }
    const glm::dvec3 energy = glm::abs(fluxError / expectedFlux);
    return {std::sqrt(error.rms), error.maxError, std::max({energy.r, energy.g, energy.b})};
}

inline LevelError measureLevelError(const BakedLighting& baked, std::uint32_t level, const SkySamples& sky,
                                    std::size_t sampleCount) {
    return measureLevelError(collectLevelSamples(baked, level), sky,
                             level < baked.roughness.size() ? baked.roughness[level] : 1, sampleCount);
}

}  // namespace skylume::test
