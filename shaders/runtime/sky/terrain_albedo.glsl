// The land's albedo: vegetation, rock and snow, and from orbit the climate zones.
#ifndef RUNTIME_SKY_TERRAIN_ALBEDO
#define RUNTIME_SKY_TERRAIN_ALBEDO

#include "runtime/sky/terrain_height.glsl"

// Three uncorrelated fractal noises from one: the first two fall with `gain` for each octave, and the third
// rises towards 1. All are 0 if `octaveCount` is.
vec3 sampleLandCoverNoise(vec2 position, float wavelength, int octaveCount, float gain, float footprint) {
    vec3 sum = vec3(0.0);
    float amplitude = 1.0;
    vec2 noisePosition = position / wavelength;
    octaveCount = wavelength > footprint ? octaveCount : 0;
    for (int octave = 0; octave < octaveCount; ++octave) {
        sum += skylumeSampleNoise(noisePosition, keyframe.seed + 60u) *
               computeOctaveWeight(wavelength, footprint) *
               vec3(amplitude, amplitude * amplitude, 1.0 - amplitude);
        noisePosition = skylumeRotateOctave(noisePosition) * 2.3;
        wavelength /= 2.3;
        amplitude *= gain;
        if (wavelength <= footprint) {
            break;
        }
    }
    return sum;
}

struct Climate {
    vec3 noise;
    float aridity;
    float polarness;  // The sine of the latitude, with noise.
};

// Deserts lie around the subtropical latitudes.
Climate sampleClimate(vec2 position, vec3 zenith, float footprint) {
    float weight = planetaryWeight;
    vec3 noise = weight * sampleLandCoverNoise(position, 2600.0, weight > 0.0 ? 6 : 0, 0.78, footprint);
    float sinLatitude = abs(dot(zenith, keyframe.terrain.planetAxis));
    float subtropicalOffset = (sinLatitude - 0.42) / 0.19;
    float aridity = 0.75 * exp(-subtropicalOffset * subtropicalOffset) + 0.75 * noise.x;
    return Climate(noise, aridity, weight * (sinLatitude - 0.07 * noise.x));
}

// Forest and meadow, relative to groundAlbedo. `cover` holds the noises of forest, tint and canopy.
vec3 computeVegetation(vec3 cover, float normalY, float footprint) {
    vec3 meadow =
        vec3(0.62, 0.68, 0.36) * (1.0 + vec3(0.24, 0.12, 0.2) * clamp(cover.y, -1.5, 1.5) + 0.05 * cover.z);
    vec3 forest = vec3(0.17, 0.24, 0.13) * max(1.0 + 0.42 * cover.z + vec3(0.25, 0.15, 0.0) * cover.y, 0.2);
    // The forest's edge widens by the noise that a texel averages.
    float edgeWidth = 0.1 + 0.45 * regionalWeight * skylumeSmoothRamp(0.0, 0.8, footprint);
    return mix(meadow, forest,
               skylumeSmoothRamp(-edgeWidth, edgeWidth, cover.x + 0.1 + 3.0 * (1.0 - normalY)));
}

// Grass and soil at scales below those of the land cover, for an observer near the ground.
vec3 computeGroundDetail(vec2 position, float weight, float footprint) {
    vec3 noise = weight * sampleLandCoverNoise(position, 0.0026, weight > 0.0 ? 7 : 0, 0.75, footprint);
    return exp(vec3(0.5, 0.3, 0.4) * noise.x + vec3(0.1, 0.04, 0.06) * noise.y + 0.3 * noise.z);
}

vec3 computeTerrainAlbedo(vec2 position, TerrainSample terrain, float normalY, Climate climate,
                          float footprint) {
    vec3 cover = sampleLandCoverNoise(position, 0.9, 7, 0.72, footprint);
    vec3 region =
        regionalWeight * sampleLandCoverNoise(position, 24.0, regionalWeight > 0.0 ? 4 : 0, 0.8, footprint);
    cover +=
        vec3(0.7, 0.5, 0.2) * (1.0 - 0.5 * planetaryWeight) * region + vec3(-1.1, 0.6, 0.1) * climate.noise;
    // The forest has no height, so a low observer stands in a meadow.
    cover.x -= 0.9 * nearGroundWeight * skylumeSmoothRamp(1.2, 0.1, length(position));

    vec3 ground = keyframe.groundAlbedo;
    vec3 desert = mix(vec3(0.2, 0.14, 0.055), vec3(0.44, 0.33, 0.13),
                      saturate(0.55 + 0.25 * climate.noise.y + 0.12 * climate.noise.z + 0.3 * region.x));
    float desertWeight =
        planetaryWeight *
        skylumeSmoothRamp(0.1, 0.7, climate.aridity - 0.3 * region.x - 0.12 * terrain.height);
    vec3 vegetation = mix(ground * computeVegetation(cover, normalY, footprint), desert, desertWeight);
    vec3 bareGround = ground * (0.9 + 0.2 * cover.x + 0.03 * cover.z) * exp(1.1 * climate.noise.x);
    // Vegetation appears only where green dominates groundAlbedo.
    float vegetationWeight = saturate(8.0 * (1.0 - max(ground.r, ground.b) / max(ground.g, 1e-3)));
    vec3 albedo = mix(bareGround, vegetation, vegetationWeight) *
                  computeGroundDetail(position, nearGroundWeight, footprint);

    float height = terrain.height + 0.2 * cover.x;
    albedo =
        mix(albedo, vec3(0.11, 0.11, 0.105), skylumeSmoothRamp(1.3, 2.0, height + 1.2 * (0.85 - normalY)));
    // A normal that averages many slopes is too level to hold snow.
    float snowNormalY = normalY - 0.12 * regionalWeight * skylumeSmoothRamp(0.05, 1.5, footprint);
    float snowWeight = max(skylumeSmoothRamp(2.25, 2.6, height + 2.4 * (snowNormalY - 0.86)),
                           skylumeSmoothRamp(0.9, 0.94, climate.polarness + 0.03 * region.x));
    // Ambient occlusion from local prominence: valleys are darker than ridges.
    float occlusion = 1.0 + 0.9 * clamp(terrain.prominence, -0.6, 0.3) * saturate(terrain.height);
    return mix(albedo, vec3(0.7), snowWeight) * occlusion;
}

// In twilight the exposure follows the bright sky, and a display would show dark land as black. This raises
// low albedos as the eye's local adaptation does, and leaves snow as it is.
vec3 adaptAlbedoToTwilight(vec3 albedo) {
    float gain = keyframe.twilightAlbedoGain * (1.0 - planetaryWeight);
    return albedo * (1.0 + gain) / (1.0 + gain * min(max(albedo.r, max(albedo.g, albedo.b)) / 0.5, 1.0));
}

#endif
