#version 450
// Ray-traced occlusion of the sky, which does not depend on the sky. Over cosine-distributed directions, w is the
// fraction that is visible, and xyz the covariance of visibility and direction. Unlike the blocked fraction and the
// mean direction, these keep their precision in a dark room, and are exact where all or no rays are blocked.
//
// The texels of each 4x4 block share the points of a lattice (interleaved sampling), which occlusion_filter.comp
// combines. Each block shifts the lattice by a part of a cell, and occlusion_denoise.comp combines the blocks.
//
// Below the horizon a sky shows sunlit ground, and a floor that blocked it would make every underside black. So a
// downward ray counts as blocked only if a second ray, from its hit towards the sky, is.
#include "occluders.glsl"
#include "occlusion_texel.glsl"

layout(local_size_x = occlusionGroupSize, local_size_y = occlusionGroupSize) in;
layout(binding = occlusionStorageSlot, rgba16f) uniform writeonly image2D result;

// Point i of a rank-1 lattice of n points is (i, i * latticeGenerator) / n, modulo 1. For n = 32 to 1024 the
// continued fraction of latticeGenerator / n has only small terms, so the points are evenly spaced.
const uint latticeGenerator = 217u;

// The van der Corput sequence of period 16, from -1/2 to 1/2.
vec2 computeRadicalInverses(uvec2 index) {
    return (vec2((index & 1u) << 3u | (index & 2u) << 1u | (index & 4u) >> 1u | (index & 8u) >> 3u) - 7.5) / 16.0;
}

// In units of 1 / `pointCount`. Euclid's algorithm finds a cell that is compact on the hemisphere.
vec2 computeLatticeShift(uvec2 block, uint pointCount) {
    vec2 longSide = vec2(0.0, pointCount);
    vec2 shortSide = vec2(1.0, latticeGenerator & pointCount - 1u);
    do {
        vec2 remainder = longSide - shortSide * floor((longSide.y + 0.5) / shortSide.y);
        longSide = shortSide;
        shortSide = remainder;
    } while (abs(shortSide.x) < 3.0 * shortSide.y);
    vec2 weights = computeRadicalInverses(block);
    return weights.x * longSide + weights.y * shortSide;
}

// A point of the shifted lattice, mapped to the hemisphere around +Y.
vec3 computeCosineDirection(uint index, uint count, vec2 shift) {
    vec2 point = fract((vec2(index, index * latticeGenerator & count - 1u) + shift + 0.5) / float(count));
    float azimuth = 2.0 * SKYLUME_PI * point.y;
    return vec3(sqrt(point.x) * vec2(cos(azimuth), sin(azimuth)), sqrt(1.0 - point.x)).xzy;
}

// The reflection that maps +Y to `normal`. It varies smoothly except at -Y.
vec3 reflectToNormal(vec3 direction, vec3 normal) {
    vec3 axis = normal + vec3(0.0, 1.0, 0.0);
    return normal.y < -0.99999 ? -direction : axis * (dot(axis, direction) / axis.y) - direction;
}

// One call site of the traversal serves both rays, which halves the code that a software driver runs.
bool isBlocked(vec3 position, vec3 normal, vec3 direction, vec3 skyDirection) {
    bool isLastRay;
    float hitFraction;
    do {
        vec3 segment = direction * frame.occlusionRayLength;
        isLastRay = direction.y > 0.0;
        hitFraction = skylumeTraceOccluders(position, normal, segment, isLastRay);
        position += segment * (0.999 * hitFraction);
        normal = -direction;
        direction = skyDirection;
    } while (!isLastRay && hitFraction < 1.0);
    return hitFraction < 1.0;
}

void main() {
    // Adjacent invocations are 4 texels apart and have similar directions, so they visit the same nodes.
    uvec2 phase = gl_WorkGroupID.xy & 3u;
    uvec2 texel = 4u * ((gl_WorkGroupID.xy >> 2u) * occlusionGroupSize + gl_LocalInvocationID.xy) + phase +
                  uvec2(0u, frame.firstOcclusionRow);
    vec4 geometry = texelFetch(occlusionGeometry, clampOcclusionTexel(vec2(texel)), 0);
    if (any(greaterThan(vec2(texel), frame.maxOcclusionTexel))) {
        return;
    }
    vec4 visibleSum = vec4(0.0);
    vec3 directionSum = vec3(0.0);
    if (geometry.w >= 0.0) {
        vec3 normal = decodeNormal(geometry.w);
        vec3 position = geometry.xyz + normal * (1e-4 * length(geometry.xyz)) + frame.cameraFromOrigin;
        uint count = 16u * frame.occlusionRayCount;
        uint index = (phase.x + 4u * phase.y) * 7u & 15u;
        vec2 shift = computeLatticeShift(texel >> 2u, count);
        // Each block pairs the first rays with other second rays.
        uint skyOffset = (texel.x >> 2u) * 149u + (texel.y >> 2u) * 83u;
        do {
            vec3 direction = reflectToNormal(computeCosineDirection(index, count, shift), normal);
            vec3 skyDirection = computeCosineDirection(index * 89u + skyOffset & count - 1u, count, shift);
            if (!isBlocked(position, normal, direction, skyDirection)) {
                visibleSum += vec4(direction, 1.0);
            }
            directionSum += direction;
            index += 16u;
        } while (index < count);
    }
    float rayWeight = 1.0 / float(frame.occlusionRayCount);
    visibleSum.xyz -= directionSum * (visibleSum.w * rayWeight);
    imageStore(result, ivec2(texel), visibleSum * rayWeight);
}
