#version 450
// Copies a single-sample target through the output transform. Alpha is the blend weight for accumulation.
#include "tone_mapping.glsl"

layout(binding = sourceImageSlot) uniform sampler2D sourceImage;
layout(location = 0) out vec4 outColor;

void main() {
    outColor = vec4(applyOutputTransform(texelFetch(sourceImage, ivec2(gl_FragCoord.xy), 0).rgb), frame.resolveWeight);
}
