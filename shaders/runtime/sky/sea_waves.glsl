// The slopes of the sea's waves. Lengths are in metres.
#ifndef RUNTIME_SKY_SEA_WAVES
#define RUNTIME_SKY_SEA_WAVES

#include "runtime/sky/sea_surface.glsl"
#include "runtime/sky/terrain_height.glsl"

// Capillary ripples; each octave from here to the spectrum's peak has the same slope variance.
const float minRippleLength = 0.04;

struct Waves {
    vec2 slope;
    float meanSquareSlope;  // Of the waves that a texel does not resolve.
};

// Gusts and slicks scale the slope variance of the short waves. The mean is about 1.
float sampleGusts(vec2 position, float footprint) {
    float sum = 0.0;
    float wavelength = 9000.0;
    position *= vec2(0.45, 1.0);
    int octaveCount = wavelength > footprint ? 6 : 0;
    for (int octave = 0; octave < octaveCount; ++octave) {
        vec3 noise = skylumeSampleNoise(position / wavelength + 0.37, keyframe.seed + 90u + uint(octave));
        sum += noise.x * computeOctaveWeight(wavelength, footprint);
        position += 0.08 * wavelength * noise.yz;
        wavelength /= 2.7;
    }
    return exp(0.45 * sum);
}

// `footprint` is a texel's size on the mean surface, along and across the view.
//
// At a grazing angle the waves' height, and not their length, sets their size on the screen. So the noise is
// evaluated in a space that is compressed with distance, and more along the view than across it.
Waves sampleWaves(vec2 position, vec2 footprint) {
    float aspectRatio = length(vec2(1.0, length(position) / (11000.0 * keyframe.terrain.observerHeight)));
    float compression = 0.5 + 0.5 * aspectRatio;
    float minWavelength = max(1.1 * max(footprint.x / aspectRatio, footprint.y), minRippleLength);
    // Of a sea that has developed halfway to the Pierson-Moskowitz spectrum.
    float peakWavelength = 2.0 + 0.3 * keyframe.terrain.windSpeed * keyframe.terrain.windSpeed;
    float gustFactor = sampleGusts(position, 2.0 * minWavelength);
    float meanSquareSlope = computeMeanSquareSlope() * gustFactor;
    float octaveVariance = meanSquareSlope / log2(peakWavelength / minRippleLength);

    Waves waves = Waves(vec2(0.0), meanSquareSlope);
    vec2 noisePosition = position / compression;
    // A texel that averages many waves still differs from the next, which longer octaves imitate.
    float maxWavelength = clamp(5.0 * minWavelength, 2.0 * peakWavelength, 32.0 * peakWavelength);
    int firstOctave = int(floor(log2(maxWavelength / compression)));
    int endOctave = int(floor(log2(minWavelength / compression)));
    for (int octave = firstOctave; octave > endOctave; --octave) {
        float cellSize = exp2(float(octave));
        float wavelength = cellSize * compression;
        // The shortest octaves make up for the contrast that the terrain map's filter removes.
        float sharpening = 0.7 + 4.0 * minWavelength / wavelength;
        float variance = octaveVariance * sharpening * saturate(peakWavelength / wavelength) *
                         computeOctaveWeight(maxWavelength, wavelength) *
                         computeOctaveWeight(wavelength, minWavelength);
        // Crests are longer than the waves, and spread around the wind's direction.
        float angle = 1.3 + 0.55 * sin(2.4 * float(octave));
        vec2 along = vec2(sin(angle), cos(angle));
        vec2 across = 0.55 * vec2(along.y, -along.x);
        vec3 noise = skylumeSampleNoise(
            vec2(dot(noisePosition, along), dot(noisePosition, across)) / cellSize + 0.618 * float(octave),
            keyframe.seed + uint(octave + 140));
        // 1.25 normalises the gradient's variance.
        vec2 slope = 1.25 * sqrt(variance) * (noise.y * along + noise.z * across);
        waves.slope += slope;
        waves.meanSquareSlope -= variance;
        // Water moves towards the crests, which sharpens them.
        noisePosition -= 0.5 * cellSize * slope;
    }
    waves.meanSquareSlope = max(waves.meanSquareSlope, 0.2 * meanSquareSlope);
    return waves;
}

#endif
