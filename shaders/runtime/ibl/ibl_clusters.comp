#version 450
// Reads each source texel once, and writes both radiance level 0 and the cluster pyramid. A thread integrates one
// cell of a face of `gridSize` cells, and its group merges the cells up to one root cluster.
#include "common.glsl"

layout(local_size_x = iblClusterGroupSize, local_size_y = iblClusterGroupSize) in;

layout(binding = 0) uniform Constants { IblClusterConstants constants; };
layout(binding = 1) uniform samplerCube source;
layout(binding = 2, rgba16f) uniform writeonly image2DArray baseLevel;
layout(binding = 3, rgba32f) uniform writeonly image2DArray pyramid;

const uint gridSize = iblRootSize * iblClusterGroupSize;

// For each channel, the integral of radiance times (direction, 1). Directions are in the face's (s, t, forward).
struct Moments {
    vec4 red;
    vec4 green;
    vec4 blue;
    float solidAngle;
};
const Moments zeroMoments = Moments(vec4(0.0), vec4(0.0), vec4(0.0), 0.0);

shared vec4 sharedRed[iblClusterGroupSize * iblClusterGroupSize];
shared vec4 sharedGreen[iblClusterGroupSize * iblClusterGroupSize];
shared vec4 sharedBlue[iblClusterGroupSize * iblClusterGroupSize];
shared float sharedSolidAngle[iblClusterGroupSize * iblClusterGroupSize];

Moments addMoments(Moments a, Moments b) {
    return Moments(a.red + b.red, a.green + b.green, a.blue + b.blue, a.solidAngle + b.solidAngle);
}

// NaN and negative values become 0. Infinity is taken for an FP16 overflow. The upper bound keeps all sums finite.
vec4 sanitizeRadiance(vec4 radiance) {
    const uvec4 infinityBits = uvec4(0x7F800000u);
    uvec4 bits = floatBitsToUint(radiance);
    bits = mix(bits, uvec4(0u), greaterThan(bits, infinityBits));
    return mix(min(uintBitsToFloat(bits), 1e28), vec4(maxHalf), equal(bits, infinityBits));
}

vec4 sumMoments(vec4 flux, vec4 s, vec4 t, vec4 forward) {
    vec4 scaledFlux = flux * forward;
    return vec4(dot(scaledFlux, s), dot(scaledFlux, t), dot(flux, forward), dot(flux, vec4(1.0)));
}

// Four point samples at the face coordinates (s, t), which stand for `area` of the face each.
Moments integrateSamples(vec4 s, vec4 t, vec4 area, vec4 red, vec4 green, vec4 blue) {
    vec4 forward = inversesqrt(1.0 + s * s + t * t);
    vec4 solidAngle = area * forward * forward * forward;
    return Moments(sumMoments(sanitizeRadiance(red) * solidAngle, s, t, forward),
                   sumMoments(sanitizeRadiance(green) * solidAngle, s, t, forward),
                   sumMoments(sanitizeRadiance(blue) * solidAngle, s, t, forward), dot(solidAngle, vec4(1.0)));
}

// Integrates the part of the rectangle, in source texels, that lies in the 2x2 texels which contain `start`. A
// cubemap has no texelFetch, and filtering would spread a NaN, so the texels are gathered.
Moments integrateQuad(vec2 start, vec2 end) {
    vec2 center = min(floor(start) + 1.0, float(constants.sourceSize) - 1.0);
    float texelSize = 2.0 / float(constants.sourceSize);
    vec2 lower = max(min(end, center) - start, 0.0) * texelSize;
    vec2 upper = max(min(end, center + 1.0) - max(start, center), 0.0) * texelSize;
    vec2 st = getFaceCoordinates(center, constants.sourceSize);
    vec3 direction = skylumeFaceDirection(int(gl_WorkGroupID.z), st);
    return integrateSamples(st.x + texelSize * vec4(-0.5, 0.5, 0.5, -0.5),
                            st.y + texelSize * vec4(0.5, 0.5, -0.5, -0.5),
                            vec4(lower.x, upper.x, upper.x, lower.x) * vec4(upper.yy, lower.yy),
                            textureGather(source, direction, 0), textureGather(source, direction, 1),
                            textureGather(source, direction, 2));
}

Moments integrateCell(uvec2 cell, uint size) {
    if (hideUniform(constants.isInterpolated) != 0u) {
        vec2 st = getFaceCoordinates(vec2(cell) + 0.5, size);
        vec3 color = textureLod(source, skylumeFaceDirection(int(gl_WorkGroupID.z), st), 0.0).rgb;
        return integrateSamples(st.xxxx, st.yyyy, vec4(1.0 / float(size * size)), color.rrrr, color.gggg, color.bbbb);
    }
    // These products are exact, because `size` is a power of two.
    float scale = float(constants.sourceSize) / float(size);
    vec2 start = vec2(cell) * scale;
    vec2 end = start + scale;
    Moments sum = zeroMoments;
    for (float y = start.y; y < end.y; y = floor(y) + 2.0) {
        for (float x = start.x; x < end.x; x = floor(x) + 2.0) {
            sum = addMoments(sum, integrateQuad(vec2(x, y), end));
        }
    }
    return sum;
}

void storeBaseLevel(uvec2 cell, uint size, Moments moments) {
    if (size == hideUniform(constants.baseLevelSize)) {
        vec3 radiance = vec3(moments.red.w, moments.green.w, moments.blue.w) / moments.solidAngle;
        imageStore(baseLevel, ivec3(cell, gl_WorkGroupID.z), vec4(min(radiance, maxHalf), 1.0));
    }
}

vec4 makeCluster(vec4 moments, mat3 faceBasis) {
    return vec4(faceBasis * (moments.xyz / max(moments.w, 1e-30)), moments.w);
}

void storeCluster(uvec2 cell, uint size, Moments moments) {
    if (size <= hideUniform(constants.leafSize)) {
        uint face = gl_WorkGroupID.z;
        vec3 forward = skylumeFaceDirection(int(face), vec2(0.0));
        mat3 faceBasis = mat3(round(skylumeFaceDirection(int(face), vec2(1.0, 0.0))) - forward,
                              round(skylumeFaceDirection(int(face), vec2(0.0, 1.0))) - forward, forward);
        imageStore(pyramid, getClusterTexel(face, cell, size, 0u), makeCluster(moments.red, faceBasis));
        imageStore(pyramid, getClusterTexel(face, cell, size, 1u), makeCluster(moments.green, faceBasis));
        imageStore(pyramid, getClusterTexel(face, cell, size, 2u), makeCluster(moments.blue, faceBasis));
    }
}

// Integrates a cell through the texels of radiance level 0 that it contains, and stores those.
Moments integrateBaseTexels(uvec2 cell, uint size) {
    uint ratio = max(hideUniform(constants.baseLevelSize) / size, 1u);
    Moments sum = zeroMoments;
    for (uint i = 0u; i < ratio * ratio; ++i) {
        uvec2 texel = cell * ratio + uvec2(i % ratio, i / ratio);
        Moments moments = integrateCell(texel, size * ratio);
        storeBaseLevel(texel, size * ratio, moments);
        sum = addMoments(sum, moments);
    }
    return sum;
}

// The pyramid may have one level that is finer than the grid.
Moments integrateGridCell() {
    uint ratio = hideUniform(constants.leafSize) > gridSize ? 2u : 1u;
    Moments sum = zeroMoments;
    for (uint i = 0u; i < ratio * ratio; ++i) {
        uvec2 cell = gl_GlobalInvocationID.xy * ratio + uvec2(i & 1u, i >> 1u);
        Moments moments = integrateBaseTexels(cell, gridSize * ratio);
        storeCluster(cell, gridSize * ratio, moments);
        sum = addMoments(sum, moments);
    }
    if (ratio > 1u) {
        storeCluster(gl_GlobalInvocationID.xy, gridSize, sum);
    }
    return sum;
}

Moments loadSharedMoments(uint index) {
    return Moments(sharedRed[index], sharedGreen[index], sharedBlue[index], sharedSolidAngle[index]);
}

void storeSharedMoments(uint index, Moments moments) {
    sharedRed[index] = moments.red;
    sharedGreen[index] = moments.green;
    sharedBlue[index] = moments.blue;
    sharedSolidAngle[index] = moments.solidAngle;
}

void main() {
    uint thread = gl_LocalInvocationIndex;
    storeSharedMoments(thread, integrateGridCell());
    // The first side * side threads merge 2x2 cells each, in place of the first of them.
    for (uint side = iblClusterGroupSize / 2u; side > 0u; side /= 2u) {
        barrier();
        if (thread < side * side) {
            uvec2 localCell = uvec2(thread % side, thread / side);
            uint stride = iblClusterGroupSize / 2u / side;
            uint first = 2u * stride * (localCell.y * iblClusterGroupSize + localCell.x);
            uint below = first + stride * iblClusterGroupSize;
            Moments sum = addMoments(addMoments(loadSharedMoments(first), loadSharedMoments(first + stride)),
                                     addMoments(loadSharedMoments(below), loadSharedMoments(below + stride)));
            storeSharedMoments(first, sum);
            uvec2 cell = gl_WorkGroupID.xy * side + localCell;
            storeCluster(cell, iblRootSize * side, sum);
            storeBaseLevel(cell, iblRootSize * side, sum);
        }
    }
}
