#version 450
// The in-scatter LUT, which combines the sky-view LUT and the aerial perspective LUT of Hillaire 2020. Each
// slice is a panorama of the radiance scattered in between the observer and one distance, where the paper
// uses camera froxels. Slices are stacked vertically, and the last is the sky view.
//
// The key light's Mie single scattering goes to a second plane without the phase function, whose peak is too
// narrow for the LUT's resolution. The alpha channels hold the Rayleigh and Mie column densities.
#include "runtime/sky/atmosphere_luts.glsl"

layout(local_size_x = skyGroupSize, local_size_y = skyGroupSize) in;
layout(binding = outputSlot, rgba16f) writeonly uniform image2DArray inScatterLut;

void main() {
    ivec2 id = getTexelInStrip();
    float rowCount = float(keyframe.inScatterSliceSize.y);
    bool isBelowHorizon = float(id.y) < 0.5 * rowCount;
    float rowFraction = skylumeComputeRowFraction(float(id.y), rowCount);
    SkylumeInScatterMapping mapping = keyframe.inScatterMapping;
    vec3 ray = convertAnglesToDirection(
        vec2((float(id.x) + 0.5) / float(keyframe.inScatterSliceSize.x),
             mix(mapping.horizonElevation, isBelowHorizon ? -0.5 * pi : mapping.maxElevation,
                 rowFraction * rowFraction)));
    // The march starts where the ray enters the atmosphere, which keeps it precise from orbit.
    SkylumeSliceRange range = skylumeComputeSliceRange(mapping, ray, isBelowHorizon);
    float startHeight = min(keyframe.observerHeight, atmosphereHeight);
    float startCosZenith = (mapping.observerRadius * ray.y + range.start) / (planetRadius + startHeight);
    // From a low observer, rays continue below the ground to reach geometry there.
    float rangeHeight = max(startHeight, 0.5);
    float maxDistance = isBelowHorizon && startCosZenith < 1.3 * computeHorizonCosZenith(rangeHeight)
                            ? 4.0 * intersectAtmosphereShell(rangeHeight, startCosZenith, 0.0, -1.0) + 2.0
                            : intersectAtmosphereShell(startHeight, startCosZenith, atmosphereHeight, 1.0);
    int stepsPerSlice = hideUniformFromCompiler(keyframe.inScatterStepsPerSlice);
    vec3 keyLightHighBands = evaluateMieHighBands(dot(ray, keyframe.lightDirection[0].xyz));
    float otherLightCosTheta = dot(ray, keyframe.lightDirection[1].xyz);
    vec3 otherLightHighBands = evaluateMieHighBands(otherLightCosTheta);
    // Around the change of the key light, the second plane is empty, so that its phase function does not jump.
    vec3 keyLightMiePhase = (1.0 - keyframe.miePlaneWeight) *
                            skylumeEvaluateMiePhase(dot(ray, keyframe.lightDirection[0].xyz), mieAnisotropy);
    vec3 otherLightMiePhase = skylumeEvaluateMiePhase(otherLightCosTheta, mieAnisotropy);

    vec4 inScatter = vec4(0.0);
    vec4 mieInScatter = vec4(0.0);
    vec3 transmittance = vec3(1.0);
    for (int slice = 0; slice < SKYLUME_SLICE_COUNT; ++slice) {
        ivec2 texel = id + ivec2(0, slice * int(keyframe.inScatterSliceSize.y));
        imageStore(inScatterLut, ivec3(texel, 2u * keyframe.layer), min(inScatter, 6e4));
        imageStore(inScatterLut, ivec3(texel, 2u * keyframe.layer + 1u), min(mieInScatter, 6e4));
        float sliceStart = skylumeComputeSliceDistance(range, float(slice));
        float sliceEnd = min(
            skylumeComputeSliceDistance(range, float(min(slice + 1, SKYLUME_SLICE_COUNT - 1))), maxDistance);
        float stepSize = (sliceEnd - sliceStart) / float(stepsPerSlice);
        for (int i = 0; i < stepsPerSlice && stepSize > 0.0; ++i) {
            float t = sliceStart + (float(i) + 0.5) * stepSize;
            float height = max(computeHeightAlongRay(startHeight, startCosZenith, t), 0.0);
            vec3 zenith = computeZenith(ray * (range.start + t));
            vec3 densities = computeDensities(height);
            vec3 extinction = computeExtinction(densities);
            vec3 weight = transmittance * integrateTransmittance(extinction, stepSize);
            int lightIndex = 0;
            do {
                float lightCosZenith = dot(zenith, keyframe.lightDirection[lightIndex].xyz);
                float cosTheta = dot(ray, keyframe.lightDirection[lightIndex].xyz);
                vec3 intensity = weight * keyframe.lightIntensity[lightIndex].rgb;
                vec3 direct = pi * intensity * sampleTransmittance(height, lightCosZenith);
                vec3 mie = direct * densities.y * getMieScattering();
                RadianceBands diffuse =
                    sampleMultiScattering(height, lightCosZenith, dot(zenith, ray), cosTheta);
                vec3 highBands = lightIndex == 0 ? keyLightHighBands : otherLightHighBands;
                inScatter.rgb += direct * densities.x * rayleighScattering * evaluateRayleighPhase(cosTheta) +
                                 intensity * computeMultiScatteringSource(diffuse, densities, highBands) +
                                 mie * (lightIndex == 0 ? keyLightMiePhase : otherLightMiePhase);
                mieInScatter.rgb += lightIndex == 0 ? mie * keyframe.miePlaneWeight : vec3(0.0);
            } while (++lightIndex < hideUniformFromCompiler(keyframe.lightCount));
            inScatter.rgb += weight * extinction * 1.5 * keyframe.airglow;
            inScatter.a += densities.x * stepSize;
            mieInScatter.a += densities.y * stepSize;
            transmittance *= exp(-extinction * stepSize);
            if (i + 1 == stepsPerSlice) {
                break;
            }
        }
    }
}
