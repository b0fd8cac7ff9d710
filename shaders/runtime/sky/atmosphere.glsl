// Scattering in the medium of medium.h, after Hillaire, "A Scalable and Production Ready Sky and Atmosphere
// Rendering Technique" (2020).
//
// Two departures from the paper keep it accurate at realistic aerosol densities. The multiple scattering LUT
// is directional (spherical harmonics up to band 2, and a lobe around the light) instead of isotropic. The
// tip of the Mie forward peak is treated as unscattered light: Wiscombe, "The Delta-M Method" (1977).
#ifndef RUNTIME_SKY_ATMOSPHERE
#define RUNTIME_SKY_ATMOSPHERE

#include "runtime/sky/keyframe.glsl"

float mieForwardFraction = computeMieForwardFraction();
vec3 deltaMMieExtinction = computeDeltaMMieExtinction();

// The Legendre moment of a Henyey-Greenstein lobe is g^order.
vec3 computeTruncatedMieMoment(vec3 wideMoment, float narrowMoment) {
    return mix(wideMoment, vec3(narrowMoment), SKYLUME_NARROW_LOBE_WEIGHT) - mieForwardFraction;
}

// The moments of orders 0 to 2 of the truncated Mie phase function, times 1 - f.
mat3 truncatedMieMoments = mat3(
    vec3(1.0 - mieForwardFraction), computeTruncatedMieMoment(mieAnisotropy, SKYLUME_NARROW_LOBE_ANISOTROPY),
    computeTruncatedMieMoment(mieAnisotropy* mieAnisotropy,
                              SKYLUME_NARROW_LOBE_ANISOTROPY* SKYLUME_NARROW_LOBE_ANISOTROPY));

// The g of the one Henyey-Greenstein lobe that approximates it.
vec3 truncatedMieAnisotropy = truncatedMieMoments[1] / truncatedMieMoments[0];

// Aerosol beyond this density stands for fog, whose droplets absorb nothing. It shortens the view and hides
// the sun and its aureole, but leaves the mean of the diffuse light as it is.
const float maxHazeScale = 50.0;

float getAerosolScale() {
#ifdef IGNORE_FOG
    return min(keyframe.aerosolScale, maxHazeScale);
#else
    return keyframe.aerosolScale;
#endif
}

vec3 getMieScattering() {
    return mieExtinction * mieAlbedo * getAerosolScale();
}

// Delta-M scaled extinction, sigma_t - f sigma_s. It is linear in `densities`, so column densities give the
// optical depth.
vec3 computeExtinction(vec3 densities) {
    return densities.x * rayleighScattering + densities.z * ozoneAbsorption +
           densities.y * deltaMMieExtinction * getAerosolScale();
}

float evaluateRayleighPhase(float cosTheta) {
    return 3.0 / (16.0 * pi) * (1.0 + cosTheta * cosTheta);
}

// Integral of exp(-extinction t) over [0, stepSize]. Below an optical depth of 0.01 the closed form loses
// precision, so its first-order Taylor series is used.
vec3 integrateTransmittance(vec3 extinction, float stepSize) {
    vec3 opticalDepth = extinction * stepSize;
    return stepSize * mix((1.0 - exp(-opticalDepth)) / max(opticalDepth, 1e-6), 1.0 - 0.5 * opticalDepth,
                          step(opticalDepth, vec3(0.01)));
}

const ivec2 opticalDepthLutSize = ivec2(opticalDepthLutWidth, opticalDepthLutHeight);
const ivec2 multiScatteringLutSize = ivec2(multiScatteringLutWidth, multiScatteringLutHeight);
// Signed square root of the lowest light's cosZenith in the multiple scattering LUT (-22.6 degrees elevation
// on Earth).
float minLightCosZenithSqrt = -min(0.62 * sqrt(computeTwilightScale()), 1.0);

// Maps [0, 1] to the range from the first texel centre to the last.
vec2 mapUnitToTexelCenters(vec2 unitUv, ivec2 size) {
    return (clamp(unitUv, 0.0, 1.0) * vec2(size - 1) + 0.5) / vec2(size);
}

#endif
