#version 450
// One pass of an a-trous filter. The texels `pass.tapOffset` away have other directions, so their mean with the
// center has twice as many. They count only if they differ from it by no more than the sampling error, which
// preserves detail, and their slope and curvature are subtracted first, which preserves smooth extrema.
#include "occlusion_texel.glsl"

layout(local_size_x = occlusionGroupSize, local_size_y = occlusionGroupSize) in;
layout(binding = drawSlot, std140) uniform Pass {
    vec2 tapOffset;
    float directionCount;  // In each texel of `source`.
} pass;
layout(binding = occlusionSlot) uniform sampler2D source;
layout(binding = occlusionStorageSlot, rgba16f) uniform writeonly image2D result;

struct Tap {
    vec4 difference;  // From the center.
    float weight;
};

Tap fetchTap(vec3 position, vec3 normal, vec4 centerValue, float index) {
    vec2 texel = vec2(gl_GlobalInvocationID.xy) + index * pass.tapOffset;
    return Tap(texelFetch(source, clampOcclusionTexel(texel), 0) - centerValue,
               computeTapSimilarity(position, normal, texel));
}

// 1 where so few directions are visible that noise matters more than detail.
float computeDarkness(float visibility) {
    return saturate(1.25 - 12.5 * visibility);
}

// 1 if sampling errors explain `difference`. Among stratified directions only those at an opening's border
// contribute to them. Few directions, and the second rays of downward ones, are as good as random.
float computeAgreement(float visibility, vec3 normal, vec4 difference) {
    float mean = visibility + 0.5 * difference.w;
    float count = max(min(mean, 1.0 - mean) * pass.directionCount, 1e-6);
    float randomness = max(3.0 * computeDarkness(mean), 0.75 - 0.75 * normal.y);
    float tolerance = 2.0 + 1.5 * pow(count, 1.0 / 3.0) + randomness * sqrt(count);
    vec2 magnitudes = max(abs(difference.xy), abs(difference.zw));
    return saturate(2.0 - max(magnitudes.x, magnitudes.y) * pass.directionCount / tolerance);
}

void main() {
    ivec2 texel = clampOcclusionTexel(vec2(gl_GlobalInvocationID.xy));
    if (texel != ivec2(gl_GlobalInvocationID.xy)) {
        return;
    }
    vec4 geometry = texelFetch(occlusionGeometry, texel, 0);
    vec3 normal = decodeNormal(geometry.w);
    vec4 center = texelFetch(source, texel, 0);

    // Two offsets away, the directions are close to those of the center. A missing side is extrapolated from the other.
    Tap farBefore = fetchTap(geometry.xyz, normal, center, -2.0);
    Tap farAfter = fetchTap(geometry.xyz, normal, center, 2.0);
    vec4 slope = (farAfter.weight * farAfter.difference - farBefore.weight * farBefore.difference) /
                 (2.0 * max(farAfter.weight + farBefore.weight, 1.0));
    vec4 curvature = min(farAfter.weight, farBefore.weight) * (farAfter.difference + farBefore.difference) / 8.0;

    Tap before = fetchTap(geometry.xyz, normal, center, -1.0);
    Tap after = fetchTap(geometry.xyz, normal, center, 1.0);
    float correctionWeight = 1.0 - computeDarkness(center.w);
    before.difference += correctionWeight * (slope - curvature);
    after.difference -= correctionWeight * (slope + curvature);
    before.weight *= computeAgreement(center.w, normal, before.difference);
    after.weight *= computeAgreement(center.w, normal, after.difference);
    vec4 difference =
        (before.weight * before.difference + after.weight * after.difference) / max(before.weight + after.weight, 1.0);
    imageStore(result, texel, geometry.w < 0.0 ? center : center + 0.5 * difference);
}
