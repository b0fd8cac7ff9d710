#include "core/ibl/reference_integrals.hpp"
#include "support/files.hpp"

namespace skylume::test {
namespace {

/// Integrates the BRDF of docs/shading.md over a grid of half vectors that is uniform in log(tan(theta)).
glm::dvec2 integrateReferenceDfg(double nDotV, double roughness) {
    constexpr int slopeStepCount = 1000;
    constexpr int azimuthStepCount = 100;
    constexpr double logStep = 20.0 / slopeStepCount;
    const double a2 = std::pow(roughness, 4);
    const glm::dvec3 view(std::sqrt(1 - nDotV * nDotV), 0, nDotV);
    glm::dvec2 sum(0);
    for (int i = 0; i < slopeStepCount; ++i) {
        const double polar = std::atan(std::exp((i + 0.5) * logStep - 14));
        const double sinTheta = std::sin(polar);
        const double nDotH = std::cos(polar);
        const double distribution = a2 / (std::numbers::pi * std::pow(nDotH * nDotH * (a2 - 1) + 1, 2));
        const double solidAngle =
            sinTheta * sinTheta * nDotH * logStep * 2 * std::numbers::pi / azimuthStepCount;
        for (int j = 0; j < azimuthStepCount; ++j) {
            const double vDotH =
                view.x * sinTheta * std::cos((j + 0.5) * std::numbers::pi / azimuthStepCount) + nDotV * nDotH;
            const double nDotL = 2 * vDotH * nDotH - nDotV;
            if (nDotL > 0) {
                const double visibility = 0.5 / (nDotL * std::sqrt(nDotV * nDotV * (1 - a2) + a2) +
                                                 nDotV * std::sqrt(nDotL * nDotL * (1 - a2) + a2));
                const double fresnel = std::pow(1 - vDotH, 5);
                sum += distribution * visibility * nDotL * 4 * vDotH * solidAngle *
                       glm::dvec2(1 - fresnel, fresnel);
            }
        }
    }
    return sum;
}

TEST(BrdfLut, MatchesTheReferenceIntegral) {
    const Image lut = brdfTable(64);
    for (const std::uint32_t y : {0U, 3U, 10U, 20U, 40U, 63U}) {
        for (const std::uint32_t x : {0U, 2U, 9U, 30U, 63U}) {
            const glm::dvec2 expected = integrateReferenceDfg((x + 0.5) / 64, (y + 0.5) / 64);
            EXPECT_NEAR(lut.pixel(x, y).r, expected.x, 0.001) << x << ", " << y;
            EXPECT_NEAR(lut.pixel(x, y).g, expected.y, 0.001) << x << ", " << y;
        }
    }
}

TEST(BrdfLut, RejectsOutOfRangeSizes) {
    EXPECT_CONTAINS(captureErrorMessage([] { return brdfTable(0); }), "limit");
    EXPECT_CONTAINS(captureErrorMessage([] { return brdfTable(5000); }), "limit");
}

}  // namespace
}  // namespace skylume::test
