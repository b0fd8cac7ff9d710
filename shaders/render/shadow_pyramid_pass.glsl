// The resources of the passes that build the min-max depth pyramid.
#include "shadow_pyramid.glsl"

layout(local_size_x = shadowPyramidGroupSize, local_size_y = shadowPyramidGroupSize) in;
layout(binding = drawSlot, std140) uniform Pass {
    ivec2 cellCounts;
    int level;
} pass;
layout(binding = shadowPyramidStorageSlot, r32ui) uniform uimageBuffer pyramid;
