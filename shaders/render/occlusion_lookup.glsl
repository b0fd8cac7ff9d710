// Joint bilateral upsampling of the occlusion (Kopf et al. 2007).
#include "material.glsl"
#include "occlusion_texel.glsl"

layout(binding = occlusionSlot) uniform sampler2D occlusionMap;

// Returns the mean of (direction, 1) * blocked over cosine-distributed directions.
// Taps 0 to 3 are the bilinear ones. If they show other surfaces, as at a silhouette, the 12 around them follow.
vec4 sampleOcclusion(Surface surface) {
    if (!hasHighFeature(withOcclusion)) {
        return vec4(0.0);
    }
    vec2 center = gl_FragCoord.xy * frame.occlusionTexelsPerPixel - 0.5;
    vec2 first = floor(center);
    vec4 sum = vec4(0.0, 0.0, 0.0, 1e-20);
    float weightSum = 1e-20;
    uint tap = 0u;
    do {
        vec2 side = vec2(tap & 1u, tap >> 1u & 1u);
        vec2 offset = side + vec2(tap >> 2u & 1u, tap >> 3u) * (2.0 * side - 1.0);
        vec2 bilinear = saturate(1.0 - abs(first + offset - center));
        ivec2 texel = clampOcclusionTexel(first + offset);
        float weight = (bilinear.x * bilinear.y + 0.01) * computeSimilarity(surface.rayOrigin, surface.geometryNormal, texel);
        sum += weight * texelFetch(occlusionMap, texel, 0);
        weightSum += weight;
    } while (++tap < (weightSum > 0.1 ? 4u : 16u));
    // From occlusion_trace.comp's terms. The mean of all directions is 2/3 of the normal.
    float blockedFraction = saturate(1.0 - sum.w / weightSum);
    return vec4(surface.geometryNormal * (blockedFraction * (2.0 / 3.0)) - sum.xyz / weightSum, blockedFraction);
}
