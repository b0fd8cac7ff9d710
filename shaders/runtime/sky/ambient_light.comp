#version 450
// Computes the keyframe's AmbientLight, above the camera.
#include "runtime/sky/cloud_ambient.glsl"

layout(local_size_x = 1) in;
layout(binding = outputSlot, rgba32f) writeonly uniform imageBuffer outputBuffer;

void main() {
    const float typicalBaseHeight = 2.2;
    AmbientLight light = computeAmbientLight(typicalBaseHeight, vec3(0.0, 1.0, 0.0));
    imageStore(outputBuffer, 0, light.skyIrradiance);
    imageStore(outputBuffer, 1, light.upwellingIrradiance);
    imageStore(outputBuffer, 2, light.overcastIrradiance);
}
