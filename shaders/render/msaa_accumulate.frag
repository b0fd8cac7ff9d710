#version 450
// Blends each sample of a scene pass into the same sample of the running mean.
#include "frame.glsl"

layout(binding = sourceImageSlot) uniform sampler2DMS sourceImage;
layout(location = 0) out vec4 outColor;

void main() {
    outColor = vec4(texelFetch(sourceImage, ivec2(gl_FragCoord.xy), gl_SampleID).rgb, frame.resolveWeight);
}
