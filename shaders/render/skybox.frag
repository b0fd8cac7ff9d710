#version 450
#include "sky.glsl"
#include "tone_mapping.glsl"

layout(location = 0) in vec3 direction;
layout(location = 0) out vec4 outColor;

// On a cube edge, the two largest components of the direction are equal in magnitude.
bool isOnCubeEdge() {
    vec3 magnitude = abs(rotateWorldToSky(direction));
    float largest = max(magnitude.x, max(magnitude.y, magnitude.z));
    float middle = magnitude.x + magnitude.y + magnitude.z - largest - min(magnitude.x, min(magnitude.y, magnitude.z));
    return largest - middle < 2.0 * largest * frame.pixelAngle;
}

void main() {
    vec3 color = sampleSky(direction, cross(frame.rayStepY, frame.rayStepX), frame.pixelAngle);
    if (hasFeature(withEdgeOverlay) && isOnCubeEdge()) {
        color = vec3(0.95, 0.5, 0.0) / frame.exposure;
    }
    outColor = vec4(applyOutputTransform(color), 1.0);
}
