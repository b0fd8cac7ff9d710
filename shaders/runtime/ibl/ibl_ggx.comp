#version 450
// One level of the GGX-prefiltered cubemap, as a sum over a cut through the cluster pyramid. A group computes one
// tile. A thread sums a slice of the cut for 2x2 texels, so small tiles have many slices and short loops.
#include "common.glsl"

const uint threadCount = 128u;
layout(local_size_x = threadCount) in;

layout(binding = 0) uniform Constants { IblGgxConstants constants; };
layout(binding = 1) uniform sampler2DArray pyramid;
layout(binding = 2, rgba16f) uniform writeonly image2DArray level;

#include "cluster_cut.glsl"

// Each vector holds the 2x2 texels of one thread.
shared vec4 sliceRed[threadCount];
shared vec4 sliceGreen[threadCount];
shared vec4 sliceBlue[threadCount];

// The cluster's flux times the mean of the unnormalized lobe over its directions, for four normals. This is the
// expansion that src/core/ibl/ggx_prefilter_simd.cpp derives, for a cluster whose covariance is isotropic.
vec4 integrateCluster(vec4 cluster, mat3x4 normals) {
    float variance = max(0.5 - 0.5 * dot(cluster.xyz, cluster.xyz), 1e-12);
    vec4 nDotL = normals * cluster.xyz;
    vec4 clampedNDotL = max(nDotL, 0.0);
    vec4 q = 1.0 / (constants.lobeOffset + 2.0 - 2.0 * nDotL);
    vec4 secondOrderTerm = variance * (1.0 - nDotL * nDotL) * q * (4.0 * step(0.0, nDotL) + 12.0 * clampedNDotL * q);
    float inverseHalfRange = inversesqrt(3.0 * variance);
    vec4 overlap = max(3.0 * variance * inverseHalfRange - abs(nDotL), 0.0);
    vec4 horizonTerm = overlap * overlap * (0.25 * inverseHalfRange);
    return cluster.w * q * q * (clampedNDotL + secondOrderTerm + horizonTerm);
}

// The first texel of the quad with this index in the tile.
uvec2 getQuadTexel(uint quad) {
    uint quadsPerRow = constants.tileSize / 2u;
    return gl_WorkGroupID.xy * constants.tileSize + 2u * uvec2(quad % quadsPerRow, quad / quadsPerRow);
}

void integrateSlice(uint cutLength, uint quadCount) {
    uint thread = gl_LocalInvocationIndex;
    uint face = gl_WorkGroupID.z;
    vec2 texel = vec2(getQuadTexel(thread % quadCount));
    mat3x4 normals = transpose(mat4x3(getTexelDirection(face, texel, constants.faceSize),
                                      getTexelDirection(face, texel + vec2(1.0, 0.0), constants.faceSize),
                                      getTexelDirection(face, texel + vec2(0.0, 1.0), constants.faceSize),
                                      getTexelDirection(face, texel + 1.0, constants.faceSize)));
    vec4 red = vec4(0.0);
    vec4 green = vec4(0.0);
    vec4 blue = vec4(0.0);
    uint sliceCount = threadCount / quadCount;
    for (uint i = thread / quadCount; i < cutLength; i += sliceCount) {
        uvec3 node = unpackNode(cutNodes[i]);
        red += integrateCluster(texelFetch(pyramid, getClusterTexel(node.z, node.xy, 0u, 0u), 0), normals);
        green += integrateCluster(texelFetch(pyramid, getClusterTexel(node.z, node.xy, 0u, 1u), 0), normals);
        blue += integrateCluster(texelFetch(pyramid, getClusterTexel(node.z, node.xy, 0u, 2u), 0), normals);
    }
    sliceRed[thread] = red;
    sliceGreen[thread] = green;
    sliceBlue[thread] = blue;
}

void storeTexel(uvec2 texel, vec3 sum) {
    if (max(texel.x, texel.y) < constants.faceSize) {
        vec3 radiance = clamp(sum * constants.lobeNormalization, 0.0, maxHalf);
        imageStore(level, ivec3(texel, gl_WorkGroupID.z), vec4(radiance, 1.0));
    }
}

void storeQuad(uint quad, uint quadCount) {
    vec4 red = vec4(0.0);
    vec4 green = vec4(0.0);
    vec4 blue = vec4(0.0);
    for (uint thread = quad; thread < threadCount; thread += quadCount) {
        red += sliceRed[thread];
        green += sliceGreen[thread];
        blue += sliceBlue[thread];
    }
    uvec2 texel = getQuadTexel(quad);
    storeTexel(texel, vec3(red.x, green.x, blue.x));
    storeTexel(texel + uvec2(1u, 0u), vec3(red.y, green.y, blue.y));
    storeTexel(texel + uvec2(0u, 1u), vec3(red.z, green.z, blue.z));
    storeTexel(texel + 1u, vec3(red.w, green.w, blue.w));
}

void main() {
    uint quadCount = constants.tileSize * constants.tileSize / 4u;
    integrateSlice(findCut(), quadCount);
    barrier();
    if (gl_LocalInvocationIndex < quadCount) {
        storeQuad(gl_LocalInvocationIndex, quadCount);
    }
}
