#version 450
// Evaluates the soft shadow of one far layer at the points of its grid: for each quadrant of the sun's disc, the
// visible fraction in 8 bits. `frame.cascades` describes the tiles of the far layers' atlas.
#include "shadow_pcss.glsl"

layout(local_size_x = farShadowGroupSize, local_size_y = farShadowGroupSize) in;
layout(binding = drawSlot, std140) uniform Pass {
    uint layerIndex;
} pass;
layout(binding = farShadowGridStorageSlot, r32ui) uniform writeonly uimageBuffer grids;

void main() {
    FarShadowLayerConstants layer = frame.farLayers[pass.layerIndex];
    ShadowCascadeConstants tile = frame.cascades[pass.layerIndex];
    uvec3 size = uvec3(layer.gridSize);
    uvec3 point = gl_GlobalInvocationID;
    if (any(greaterThanEqual(point, size))) {
        return;
    }
    vec2 position = (vec2(point.xy) - layer.gridScaleOffset.zw) / layer.gridScaleOffset.xy;
    ShadowReceiver receiver;
    receiver.texel = position * tile.scaleOffset.xy + tile.scaleOffset.zw +
                     vec2(float(pass.layerIndex) * frame.shadowTileSize, 0.0);
    receiver.depth = 1e-6;
    receiver.depthSlope = vec2(0.0);
    receiver.texelsPerMeter = tile.scaleOffset.xy;
    receiver.radiusPerDepth = frame.sunTangent / tile.depthScaleOffset.x;
    receiver.radiusOffset = frame.sunTangent * layer.minDistance * exp2(float(point.z) / layer.slicesPerOctave);
    SunCoverage coverage = computeSoftShadow(receiver, tile.maxPenumbraRadius);

    // A quadrant without weight takes the disc's mean.
    float mean = dot(coverage.litWeights, vec4(1.0)) / dot(coverage.totalWeights, vec4(1.0));
    vec4 visibility = (coverage.litWeights + 1e-4 * mean) / (coverage.totalWeights + 1e-4);
    imageStore(grids, int(layer.firstGridIndex + point.x + size.x * (point.y + size.y * point.z)),
               uvec4(packUnorm4x8(visibility)));
}
