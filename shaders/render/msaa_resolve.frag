#version 450
// 4x MSAA resolve with a box filter, between the tone map and the output encoding.
#include "tone_mapping.glsl"

layout(binding = sourceImageSlot) uniform sampler2DMS sourceImage;
// The last scene pass. Its alpha is 0 where mirror.frag has applied the tone map.
layout(binding = secondImageSlot) uniform sampler2DMS sceneImage;
layout(location = 0) out vec4 outColor;

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    vec3 sum = vec3(0.0);
    for (int i = 0; i < 4; ++i) {
        vec3 color = texelFetch(sourceImage, pixel, i).rgb;
        sum += hasFeature(toneMapMask) && texelFetch(sceneImage, pixel, i).a != 0.0 ? applyToneMap(color) : color;
    }
    outColor = vec4(encodeOutput(0.25 * sum), 1.0);
}
