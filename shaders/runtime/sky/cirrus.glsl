// Cirrus: a 2D cloud layer at cirrusHeight.
#ifndef RUNTIME_SKY_CIRRUS
#define RUNTIME_SKY_CIRRUS

#include "runtime/sky/cloud_shading.glsl"

const float maxCirrusWavelength = 7.0;

// Fractal noise, band-limited to wavelengths above `footprint` (km).
float sampleCirrusOpticalDepth(vec2 position, float footprint) {
    vec2 noisePosition = skylumeRotateOctave(position - 2.0 * keyframe.windOffset) / 17.0 + vec2(1.9, 6.4);
    vec3 lowFrequencyNoise = skylumeSampleNoise(0.55 * noisePosition, keyframe.seed + 30u);
    // Anisotropic scaling makes streaks, and domain warping by the low-frequency noise bends them.
    noisePosition = (noisePosition + 0.3 * lowFrequencyNoise.zy) * vec2(1.0, 2.6);
    float sum = 0.0;
    float amplitude = 1.0;
    float wavelength = maxCirrusWavelength;
    for (int octave = 0; octave < 8 && wavelength > footprint; ++octave) {
        vec3 noise = skylumeSampleNoise(noisePosition, keyframe.seed + 31u + uint(octave));
        sum += amplitude * noise.x * saturate(wavelength / footprint - 1.0);
        noisePosition = (noisePosition + 0.13 * noise.zy) * vec2(1.9, 2.1) + 3.1 + 0.1 * cloudEvolution;
        wavelength *= 0.5;
        amplitude *= 0.62;
    }
    float density = max(0.6 * sum + lowFrequencyNoise.x + mix(-0.2, 0.25, keyframe.cirrus), 0.0);
    return 0.55 * density * density * skylumeSmoothRamp(0.0, 0.2, keyframe.cirrus);
}

// No detail is computed beyond `maxDistance`, where opaque clouds hide it.
CloudFragment shadeCirrus(CloudView view, float maxDistance) {
    vec3 ray = view.direction;
    float heightAbove = keyframe.observerHeight - cirrusHeight;
    float rayLength = intersectAtmosphereShell(keyframe.observerHeight, ray.y, cirrusHeight, -sign(heightAbove));
    vec3 zenith = computeZenith(ray * rayLength);
    float cosIncidence = -sign(heightAbove) * dot(zenith, ray);
    float secant = 1.0 / max(cosIncidence, 0.05);
    // The sheet fades where it is seen edge on, and while the observer passes through it.
    float visibility = skylumeSmoothRamp(260.0, 120.0, rayLength) * skylumeSmoothRamp(0.0, 0.02, cosIncidence) *
                       skylumeSmoothRamp(0.0, 1.0, abs(heightAbove)) * step(0.0, rayLength) *
                       getUnoccludedFraction(view, rayLength) * sign(keyframe.cirrus);
    bool isOccluded = rayLength > maxDistance || visibility == 0.0;
    float cosTheta = dot(ray, keyframe.lightDirection[0].xyz);
    float opticalDepth =
        sampleCirrusOpticalDepth(ray.xz * rayLength,
                                 isOccluded ? maxCirrusWavelength : view.texelAngle * rayLength * secant) *
        sqrt(secant);
    float opacity = (1.0 - exp(-opticalDepth)) * visibility *
                    mix(0.15, 1.0, skylumeSmoothRamp(0.998, 0.97, cosTheta));

    float phase = 0.4 * skylumeEvaluateHenyeyGreenstein(cosTheta, 0.75) + 0.13;
    vec3 color = pi * phase * computeKeyLightIrradiance(cirrusHeight, zenith) +
                 1.3 * computeSkyIrradiance(cirrusHeight, zenith);
    AerialPerspective aerial = sampleAerialPerspective(ray, view.angles, rayLength, 1.0);
    return CloudFragment(vec4((aerial.inScatter + aerial.transmittance * color) * opacity, 1.0 - opacity), rayLength);
}

#endif
