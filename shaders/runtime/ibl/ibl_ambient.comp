#version 450
// Writes a SkylumeAmbient in one group: the windowed spherical harmonics (SH) and the hemisphere colors that
// src/core/ibl/spherical_harmonics.cpp derives.
#include "common.glsl"

const uint sliceCount = iblDiffuseClusterSize * iblDiffuseClusterSize;
const uint threadCount = 3u * sliceCount;
layout(local_size_x = threadCount) in;

layout(binding = 0) uniform Constants { IblAmbientConstants constants; };
layout(binding = 1) uniform sampler2DArray pyramid;
layout(binding = 2) uniform sampler2DArray irradiance;
layout(binding = 3, rgba32f) uniform writeonly imageBuffer ambient;

// Both are indexed by 3 * coefficient + channel.
shared float sliceSums[27u * sliceCount];
shared float unwindowedSh[27];
shared uint windowFactorBits;

// The basis is made of homogeneous polynomials, so band l scales with |v|^l.
float[9] evaluateShBasis(vec3 v) {
    return float[9](0.28209479, 0.48860251 * v.y, 0.48860251 * v.z, 0.48860251 * v.x, 1.09254843 * v.x * v.y,
                    1.09254843 * v.y * v.z, 0.31539157 * (3.0 * v.z * v.z - dot(v, v)), 1.09254843 * v.x * v.z,
                    0.54627422 * (v.x * v.x - v.y * v.y));
}

// Returns the component of `values` for the band of `coefficient`.
float selectBand(uint coefficient, vec3 values) {
    return coefficient == 0u ? values.x : coefficient < 4u ? values.y : values.z;
}

// Projects one channel of the same cell in all six faces.
void projectSlice(uint slice, uint channel) {
    uvec2 cell = uvec2(slice % iblDiffuseClusterSize, slice / iblDiffuseClusterSize);
    float sums[9] = float[9](0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0);
    for (uint face = 0u; face < 6u; ++face) {
        vec4 cluster = texelFetch(pyramid, getClusterTexel(face, cell, iblDiffuseClusterSize, channel), 0);
        float basis[9] = evaluateShBasis(cluster.xyz);
        // The cosine lobe's factors. A small isotropic spread scales band 2 by |mean|^3, and the basis has |mean|^2.
        vec3 weights = cluster.w * vec3(1.0, 2.0 / 3.0, 0.25 * length(cluster.xyz));
        for (uint i = 0u; i < 9u; ++i) {
            sums[i] += selectBand(i, weights) * basis[i];
        }
    }
    for (uint i = 0u; i < 9u; ++i) {
        sliceSums[27u * slice + 3u * i + channel] = sums[i];
    }
}

vec3 getCoefficient(uint index) {
    return vec3(unwindowedSh[3u * index], unwindowedSh[3u * index + 1u], unwindowedSh[3u * index + 2u]);
}

// The values of the three bands along `direction`.
mat3 evaluateBands(vec3 direction) {
    float basis[9] = evaluateShBasis(direction);
    mat3 bands = mat3(basis[0] * getCoefficient(0u), vec3(0.0), vec3(0.0));
    for (uint i = 1u; i < 4u; ++i) {
        bands[1] += basis[i] * getCoefficient(i);
    }
    for (uint i = 4u; i < 9u; ++i) {
        bands[2] += basis[i] * getCoefficient(i);
    }
    return bands;
}

// The largest f <= 1 for which 1 + f linear + f^2 quadratic, the windowed SH relative to their mean, reach half of
// the exact irradiance or of the mean.
float computeWindowFactor(vec3 direction, vec3 exactIrradiance) {
    mat3 bands = evaluateBands(direction);
    vec3 inverseMean = 1.0 / max(bands[0], 1e-30);
    vec3 linear = bands[1] * inverseMean;
    vec3 quadratic = bands[2] * inverseMean;
    vec3 margin = 1.0 - clamp(0.5 * exactIrradiance * inverseMean, 0.006, 0.5);
    vec3 denominator = sqrt(max(linear * linear - 4.0 * quadratic * margin, 0.0)) - linear;
    vec3 firstRoot = 2.0 * margin / max(denominator, 1e-6);
    vec3 factors = mix(vec3(1.0), firstRoot, lessThan(margin + linear + quadratic, vec3(0.0)));
    return min(factors.r, min(factors.g, factors.b));
}

void storeHemisphere() {
    mat3 bands = evaluateBands(constants.up);
    vec3 sky = bands[0] + bands[1];
    vec3 ground = bands[0] - bands[1];
    // Clamping one color to zero moves the other's least-squares optimum by half of the undershoot.
    imageStore(ambient, 9, vec4(max(sky, 0.0) + 0.5 * min(ground, 0.0), 0.0));
    imageStore(ambient, 10, vec4(max(ground, 0.0) + 0.5 * min(sky, 0.0), 0.0));
}

void main() {
    uint thread = gl_LocalInvocationIndex;
    projectSlice(thread % sliceCount, thread / sliceCount);
    barrier();
    if (thread < 27u) {
        float sum = 0.0;
        for (uint slice = 0u; slice < sliceCount; ++slice) {
            sum += sliceSums[27u * slice + thread];
        }
        unwindowedSh[thread] = sum;
    } else if (thread == 27u) {
        windowFactorBits = floatBitsToUint(1.0);
    }
    barrier();

    const uint faceTexelCount = iblIrradianceSize * iblIrradianceSize;
    float factor = 1.0;
    for (uint i = thread; i < 6u * faceTexelCount; i += threadCount) {
        uvec3 texel = uvec3(i % iblIrradianceSize, i % faceTexelCount / iblIrradianceSize, i / faceTexelCount);
        vec3 direction = getTexelDirection(texel.z, vec2(texel.xy), iblIrradianceSize);
        factor = min(factor, computeWindowFactor(direction, texelFetch(irradiance, ivec3(texel), 0).rgb));
    }
    // Positive floats have the order of their bits.
    atomicMin(windowFactorBits, floatBitsToUint(factor));
    barrier();

    if (thread < 9u) {
        factor = uintBitsToFloat(windowFactorBits);
        float window = selectBand(thread, vec3(1.0, factor, factor * factor));
        imageStore(ambient, int(thread), vec4(window * getCoefficient(thread), 0.0));
    } else if (thread == 9u) {
        storeHemisphere();
    }
}
