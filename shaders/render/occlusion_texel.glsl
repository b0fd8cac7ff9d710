// A texel of the occlusion pass's geometry buffer: a camera-relative position, and in w an encoded normal, or -1
// where there is no surface.
#include "frame.glsl"

layout(binding = occlusionGeometrySlot) uniform sampler2D occlusionGeometry;

// The octahedral mapping (Cigolle et al. 2014), with 11 bits a coordinate; 0 is exact.
vec3 foldOctahedron(vec3 n) {
    return vec3(n.z < 0.0 ? (1.0 - abs(n.yx)) * (2.0 * step(0.0, n.xy) - 1.0) : n.xy, n.z);
}

float encodeNormal(vec3 normal) {
    vec2 cell = floor(foldOctahedron(normal / dot(abs(normal), vec3(1.0))).xy * 1023.0 + 1023.5);
    return cell.x + 2048.0 * cell.y;
}

vec3 decodeNormal(float encoded) {
    float row = floor(encoded / 2048.0);
    vec2 xy = vec2(encoded - 2048.0 * row, row) / 1023.0 - 1.0;
    return normalize(foldOctahedron(vec3(xy, 1.0 - abs(xy.x) - abs(xy.y))));
}

ivec2 clampOcclusionTexel(vec2 texel) {
    return ivec2(clamp(texel, vec2(0.0), frame.maxOcclusionTexel));
}

// 1 if `texel` lies on the same smooth surface as `position`, and 0 if there is none. Another surface gets a
// weight that matters only if no texel matches.
float computeSimilarity(vec3 position, vec3 normal, ivec2 texel) {
    vec4 other = texelFetch(occlusionGeometry, texel, 0);
    float planeDistance = abs(dot(other.xyz - position, normal)) / (1.5 * frame.occlusionTexelAngle * length(position));
    float similarity = saturate(1.5 - planeDistance) * saturate(4.0 * dot(decodeNormal(other.w), normal) - 2.6);
    return other.w < 0.0 ? 0.0 : similarity + 1e-5 / (1.0 + planeDistance);
}

// The same for a filter's tap, which may lie outside the map.
float computeTapSimilarity(vec3 position, vec3 normal, vec2 texel) {
    ivec2 clamped = clampOcclusionTexel(texel);
    return vec2(clamped) == texel ? computeSimilarity(position, normal, clamped) : 0.0;
}
