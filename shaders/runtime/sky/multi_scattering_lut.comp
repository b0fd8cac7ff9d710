#version 450
// Multiple scattering LUT (Hillaire 2020), by height and light elevation, for a light of intensity 1. Plane 0
// holds log2 of the mean scattered radiance, and planes 1 to 6 its spherical harmonic moments divided by that
// mean. Each dispatch is one fixed-point iteration on the previous LUT. From a black LUT, it gives the
// paper's estimate.
#define IGNORE_FOG
#include "runtime/sky/atmosphere_luts.glsl"

const int skyRingCount = 9;
const int groundRingCount = 7;
const int azimuthCount = 5;
const int rayCount = (skyRingCount + groundRingCount) * azimuthCount;
const int stepCount = 9;

// A workgroup computes one texel of each plane, with one thread for each ray.
layout(local_size_x = rayCount) in;
layout(binding = outputSlot, rgba32f) writeonly uniform image2D outputLut;

// Both are weighted by the ray's fraction of the sphere.
shared vec3 rayRadiances[rayCount];
shared vec3 rayTransfers[rayCount];
shared vec3 rayDirections[rayCount];

// Ray marches the radiance that arrives along `ray`. `transfer` is the radiance that would arrive under
// uniform illumination of 1; its mean over the sphere is the paper's f_ms.
vec3 integrateRadiance(float height, vec3 ray, vec3 light, bool hitsGround, out vec3 transfer) {
    float rayLength = hitsGround ? intersectAtmosphereShell(height, ray.y, 0.0, -1.0)
                                 : intersectAtmosphereShell(height, ray.y, atmosphereHeight, 1.0);
    float cosTheta = dot(ray, light);
    vec3 miePhase =
        truncatedMieMoments[0] * skylumeEvaluateHenyeyGreensteinRgb(cosTheta, truncatedMieAnisotropy);
    vec3 mieHighBands = evaluateMieHighBands(cosTheta);
    float radius = planetRadius + height;
    vec3 radiance = vec3(0.0);
    vec3 transmittance = vec3(1.0);
    transfer = vec3(0.0);
    for (int i = 0; i < stepCount; ++i) {
        // Quadratic spacing puts short steps at the low, dense end of the ray.
        float u = (float(hitsGround ? stepCount - 1 - i : i) + 0.5) / float(stepCount);
        float t = rayLength * (hitsGround ? 1.0 - u * u : u * u);
        float stepSize = rayLength * 2.0 * u / float(stepCount);
        float sampleHeight = max(computeHeightAlongRay(height, ray.y, t), 0.0);
        vec2 cosZeniths =
            (radius * vec2(light.y, ray.y) + t * vec2(cosTheta, 1.0)) / (planetRadius + sampleHeight);

        vec3 densities = computeDensities(sampleHeight);
        vec3 rayleigh = densities.x * rayleighScattering;
        vec3 mie = densities.y * getMieScattering();
        vec3 singleScattering = pi * sampleTransmittance(sampleHeight, cosZeniths.x) *
                                (rayleigh * evaluateRayleighPhase(cosTheta) + mie * miePhase);
        vec3 extinction = computeExtinction(densities);
        vec3 weight = transmittance * integrateTransmittance(extinction, stepSize);
        radiance += weight * (singleScattering +
                              computeMultiScatteringSource(
                                  sampleMultiScattering(sampleHeight, cosZeniths.x, cosZeniths.y, cosTheta),
                                  densities, mieHighBands));
        transfer += weight * (rayleigh + mie * (1.0 - mieForwardFraction));
        transmittance *= exp(-extinction * stepSize);
    }
    float lightCosZenith = (radius * light.y + rayLength * cosTheta) / planetRadius;
    vec3 groundThroughput = hitsGround ? transmittance * keyframe.groundAlbedo : vec3(0.0);
    transfer += 0.5 * groundThroughput;
    return radiance +
           groundThroughput * (sampleTransmittance(0.0, lightCosZenith) * max(lightCosZenith, 0.0) +
                               sampleSkyIrradiance(0.0, lightCosZenith));
}

void main() {
    ivec2 id = ivec2(gl_WorkGroupID.xy);
    vec2 unitUv = vec2(id) / vec2(multiScatteringLutSize - 1);
    float cosZenithSqrt = mix(minLightCosZenithSqrt, 1.0, unitUv.x);
    float lightCosZenith = cosZenithSqrt * abs(cosZenithSqrt);
    vec3 light = vec3(sqrt(max(1.0 - lightCosZenith * lightCosZenith, 0.0)), lightCosZenith, 0.0);
    float height = clamp(unitUv.y * unitUv.y * atmosphereHeight, 0.002, 0.99 * atmosphereHeight);
    float horizonCosZenith = computeHorizonCosZenith(height);

    // Rings are spaced quadratically from the horizon, where radiance changes fastest. By symmetry about the
    // light's vertical plane, azimuths cover only [0, pi]. They are densest towards the light.
    int rayIndex = int(gl_LocalInvocationID.x);
    int ring = rayIndex / azimuthCount;
    bool hitsGround = ring >= skyRingCount;
    float ringCount = float(hitsGround ? groundRingCount : skyRingCount);
    float u = (float(hitsGround ? ring - skyRingCount : ring) + 0.5) / ringCount;
    float span = (hitsGround ? -1.0 : 1.0) - horizonCosZenith;
    float cosZenith = horizonCosZenith + span * (u * u + 0.25 / (ringCount * ringCount));
    float evenAzimuth = pi * (float(rayIndex - ring * azimuthCount) + 0.5) / float(azimuthCount);
    float azimuth = evenAzimuth - 0.5 * sin(evenAzimuth);
    vec3 ray =
        vec3(cos(azimuth), 0.0, sin(azimuth)) * sqrt(1.0 - cosZenith * cosZenith) + vec3(0.0, cosZenith, 0.0);
    float solidAngleFraction =
        abs(span) * u * (1.0 - 0.5 * cos(evenAzimuth)) / (ringCount * float(azimuthCount));
    vec3 transfer;
    rayRadiances[rayIndex] =
        solidAngleFraction * max(integrateRadiance(height, ray, light, hitsGround, transfer), 0.0);
    rayTransfers[rayIndex] = solidAngleFraction * transfer;
    rayDirections[rayIndex] = ray;
    barrier();

    vec3 meanRadiance = vec3(0.0);
    vec3 meanTransfer = vec3(0.0);
    mat2x3 band1Sums = mat2x3(0.0);
    mat3 band2Sums = mat3(0.0);
    vec3 lightMoment3Sum = vec3(0.0);
    for (int i = 0; i < rayCount && rayIndex == 0; ++i) {
        vec3 radiance = rayRadiances[i];
        vec2 basis1;
        vec3 basis2;
        evaluateShBasis(rayDirections[i], basis1, basis2);
        meanRadiance += radiance;
        meanTransfer += rayTransfers[i];
        band1Sums += mat2x3(radiance * basis1.x, radiance * basis1.y);
        band2Sums += mat3(radiance * basis2.x, radiance * basis2.y, radiance * basis2.z);
        float cosTheta = dot(rayDirections[i], light);
        lightMoment3Sum += radiance * cosTheta * (2.5 * cosTheta * cosTheta - 1.5);
    }

    if (rayIndex != 0) {
        return;
    }

    // The radiance that this iteration added scatters again. Higher orders multiply it by the geometric
    // series f_ms + f_ms^2 + ... = f_ms / (1 - f_ms).
    vec3 previousMean =
        exp2(sampleMultiScatteringPlane(mapUnitToTexelCenters(unitUv, multiScatteringLutSize), 0));
    meanRadiance =
        max(meanRadiance + (meanRadiance - previousMean) * meanTransfer / (1.0 - min(meanTransfer, 0.95)),
            0.5 * meanRadiance) +
        1e-20;
    ivec2 planeOffset = ivec2(0, multiScatteringLutSize.y);
    imageStore(outputLut, id, vec4(log2(meanRadiance), 0.0));
    imageStore(outputLut, id + planeOffset, vec4(band1Sums[0] / meanRadiance, 0.0));
    imageStore(outputLut, id + 2 * planeOffset, vec4(band1Sums[1] / meanRadiance, 0.0));
    imageStore(outputLut, id + 3 * planeOffset, vec4(band2Sums[0] / meanRadiance, 0.0));
    imageStore(outputLut, id + 4 * planeOffset, vec4(band2Sums[1] / meanRadiance, 0.0));
    imageStore(outputLut, id + 5 * planeOffset, vec4(band2Sums[2] / meanRadiance, 0.0));
    imageStore(outputLut, id + 6 * planeOffset, vec4(lightMoment3Sum / meanRadiance, 0.0));
}
