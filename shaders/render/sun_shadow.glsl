// The sun's shadow on a surface: its cascade's shadow map, and the prefiltered layers of the far casters.
#include "shadow_pcss.glsl"

layout(binding = farShadowGridSlot) uniform usamplerBuffer farShadowGrids;

vec3 transformToLightSpace(vec3 v) {
    return vec3(dot(frame.lightSpaceX, v), dot(frame.lightSpaceY, v), dot(frame.sunDirection, v));
}

vec4 interpolateFarShadowRow(int index, float fraction) {
    return mix(unpackUnorm4x8(texelFetch(farShadowGrids, index).x),
               unpackUnorm4x8(texelFetch(farShadowGrids, index + 1).x), fraction);
}

// Trilinear interpolation of the result of far_shadow_filter.comp. `position` is in light space.
vec4 sampleFarLayer(FarShadowLayerConstants layer, vec3 position) {
    vec3 point = vec3(position.xy * layer.gridScaleOffset.xy + layer.gridScaleOffset.zw,
                      log2(max((layer.planeZ - position.z) / layer.minDistance, 1.0)) * layer.slicesPerOctave);
    vec3 cell = clamp(floor(point), vec3(0.0), layer.gridSize - 2.0);
    vec3 f = saturate(point - cell);
    int rowPitch = int(layer.gridSize.x);
    int slicePitch = rowPitch * int(layer.gridSize.y);
    int index = int(layer.firstGridIndex) + int(cell.x) + int(cell.y) * rowPitch + int(cell.z) * slicePitch;
    vec4 nearSlice = mix(interpolateFarShadowRow(index, f.x), interpolateFarShadowRow(index + rowPitch, f.x), f.y);
    index += slicePitch;
    vec4 farSlice = mix(interpolateFarShadowRow(index, f.x), interpolateFarShadowRow(index + rowPitch, f.x), f.y);
    // The grid covers only the cascade's shadowed surfaces, and the layer's own casters may use that cascade too.
    bool isCovered = position.z <= layer.planeZ && all(lessThan(abs(point.xy - cell.xy - 0.5), vec2(1.5)));
    return isCovered ? mix(nearSlice, farSlice, f.z) : vec4(1.0);
}

// The visible fraction of the sun's disc behind a cascade, whose result is `coverage`, and its far layers. Their
// visibilities multiply, except that two layers that may contain the same edge give their minimum. Both rules
// are approximate, and applying them to each quadrant of the disc reduces the error.
float applyFarLayers(SunCoverage coverage, ShadowCascadeConstants cascade, vec3 position) {
    vec4 lit = coverage.litWeights;
    if (hasHighFeature(withFarShadows) && cascade.firstFarLayer < cascade.endFarLayer) {
        vec4 litWithoutPrevious = coverage.totalWeights;
        uint index = cascade.firstFarLayer;
        do {
            FarShadowLayerConstants layer = frame.farLayers[index];
            vec4 product = (layer.overlapsPrevious != 0u ? litWithoutPrevious : lit) * sampleFarLayer(layer, position);
            litWithoutPrevious = lit;
            lit = min(lit, product);
        } while (++index < cascade.endFarLayer);
    }
    return dot(lit, vec4(1.0)) / dot(coverage.totalWeights, vec4(1.0));
}

// The sun's visibility at `position`, in [0, 1]. `normal` is the geometric normal and `curvature` the
// surface's minimum curvature in 1/m.
float computeSunVisibility(vec3 position, vec3 normal, float curvature) {
    vec4 viewDepth = (frame.viewProjection * vec4(position, 1.0)).wwww;
    vec4 splitCounts = step(frame.cascadeFarDepths[0], viewDepth) + step(frame.cascadeFarDepths[1], viewDepth);
    float tile = min(dot(splitCounts, vec4(1.0)), float(frame.cascadeCount) - 1.0);
    ShadowCascadeConstants cascade = frame.cascades[int(tile)];

    // Normal offset bias. Across one texel the surface rises along its normal by `rise`. That offset removes
    // shadow acne and moves the shadow by at most one texel. A depth bias would cause peter-panning instead.
    vec2 texelsPerMeter = cascade.scaleOffset.xy;
    vec3 lightSpaceNormal = transformToLightSpace(normal);
    vec2 risePerTexel = lightSpaceNormal.xy / texelsPerMeter;
    float rise = abs(risePerTexel.x) + abs(risePerTexel.y);
    float normalOffset = 1.1 * rise + 0.05 / min(texelsPerMeter.x, texelsPerMeter.y) + cascade.positionError;
    vec3 biased = transformToLightSpace(position) + lightSpaceNormal * normalOffset;
    // At grazing angles a sphere's tangent plane would pass in front of its occluder, so curvature bounds N.L
    // from below.
    float nDotL = max(lightSpaceNormal.z, max(0.01, 0.5 * sqrt(rise * curvature)));

    vec2 texel = biased.xy * texelsPerMeter + cascade.scaleOffset.zw;
    vec2 borderDistances = 0.5 * frame.shadowTileSize - abs(texel - 0.5 * frame.shadowTileSize) - 3.0;
    vec2 maxRadii = borderDistances / (blockerSearchScale * texelsPerMeter);
    float maxRadius = min(cascade.maxPenumbraRadius, min(maxRadii.x, maxRadii.y));

    ShadowReceiver receiver;
    receiver.texel = clamp(texel, 0.0, frame.shadowTileSize - 1.0) + vec2(tile * frame.shadowTileSize, 0.0);
    receiver.depth = max(biased.z * cascade.depthScaleOffset.x + cascade.depthScaleOffset.y, 0.0) + 1e-6;
    // No shadow falls outside the tile, or on a shape's unlit side. A depth above 1 is in front of every blocker.
    bool isUnlit = !hasFeature(withModel) && lightSpaceNormal.z <= 0.0;
    receiver.depth = maxRadius < 0.0 || isUnlit ? 2.0 : receiver.depth;
    receiver.depthSlope = -risePerTexel * cascade.depthScaleOffset.x / nDotL;
    receiver.texelsPerMeter = texelsPerMeter;
    receiver.radiusPerDepth = frame.sunTangent / cascade.depthScaleOffset.x;
    receiver.radiusOffset = 0.0;
    return applyFarLayers(computeSoftShadow(receiver, max(maxRadius, 0.0)), cascade, transformToLightSpace(position));
}
