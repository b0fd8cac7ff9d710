#version 450
// The light shaft LUT. In the cloud shadow map, a view ray is a straight line from the centre (an epipolar
// line), so the mean shadow along any ray is a function of its angle (u) and its length (v) in that map.
#include "runtime/sky/keyframe.glsl"

layout(local_size_x = skyGroupSize, local_size_y = skyGroupSize) in;
layout(binding = outputSlot, rgba16f) writeonly uniform image2D lightShaftLut;
layout(binding = cloudShadowMapSlot) uniform sampler2DArray cloudShadowMap;

const int stepCount = 64;

void main() {
    vec2 uv = (vec2(gl_GlobalInvocationID.xy) + 0.5) / vec2(lightShaftLutWidth, lightShaftLutHeight);
    vec2 line = 0.5 * uv.y * uv.y * vec2(cos(2.0 * pi * uv.x), sin(2.0 * pi * uv.x));
    vec2 sum = vec2(0.0);
    for (int i = 0; i < stepCount; ++i) {
        // Aerosol thins out along a rising ray, so the far end weighs less.
        float fraction = (float(i) + 0.5) / float(stepCount);
        vec4 shadow = textureLod(cloudShadowMap, vec3(0.5 + line * fraction, keyframe.layer), 0.0);
        sum += (1.0 - fraction * fraction) * vec2(shadow.r * shadow.g, 1.0);
    }
    imageStore(lightShaftLut, ivec2(gl_GlobalInvocationID.xy), vec4(sum.x / sum.y));
}
