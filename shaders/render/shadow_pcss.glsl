// Percentage-closer soft shadows (PCSS; Fernando 2005) from an atlas of the sun's shadow maps. A min-max
// depth pyramid bounds the penumbra first, so that only pixels near one take many taps. The loops are
// do-while, because a software driver executes the body of a top-tested loop one extra time. Together they
// have fewer than 500 iterations.
#include "frame.glsl"
#include "shadow_pyramid.glsl"

layout(binding = shadowMapSlot) uniform sampler2D shadowMap;
layout(binding = shadowPyramidSlot) uniform usamplerBuffer shadowPyramid;

// A surface point in the atlas. Depth increases towards the sun.
struct ShadowReceiver {
    vec2 texel;
    float depth;
    vec2 depthSlope;  // Of the tangent plane, per texel.
    vec2 texelsPerMeter;
    float radiusPerDepth;  // The radius of a blocker's penumbra, in meters, per unit of its depth difference.
    float radiusOffset;    // Added to that radius, for a receiver beyond the tile's depth range.
};

// For each quadrant of the sun's disc, the weights of its lit taps and of all its taps.
struct SunCoverage {
    vec4 litWeights;
    vec4 totalWeights;
};

// 2x2 texels of the shadow map.
struct ShadowTap {
    vec4 blockerWeights;  // The bilinear weights of the texels in front of the receiver; 0 for the others.
    float litWeight;      // The sum of the other texels' weights.
    vec4 radii;           // Of each texel's penumbra, in meters.
    vec4 coneDistances;   // From the receiver, in units of `radii`. Only below 1 does a texel cover the sun.
};

vec2 getAtlasSize() {
    return frame.shadowTileSize * vec2(float(frame.cascadeCount), 1.0);
}

float getMaxTexelsPerMeter(ShadowReceiver receiver) {
    return max(receiver.texelsPerMeter.x, receiver.texelsPerMeter.y);
}

vec2 rotateByGoldenAngle(vec2 v) {
    return vec2(-0.73736888 * v.x - 0.67549029 * v.y, 0.67549029 * v.x - 0.73736888 * v.y);
}

// The minimum and maximum depth within at least `texelRadius` of `texel`.
vec2 fetchDepthBounds(vec2 texel, float texelRadius) {
    float minStride = clamp(2.0 * texelRadius, float(shadowCellSize), frame.shadowTileSize);
    float level = ceil(log2(minStride / float(shadowCellSize)) - 1e-3);
    ivec2 entry = ivec2(max(texel * exp2(-level) / float(shadowCellSize) - 0.5, 0.0));
    ivec2 cellCounts = ivec2(getAtlasSize() / float(shadowCellSize));
    return unpackDepthBounds(texelFetch(shadowPyramid, getPyramidIndex(cellCounts, int(level), entry)).x);
}

// `offset` is in texels.
ShadowTap gatherShadowTap(ShadowReceiver receiver, vec2 offset) {
    vec2 position = receiver.texel + offset + 0.5;
    vec2 f = fract(position);
    vec2 g = 1.0 - f;
    vec4 weights = vec4(g.x * f.y, f.x * f.y, f.x * g.y, g.x * g.y);
    vec4 distances = textureGather(shadowMap, floor(position) / getAtlasSize()) - receiver.depth;
    // Receiver plane depth bias: the reference follows the tangent plane towards the sun.
    vec4 isLit = step(distances, vec4(max(dot(receiver.depthSlope, offset), 0.0)));

    ShadowTap tap;
    tap.blockerWeights = weights * (1.0 - isLit);
    tap.litWeight = dot(weights, isLit);
    tap.radii = max(distances * receiver.radiusPerDepth + receiver.radiusOffset, 1e-20);
    // The 1.5 texels make every blocker under the smallest kernel count.
    tap.coneDistances = length(max(abs(offset) - 1.5, 0.0) / receiver.texelsPerMeter) / tap.radii;
    return tap;
}

// The blocker search: the mean penumbra radius, in meters, of the blockers whose penumbra is near the receiver.
// The taps form a spiral that does not depend on `maxRadius` and whose weights fade out before it ends, so the
// result is continuous. Its density falls with the radius, so that it finds small and large penumbrae alike.
float estimatePenumbraRadius(ShadowReceiver receiver, float maxRadius) {
    float maxScale = getMaxTexelsPerMeter(receiver);
    float searchRadius = blockerSearchScale * maxRadius * maxScale + 1.5;
    vec2 direction = vec2(1.0, 0.0);
    float tapRadius = 0.0;
    vec2 sum = vec2(0.0, 1e-6);
    do {
        ShadowTap tap = gatherShadowTap(receiver, direction * tapRadius * receiver.texelsPerMeter / maxScale);
        vec4 weights = tap.blockerWeights *
                       clamp((blockerSearchScale - tap.coneDistances) / (blockerSearchScale - 1.0), 0.0, 1.0);
        sum += vec2(dot(weights, tap.radii), dot(weights, vec4(1.0)));
        direction = rotateByGoldenAngle(direction);
        tapRadius = 1.03 * tapRadius + 0.4;
    } while (tapRadius < searchRadius);
    return min(sum.x / sum.y, maxRadius);
}

// The offset (xy) and weight (z) of one of the four bilinear taps of a 4x4 cubic B-spline kernel (Sigg and
// Hadwiger 2005, "Fast Third-Order Texture Filtering", GPU Gems 2). Per axis, the kernel weights w0..w3 merge
// into one tap of weight w0 + w1 and one of weight w2 + w3.
vec3 computeBSplineTap(vec2 texel, float index) {
    vec2 f = fract(texel - 0.5);
    vec2 g = 1.0 - f;
    vec2 w1 = 2.0 / 3.0 - 0.5 * f * f * (2.0 - f);
    vec2 lowWeight = g * g * g / 6.0 + w1;
    vec2 side = step(0.5, fract(index * vec2(0.5, 0.25)));
    vec2 weight = mix(lowWeight, 1.0 - lowWeight, side);
    return vec3(mix(w1 / lowWeight - 1.0 - f, f * f * f / 6.0 / (1.0 - lowWeight) + g, side),
                weight.x * weight.y);
}

// Percentage-closer filtering (PCF) over a disc of `radius` meters, with taps on a Vogel spiral. The tap count
// grows with the radius, so that the taps' one-texel ramps overlap across an edge and leave no bands. Below
// 1.5 texels the disc blends into a B-spline kernel, which has the indices -4 to -1.
SunCoverage filterShadowMap(ShadowReceiver receiver, float radius) {
    float maxTexelRadius = radius * getMaxTexelsPerMeter(receiver);
    vec2 texelRadii = max(radius * receiver.texelsPerMeter, 1.0);
    float discWeight = clamp(2.0 * maxTexelRadius - 2.0, 0.0, 1.0);
    float discTapCount = discWeight > 0.0 ? min(6.0 * maxTexelRadius + 4.0, 256.0) : 0.0;
    float index = discWeight < 1.0 ? -4.0 : 0.0;
    vec2 direction = vec2(1.0, 0.0);
    SunCoverage sum = SunCoverage(vec4(0.0), vec4(1e-20));
    do {
        float inverseCount = 1.0 / max(discTapCount, 1.0);
        vec3 splineTap = computeBSplineTap(receiver.texel, index) * vec3(1.0, 1.0, 1.0 - discWeight);
        vec3 discTap = vec3(direction * texelRadii * sqrt(min(abs(index + 0.5) * inverseCount, 1.0)),
                            discWeight * min(discTapCount - index, 1.0) * inverseCount);
        vec3 offsetWeight = index < 0.0 ? splineTap : discTap;
        ShadowTap tap = gatherShadowTap(receiver, offsetWeight.xy);
        // A blocker outside the cone of the sun does not cover it, but may hide one that does. It has no weight.
        float blockerWeight =
            dot(tap.blockerWeights, clamp((blockerConeScale - tap.coneDistances) * 5.0, 0.0, 1.0));
        vec4 sides = step(0.0, vec4(direction, -direction - 1e-9));
        vec4 weights = offsetWeight.z * (index < 0.0 ? vec4(0.25) : sides * sides.yzwx);
        sum.litWeights += weights * tap.litWeight;
        sum.totalWeights += weights * (tap.litWeight + blockerWeight);
        direction = index < 0.0 ? direction : rotateByGoldenAngle(direction);
        index += 1.0;
    } while (index < discTapCount);
    return sum;
}

// The coverage of the sun's disc, for a receiver whose penumbra radius is at most `maxRadius` meters.
SunCoverage computeSoftShadow(ShadowReceiver receiver, float maxRadius) {
    // The blocker nearest to the sun bounds the radius, which in turn bounds where the blockers can be.
    float maxScale = getMaxTexelsPerMeter(receiver);
    vec2 bounds;
    for (int i = 0; i < 3; ++i) {
        bounds = fetchDepthBounds(receiver.texel, blockerSearchScale * maxRadius * maxScale + 2.5);
        maxRadius = clamp((bounds.y - receiver.depth) * receiver.radiusPerDepth + receiver.radiusOffset, 0.0, maxRadius);
    }
    SunCoverage coverage = SunCoverage(vec4(bounds.y <= receiver.depth ? 1.0 : 0.0), vec4(1.0));
    if (bounds.x <= receiver.depth && receiver.depth < bounds.y) {
        float radius = 0.0;
        if (maxRadius * maxScale > 1.0) {
            radius = estimatePenumbraRadius(receiver, maxRadius);
        }
        coverage = filterShadowMap(receiver, radius);
    }
    return coverage;
}
