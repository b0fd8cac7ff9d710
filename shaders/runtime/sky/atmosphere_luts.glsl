// Transmittance, multiple scattering and sky irradiance, from the LUTs of optical_depth_lut.comp and
// multi_scattering_lut.comp.
#ifndef RUNTIME_SKY_ATMOSPHERE_LUTS
#define RUNTIME_SKY_ATMOSPHERE_LUTS

#include "runtime/sky/atmosphere.glsl"

layout(binding = opticalDepthLutSlot) uniform sampler2D opticalDepthLut;
layout(binding = multiScatteringLutSlot) uniform sampler2D multiScatteringLut;

// Rayleigh, Mie and ozone column densities up to the top of the atmosphere, in km.
vec3 sampleColumnDensities(float height, float cosZenith) {
    float horizonCosZenith = computeHorizonCosZenith(height);
    vec2 unitUv = sqrt(
        max(vec2((cosZenith - horizonCosZenith) / (1.0 - horizonCosZenith), height / atmosphereHeight), 0.0));
    return textureLod(opticalDepthLut, mapUnitToTexelCenters(unitUv, opticalDepthLutSize), 0.0).xyz;
}

// Transmittance to the top of the atmosphere (Beer-Lambert), times the planet's soft shadow.
vec3 sampleTransmittance(float height, float cosZenith) {
    return exp(-computeExtinction(sampleColumnDensities(height, cosZenith))) *
           skylumeSmoothRamp(-0.006, 0.006, cosZenith - computeHorizonCosZenith(height));
}

// Scattered radiance from one direction, split by spherical harmonic band.
struct RadianceBands {
    vec3 band0;
    vec3 band1;
    vec3 band2;
    vec3 lightMoment3;  // The mean of radiance times P_3 of the angle to the light.
};

// The unnormalised harmonics of bands 1 and 2, with pole +Y, that are even in z. The others vanish for a
// light in the x-y plane.
void evaluateShBasis(vec3 v, out vec2 basis1, out vec3 basis2) {
    basis1 = v.xy;
    basis2 = vec3(1.5 * v.y * v.y - 0.5, v.x * v.y, v.x * v.x - v.z * v.z);
}

vec3 sampleMultiScatteringPlane(vec2 uv, int plane) {
    return textureLod(multiScatteringLut,
                      vec2(uv.x, (uv.y + float(plane)) / float(multiScatteringPlaneCount)), 0.0)
        .rgb;
}

vec2 computeMultiScatteringUv(float height, float lightCosZenith) {
    vec2 unitUv = vec2((sign(lightCosZenith) * sqrt(abs(lightCosZenith)) - minLightCosZenithSqrt) /
                           (1.0 - minLightCosZenithSqrt),
                       sqrt(height / atmosphereHeight));
    return mapUnitToTexelCenters(unitUv, multiScatteringLutSize);
}

// Scattered radiance from the direction with `cosZenith` whose angle to the light has the cosine `cosTheta`.
// Band l is (2 l + 1) times the mean of radiance times P_l; the factors 3 and 0.75 come from expanding P_2 by
// the addition theorem.
RadianceBands sampleMultiScattering(float height, float lightCosZenith, float cosZenith, float cosTheta) {
    float sinZenithSquared = max(1.0 - cosZenith * cosZenith, 0.0);
    float x = (cosTheta - cosZenith * lightCosZenith) *
              inversesqrt(max(1.0 - lightCosZenith * lightCosZenith, 1e-6));
    x = clamp(x, -sqrt(sinZenithSquared), sqrt(sinZenithSquared));
    vec2 basis1;
    vec3 basis2;
    evaluateShBasis(vec3(x, cosZenith, sqrt(max(sinZenithSquared - x * x, 0.0))), basis1, basis2);

    vec2 uv = computeMultiScatteringUv(height, lightCosZenith);
    RadianceBands radiance;
    radiance.band0 = exp2(sampleMultiScatteringPlane(uv, 0));
    radiance.band1 =
        3.0 * radiance.band0 *
        (basis1.x * sampleMultiScatteringPlane(uv, 1) + basis1.y * sampleMultiScatteringPlane(uv, 2));
    radiance.band2 =
        5.0 * radiance.band0 *
        (basis2.x * sampleMultiScatteringPlane(uv, 3) + 3.0 * basis2.y * sampleMultiScatteringPlane(uv, 4) +
         0.75 * basis2.z * sampleMultiScatteringPlane(uv, 5));
    radiance.lightMoment3 = radiance.band0 * sampleMultiScatteringPlane(uv, 6);
    return radiance;
}

// Mie scattering of the bands above 2, per unit of RadianceBands::lightMoment3. They are mostly the aureole,
// whose moments fall by g from band to band. Scattered again, it is a Henyey-Greenstein lobe of g^2.
vec3 evaluateMieHighBands(float cosTheta) {
    vec3 g = truncatedMieAnisotropy;
    vec3 lowBands = 1.0 + g * g * (3.0 * cosTheta + g * g * (7.5 * cosTheta * cosTheta - 2.5));
    return truncatedMieMoments[0] *
           (4.0 * pi * skylumeEvaluateHenyeyGreensteinRgb(cosTheta, g * g) - lowBands) / (g * g * g);
}

// Radiance scattered in per kilometre. Convolution with a phase function scales each band by that function's
// Legendre moment; Rayleigh's are 1, 0 and 0.1.
vec3 computeMultiScatteringSource(RadianceBands radiance, vec3 densities, vec3 mieHighBands) {
    vec3 aureole = truncatedMieMoments[2] * radiance.band2 + mieHighBands * radiance.lightMoment3;
    vec3 mie = max(truncatedMieMoments[0] * radiance.band0 + truncatedMieMoments[1] * radiance.band1 +
                       aureole * maxHazeScale / max(getAerosolScale(), maxHazeScale),
                   0.0);
    return densities.x * rayleighScattering * (radiance.band0 + 0.1 * radiance.band2) +
           densities.y * getMieScattering() * mie;
}

// Sky irradiance / pi on a horizontal surface, for a light of intensity 1. The clamped cosine scales bands 1
// and 2 by 2/3 and 1/4 (Ramamoorthi and Hanrahan 2001), which with 2 l + 1 gives 2 and 1.25.
vec3 sampleSkyIrradiance(float height, float lightCosZenith) {
    vec2 uv = computeMultiScatteringUv(height, lightCosZenith);
    return exp2(sampleMultiScatteringPlane(uv, 0)) *
           (1.0 + 2.0 * sampleMultiScatteringPlane(uv, 2) + 1.25 * sampleMultiScatteringPlane(uv, 3));
}

// Sky irradiance / pi from the sun, the moon and airglow.
vec3 computeSkyIrradiance(float height, vec3 zenith) {
    vec3 sum = 1.5 * keyframe.airglow;
    int i = 0;
    do {
        sum += keyframe.lightIntensity[i].rgb *
               sampleSkyIrradiance(height, dot(zenith, keyframe.lightDirection[i].xyz));
    } while (++i < hideUniformFromCompiler(keyframe.lightCount));
    return sum;
}

vec3 computeKeyLightIrradiance(float height, vec3 zenith) {
    return keyframe.lightIntensity[0].rgb *
           sampleTransmittance(height, dot(zenith, keyframe.lightDirection[0].xyz));
}

#endif
