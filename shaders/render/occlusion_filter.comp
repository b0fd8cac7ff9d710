#version 450
// A bilateral box filter over one period of the 4x4 sampling pattern. Each of its 16 phases is normalized by itself,
// so that all directions have the same weight even beside a silhouette, a crease or the image's border.
#include "occlusion_texel.glsl"

layout(local_size_x = occlusionGroupSize, local_size_y = occlusionGroupSize) in;
layout(binding = occlusionSlot) uniform sampler2D traced;
layout(binding = occlusionStorageSlot, rgba16f) uniform writeonly image2D result;

void main() {
    vec2 center = vec2(gl_GlobalInvocationID.xy);
    vec4 geometry = texelFetch(occlusionGeometry, clampOcclusionTexel(center), 0);
    if (any(greaterThan(center, frame.maxOcclusionTexel))) {
        return;
    }
    vec3 normal = decodeNormal(geometry.w);
    vec4 sum = vec4(0.0);
    float weightSum = 1e-20;
    for (uint phase = 0u; phase < 16u && geometry.w >= 0.0; ++phase) {
        vec2 first = vec2(phase & 3u, phase >> 2u);
        vec4 phaseSum = vec4(0.0);
        float phaseWeight = 1e-20;
        for (uint i = 0u; i < 4u; ++i) {
            // The window is 5x5 with half weights at its border. The texels beyond it replace rejected ones.
            vec2 offset = first - 4.0 * vec2(i & 1u, i >> 1u);
            vec2 weights = clamp(1.5 - 0.5 * abs(offset), 0.02, 1.0);
            float weight = weights.x * weights.y * computeTapSimilarity(geometry.xyz, normal, center + offset);
            phaseSum += weight * texelFetch(traced, clampOcclusionTexel(center + offset), 0);
            phaseWeight += weight;
        }
        float weight = min(100.0 * phaseWeight, 1.0);
        sum += phaseSum * (weight / phaseWeight);
        weightSum += weight;
    }
    imageStore(result, ivec2(gl_GlobalInvocationID.xy), sum / weightSum);
}
