#version 450
// The cloud map of a sky without clouds.
#include "runtime/sky/keyframe.glsl"

layout(local_size_x = skyGroupSize, local_size_y = skyGroupSize) in;
layout(binding = outputSlot, rgba16f) writeonly uniform image2DArray cloudMap;

void main() {
    imageStore(cloudMap, ivec3(getTexelInStrip(), keyframe.layer), vec4(0.0, 0.0, 0.0, 1.0));
}
