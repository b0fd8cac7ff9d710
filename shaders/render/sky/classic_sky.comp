#version 450
// The classic sky: a stylised low-dynamic-range sky that depends only on direction. Loop counts are 0 where a
// layer is not visible, because software drivers execute both sides of a branch.
#include "skylume/sky_noise.hlsli"
#include "skylume/cube.hlsli"

layout(local_size_x = 16, local_size_y = 16) in;

layout(std140, binding = 0) uniform ClassicSkyConstants {
    vec3 sunDirection;
    float sunIntensity;
    vec2 windOffset;
    float cloudCoverage;
    float terrainScale;
    float minRidgeHeight;
    uint seed;
    uint faceSize;
};
layout(binding = 1, rgba16f) writeonly uniform image2DArray cube;

const vec3 zenithColor = vec3(0.045, 0.17, 0.56);
const vec3 middleColor = vec3(0.22, 0.47, 0.86);
const vec3 horizonColor = vec3(0.74, 0.83, 0.91);
const vec3 sunColor = vec3(1.0, 0.94, 0.80);

// Screen blend mode, which never exceeds 1.
vec3 blendScreen(vec3 color, vec3 light) {
    return color + light * (1.0 - color);
}

vec3 computeSkyGradient(float cosZenith, float glow) {
    float horizonWeight = 1.0 - max(cosZenith, 0.0);
    float horizonWeightCubed = horizonWeight * horizonWeight * horizonWeight;
    vec3 color = mix(mix(zenithColor, middleColor, horizonWeight * horizonWeight), horizonColor,
                     horizonWeightCubed * horizonWeightCubed * horizonWeight);
    return blendScreen(color, mix(vec3(0.72, 0.95, 1.0), sunColor, glow) * 0.6 * glow);
}

vec3 compositeSun(vec3 color, float chord, float texelAngle) {
    float halo = 1.0 / (1.0 + chord * chord / 0.0016);
    float disc = skylumeSmoothRamp(0.024 + texelAngle, 0.018, chord) * min(0.03 / texelAngle, 1.0);
    return blendScreen(color, min(sunColor * 1.1 * halo + disc, 1.0) * sunIntensity);
}

vec3 compositeClouds(vec3 color, vec3 direction, float glow, float texelAngle) {
    float cosZenith = max(direction.y, 0.0);
    float planeDistance = 1.0 / (cosZenith + 0.16);
    vec2 position = direction.xz * planeDistance * 1.5 + vec2(7.3, 2.9) - 0.3 * windOffset;
    // Fake lighting from the directional derivative of density towards the zenith and the sun.
    vec2 lightOffset = 0.8 * (sunDirection.xz - direction.xz) - 1.1 * direction.xz;
    float threshold = mix(0.4, -0.66, cloudCoverage) + 0.9 * glow * (1.0 - cloudCoverage);
    float density = -threshold;
    float relief = 0.0;
    float amplitude = 1.0;
    float reliefAmplitude = 1.0;
    float footprint = texelAngle * planeDistance * planeDistance * 1.5;
    int octaveCount = cosZenith > 0.0 && cloudCoverage > 0.0 ? 7 : 0;
    // Exits once the remaining octaves cannot make the density positive.
    for (int octave = 0; octave < octaveCount && density > -1.3 * amplitude; ++octave) {
        vec3 noise = skylumeSampleNoise(position, seed + uint(octave)) * saturate(1.5 - 2.0 * footprint);
        density += amplitude * noise.x;
        relief -= reliefAmplitude * dot(noise.yz, lightOffset);
        position = skylumeRotateOctave(position + 0.12 * noise.yz * amplitude) * 2.17;
        lightOffset = skylumeRotateOctave(lightOffset);
        footprint *= 2.17;
        amplitude *= 0.52;
        reliefAmplitude *= 0.5;
    }
    float thickness = max(density, 0.0);
    float light = skylumeSmoothRamp(-1.2, 1.0, 0.7 * relief + 0.7 - 3.2 * thickness);
    vec3 cloud = mix(vec3(0.47, 0.55, 0.70), vec3(0.98, 0.96, 0.93), light);
    cloud = mix(blendScreen(cloud, sunColor * glow), horizonColor, skylumeSmoothRamp(0.3, 0.0, cosZenith) * 0.6);
    return mix(
        color, cloud,
        skylumeSmoothRamp(0.0, 0.22, density) * skylumeSmoothRamp(0.04, 0.22, cosZenith) * min(cloudCoverage * 20.0, 1.0));
}

// Three ridged-noise silhouettes, back to front, each darker than the last and fogged at its base.
vec3 compositeFarRidges(vec3 color, vec3 direction, vec2 horizontalDirection, vec3 hazeColor,
                        float texelAngle) {
    int ridgeCount = direction.y > -0.02 && direction.y < 0.27 * terrainScale ? 3 : 0;
    for (int ridgeIndex = 0; ridgeIndex < ridgeCount; ++ridgeIndex) {
        float proximity = float(ridgeIndex) / 2.0;
        vec2 position = horizontalDirection * (3.4 - 0.7 * proximity) + 11.3 * float(ridgeIndex);
        float height = 0.135 - 0.065 * proximity;
        float amplitude = 0.07 - 0.018 * proximity;
        for (int octave = 0; octave < 2 * ridgeCount; ++octave) {
            height += amplitude * (0.22 - abs(skylumeSampleNoise(position, seed + 16u).x)) * 1.4;
            position = skylumeRotateOctave(position) * 2.1;
            amplitude *= 0.46;
        }
        height *= terrainScale;
        vec3 crest = mix(vec3(0.27, 0.42, 0.68), vec3(0.085, 0.2, 0.37), proximity);
        float mist = skylumeSmoothRamp(0.11 * terrainScale + 1e-4, -0.02 * terrainScale, height - direction.y);
        vec3 rock = mix(hazeColor, crest, 0.6 + 0.4 * mist * mist);
        color = mix(color, rock, skylumeSmoothRamp(texelAngle, -texelAngle, direction.y - height));
    }
    return color;
}

// Adds two angles given as (cosine, sine).
vec2 multiplyComplex(vec2 a, vec2 b) {
    return vec2(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x);
}

// 0.075 + 0.050 sin(3a + 1) + 0.030 sin(7a + 2) + 0.014 sin(17a), by angle addition instead of sin().
float computeRidgeProfile(vec2 a) {
    vec2 a3 = multiplyComplex(multiplyComplex(a, a), a);
    vec2 a7 = multiplyComplex(multiplyComplex(a3, a3), a);
    vec2 a17 = multiplyComplex(multiplyComplex(a7, a7), a3);
    return 0.075 + 0.050 * multiplyComplex(a3, vec2(cos(1.0), sin(1.0))).y +
           0.030 * multiplyComplex(a7, vec2(cos(2.0), sin(2.0))).y + 0.014 * a17.y;
}

vec3 compositeTerrain(vec3 color, vec3 direction, vec2 horizontalDirection, vec3 hazeColor,
                      float texelAngle) {
    float profile = computeRidgeProfile(horizontalDirection.yx);
    float height = max(minRidgeHeight, profile) * terrainScale;
    float shade = height == 0.0 ? 0.0 : saturate(direction.y / height);
    float depth = saturate(-direction.y);

    // One noise textures both the ridge and the plain; fog hides the discontinuity between them.
    vec2 position = direction.xz * (depth > 0.0 ? 1.7 / (depth + 0.025) : 13.0 * (1.0 + 2.2 * direction.y));
    vec2 pattern = vec2(0.0);
    int octaveCount = direction.y < height + texelAngle && depth < 0.62 ? 4 : 0;
    for (int octave = 0; octave < octaveCount; ++octave) {
        pattern += skylumeSampleNoise(position, seed + 17u).xy /
                   vec2(1.0 + 0.7 * float(octave), 1.0 + 0.2 * float(octave));
        position = skylumeRotateOctave(position) * 2.4;
    }
    float forestWeight = mix(0.5, skylumeSmoothRamp(-0.22, 0.22, pattern.x),
                             skylumeSmoothRamp(0.62, 0.1, depth) * skylumeSmoothRamp(0.0, 0.07, depth));
    vec3 plain = mix(vec3(0.125, 0.17, 0.06), vec3(0.04, 0.085, 0.045), forestWeight);
    vec3 mist = mix(hazeColor, vec3(0.13, 0.25, 0.38), terrainScale > 0.0 ? 0.86 : 0.0);
    vec3 crest = mix(vec3(0.11, 0.22, 0.30), vec3(0.035, 0.10, 0.125), saturate(profile / 0.11));
    vec3 terrain = mix(mix(mist, plain, 1.05 * depth / (depth + 0.11)), crest, shade);
    terrain *= 1.0 + vec3(0.16, 0.12, 0.06) * pattern.y * skylumeSmoothRamp(0.0, 0.08, direction.y);
    return mix(color, terrain, skylumeSmoothRamp(texelAngle, -texelAngle, direction.y - height));
}

void main() {
    uvec3 id = gl_GlobalInvocationID;
    float texelAngle = 1.0 / float(faceSize);
    vec3 direction = skylumeFaceDirection(int(id.z), (2.0 * vec2(id.xy) + 1.0) * texelAngle - 1.0);
    vec2 horizontalDirection = direction.xz * inversesqrt(max(dot(direction.xz, direction.xz), 1e-8));
    float chord = distance(direction, sunDirection);
    float glow = 1.0 / (1.0 + chord * chord / 0.035);
    vec3 hazeColor = computeSkyGradient(0.0, glow);

    vec3 color = compositeSun(computeSkyGradient(direction.y, glow), chord, texelAngle);
    color = compositeClouds(color, direction, glow, texelAngle);
    color = compositeFarRidges(color, direction, horizontalDirection, hazeColor, 1.8 * texelAngle);
    color = compositeTerrain(color, direction, horizontalDirection, hazeColor, 1.8 * texelAngle);
    if (id.x < faceSize && id.y < faceSize) {
        imageStore(cube, ivec3(id), vec4(color, 1.0));
    }
}
