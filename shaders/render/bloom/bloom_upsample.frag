#version 450
// Blends a level of the bloom pyramid into the next finer one. Alpha is the blend weight.
#include "../frame.glsl"
#include "filter.glsl"

layout(binding = sourceImageSlot) uniform sampler2D sourceImage;
layout(location = 0) out vec4 outColor;

void main() {
    outColor = vec4(resampleBloom(sourceImage, 4), frame.resolveWeight);
}
