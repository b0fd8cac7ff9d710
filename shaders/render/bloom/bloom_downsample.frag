#version 450
#include "../frame.glsl"
#include "filter.glsl"

layout(binding = sourceImageSlot) uniform sampler2D sourceImage;
layout(location = 0) out vec4 outColor;

void main() {
    outColor = vec4(resampleBloom(sourceImage, 8), 1.0);
}
