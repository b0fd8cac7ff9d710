#version 450
// Tiling 3D cloud noise. R: three octaves of inverted Worley (cellular) noise, as in Schneider and Vos, "The
// Real-time Volumetric Cloudscapes of Horizon Zero Dawn" (2015). GBA: three octaves of vector value noise,
// for domain warping and wispy erosion.
#include "skylume/sky_noise.hlsli"
#include "runtime/sky/shared.h"

layout(local_size_x = skyGroupSize, local_size_y = skyGroupSize) in;
layout(binding = outputSlot, rgba8) writeonly uniform image3D outputVolume;

// 1 - F1^2, where F1 is the distance to the nearest feature point, in cells.
float sampleWorleyNoise(vec3 uvw, int cellCount) {
    vec3 position = uvw * float(cellCount);
    ivec3 baseCell = ivec3(position);
    float minDistanceSquared = 1.0;
    // Short nested loops are unrolled, so each axis's terms are computed only three times.
    for (int z = -1; z <= 1; ++z) {
        for (int y = -1; y <= 1; ++y) {
            for (int x = -1; x <= 1; ++x) {
                ivec3 cell = baseCell + ivec3(x, y, z);
                ivec3 wrapped = cell + cellCount * (ivec3(lessThan(cell, ivec3(0))) -
                                                    ivec3(equal(cell, ivec3(cellCount))));
                vec3 offset =
                    vec3(cell) - position + skylumeUnpackHash(skylumeHashCell(wrapped, uint(cellCount)));
                minDistanceSquared = min(minDistanceSquared, dot(offset, offset));
            }
        }
    }
    return 1.0 - minDistanceSquared;
}

// Three independent channels of value noise in [0, 1].
vec3 sampleValueNoise(vec3 uvw, int cellCount) {
    vec3 position = uvw * float(cellCount) + 0.37 * float(cellCount);
    vec3 f = fract(position);
    f = f * f * (3.0 - 2.0 * f);
    vec3 sum = vec3(0.0);
    for (int i = 0; i < 8; ++i) {
        ivec3 corner = ivec3(i, i >> 1, i >> 2) & 1;
        ivec3 cell = ivec3(position) + corner;
        vec3 weight = mix(1.0 - f, f, vec3(corner));
        cell -= cellCount * ivec3(greaterThanEqual(cell, ivec3(cellCount)));
        sum +=
            weight.x * weight.y * weight.z * skylumeUnpackHash(skylumeHashCell(cell, uint(cellCount) + 100u));
    }
    return sum;
}

void main() {
    vec3 uvw = (vec3(gl_GlobalInvocationID) + 0.5) / float(cloudNoiseSize);
    vec4 sum = vec4(0.0);
    float amplitude = 0.58;
    for (int cellCount = 5; cellCount < 24; cellCount = 2 * cellCount + 1) {
        sum += amplitude * vec4(sampleWorleyNoise(uvw, cellCount), sampleValueNoise(uvw, cellCount + 2));
        amplitude *= 0.485;
    }
    imageStore(outputVolume, ivec3(gl_GlobalInvocationID), sum);
}
