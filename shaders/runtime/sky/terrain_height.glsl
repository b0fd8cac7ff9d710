// Terrain height field: ridged multifractal noise, whose amplitude is low around the observer. A position is
// the stereographic projection of the planet onto the observer's horizontal plane, in km.
#ifndef RUNTIME_SKY_TERRAIN_HEIGHT
#define RUNTIME_SKY_TERRAIN_HEIGHT

#include "runtime/sky/keyframe.glsl"

// Software drivers execute both sides of a branch, so they get a variant for the usual altitudes over land.
#ifdef IS_LOCAL_TERRAIN
const float nearGroundWeight = 0.0;
const float regionalWeight = 0.0;
const float planetaryWeight = 0.0;
const bool hasCoasts = false;
#else
float nearGroundWeight = skylumeSmoothRamp(maxNearGroundHeight, 0.02, keyframe.terrain.observerHeight);
float regionalWeight = keyframe.terrain.regionalWeight;
float planetaryWeight = keyframe.terrain.planetaryWeight;
bool hasCoasts = keyframe.terrain.kind == coastalTerrain;
#endif

// The weight of a noise octave, which is 0 where `minWavelength` does not resolve it.
float computeOctaveWeight(float wavelength, float minWavelength) {
    return saturate(wavelength / minWavelength - 1.0);
}

// `range` is the distance from the lowland. The first term keeps the ground below a low observer.
float computeMaxTerrainHeight(float range) {
    float scale = keyframe.terrain.scale;
    return min(0.3, 0.6 * keyframe.terrain.observerHeight + 0.06 * range) * min(scale, 1.0) +
           scale * (0.85 * skylumeSmoothRamp(0.8, 8.0, range) + 3.1 * skylumeSmoothRamp(8.0, 34.0, range));
}

// From near the ground, mountains surround the observer and end at localTerrainRadius. From higher up they
// form belts across the planet, divided by valleys. Gradient noise is 0 at the origin, so the zero contours
// that are the belts and the valleys pass through the observer.
float computeTerrainAmplitude(vec2 position, float minWavelength) {
    float range = length(position);
    float amplitude = computeMaxTerrainHeight(range) *
                      skylumeSmoothRamp(localTerrainRadius, 0.7 * localTerrainRadius, range);
    if (regionalWeight > 0.0 && range > 0.0) {
        vec3 valleyNoise = skylumeSampleNoise(position / 110.0, keyframe.seed + 30u);
        float valleyDistance =
            160.0 * abs(valleyNoise.x) * inversesqrt(dot(valleyNoise.yz, valleyNoise.yz) + 0.1);
        valleyDistance = mix(22.0, valleyDistance, computeOctaveWeight(50.0, minWavelength));
        float beltNoise = skylumeSampleNoise(position / 1900.0, keyframe.seed + 31u).x;
        float beltMask = 0.15 + 0.85 * skylumeSmoothRamp(0.15, 0.04, abs(beltNoise + 0.04 * valleyNoise.x));
        amplitude =
            mix(amplitude, beltMask * computeMaxTerrainHeight(min(valleyDistance, range)), regionalWeight);
    }
    return amplitude;
}

// Roughly the signed distance inland from the edge of a continent, which passes through the origin.
float computeContinentDistance(vec2 position, float minWavelength) {
    // Near the ground, the mountains give the coast its detail.
    minWavelength = max(minWavelength, 25.0 * (1.0 - planetaryWeight));
    float sum = -90.0 * skylumeSmoothRamp(300.0, 3000.0, length(position));
    float wavelength = 5200.0;
    float slope = 0.35;
    // Bends the lattice of the first octave, which would show as straight coasts.
    position += 500.0 * sin(position.yx / 900.0) * skylumeSmoothRamp(0.0, 1500.0, length(position));
    int octaveCount = hasCoasts && wavelength > minWavelength ? 11 : 0;
    for (int octave = 0; octave < octaveCount; ++octave) {
        vec3 noise = skylumeSampleNoise(position / wavelength, keyframe.seed + 70u + uint(octave));
        sum += slope * wavelength * computeOctaveWeight(wavelength, minWavelength) * noise.x;
        position = skylumeRotateOctave(position + 0.3 * wavelength * noise.x * noise.yz);
        slope *= 1.17;
        wavelength /= 2.3;
        if (wavelength <= minWavelength) {
            break;
        }
    }
    return hasCoasts ? sum : 1e6;
}

// Returns the height (x), its gradient (yz) and the local prominence (w), for an amplitude of 1.
vec4 sampleRidges(vec2 position, float minWavelength) {
    // The base wavelength grows with the scale, which limits the slopes.
    float wavelength = 11.0 * max(sqrt(keyframe.terrain.scale), 1.0);
    vec2 noisePosition = position / wavelength + vec2(3.7, 8.2);
    float maskNoise = skylumeSampleNoise(0.37 * noisePosition, keyframe.seed + 40u).x *
                      computeOctaveWeight(wavelength / 0.37, minWavelength);
    float mountainMask = 0.25 + 0.75 * skylumeSmoothRamp(-0.55, 0.5, maskNoise);

    float amplitude = 0.62;
    // Only the first octave has a mean, which remains when it is filtered out.
    vec3 sum = vec3(0.45 * amplitude * (1.0 - computeOctaveWeight(wavelength, minWavelength)), 0.0, 0.0);
    float prominence = 0.0;
    vec2 axis = vec2(1.0, 0.0);
    int octaveCount = wavelength > minWavelength && keyframe.terrain.scale > 0.0 ? 10 : 0;
    for (int octave = 0; octave < octaveCount; ++octave) {
        vec3 noise = skylumeSampleNoise(noisePosition, keyframe.seed + 41u + uint(octave));
        float smoothAbs = sqrt(noise.x * noise.x + 0.0004);
        float ridge = 1.0 - 2.1 * smoothAbs;
        vec2 slope = vec2(dot(noise.yz, axis), noise.z * axis.x - noise.y * axis.y);
        slope *= -4.2 * ridge * noise.x / (smoothAbs * wavelength);
        float weight = amplitude * computeOctaveWeight(wavelength, minWavelength);
        sum += weight * vec3(ridge * ridge - (octave == 0 ? 0.0 : 0.45), slope);
        prominence += (ridge * ridge - 0.45) * weight / (amplitude * float(octave + 1));
        // Multifractal weighting: low terrain gets less high-frequency detail.
        amplitude *= 0.47 * mix(0.8, 1.0, saturate(2.0 * sum.x));
        noisePosition = skylumeRotateOctave(noisePosition + 0.16 * noise.yz * noise.x) * 2.07;
        axis = skylumeRotateOctave(axis);
        wavelength /= 2.07;
        if (wavelength <= minWavelength) {
            break;
        }
    }
    return vec4(mountainMask * vec3(max(sum.x + 0.06, 0.0), sum.yz), prominence);
}

struct TerrainSample {
    float height;  // Negative on the sea floor.
    vec2 gradient;
    float prominence;
    float landFraction;
};

// Band-limited to `minWavelength` (km).
TerrainSample sampleTerrain(vec2 position, float minWavelength) {
    float continentDistance = computeContinentDistance(position, minWavelength);
    vec4 ridges = sampleRidges(position, minWavelength);
    ridges.xyz *=
        computeTerrainAmplitude(position, minWavelength) * skylumeSmoothRamp(-35.0, 5.0, continentDistance);
    // The base of the mountains sinks towards the sea, and at the origin is deeper than they are high.
    const float shelfWidth = 25.0;
    float shelfSlope =
        (0.3 * (min(keyframe.terrain.scale, 1.0) + keyframe.terrain.scale) + 0.05) / shelfWidth;
    float baseHeight = shelfSlope * (continentDistance - shelfWidth);
    float shoreHeightRange = 0.5 * minWavelength * (length(ridges.yz) + shelfSlope);
    return TerrainSample(ridges.x + min(baseHeight, 0.0), ridges.yz, ridges.w,
                         saturate(0.5 + (ridges.x + baseHeight) / shoreHeightRange));
}

#endif
