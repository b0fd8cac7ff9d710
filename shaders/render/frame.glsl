#ifndef FRAME_GLSL
#define FRAME_GLSL
#include "shared.h"
#include "variant.glsl"
#include "../skylume/skylume.hlsli"

layout(binding = frameSlot, std140) uniform Frame {
    FrameConstants frame;
};

// Rotates v about +Y. `rotation` is (cos, sin) of the angle.
vec3 rotateAboutY(vec3 v, vec2 rotation) {
    return vec3(rotation.x * v.x + rotation.y * v.z, v.y, rotation.x * v.z - rotation.y * v.x);
}

vec3 rotateWorldToSky(vec3 v) {
    return vec3(dot(v, frame.skyAxisX), dot(v, frame.skyAxisY), dot(v, frame.skyAxisZ));
}

vec3 sampleSkyCubemap(samplerCube cube, vec3 direction, float level) {
    return textureLod(cube, rotateWorldToSky(direction), level).rgb * frame.skyScale;
}

#endif
