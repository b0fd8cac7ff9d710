#version 450
// For a grid of points on the floor y = 0: the light that arrives, and the distance to the occluder above.
#define SKYLUME_LIGHTS_FIRST_BINDING 1
#include "skylume/lights.hlsli"

layout(local_size_x = 16, local_size_y = 16) in;
layout(binding = 0) uniform Constants {
    vec2 origin;
    float spacing;
    uint firstResult;
};
layout(binding = 7, rgba32f) writeonly uniform imageBuffer results;

void main() {
    const vec3 up = vec3(0.0, 1.0, 0.0);
    vec3 position = vec3(origin + spacing * vec2(gl_LocalInvocationID.xy), 0.0).xzy;
    vec3 color = vec3(0.0);
    SKYLUME_FOR_EACH_LIGHT(position, light) {
        SkylumeLightSample incident = skylumeSampleLight(light, position);
        color += incident.color * incident.direction.y * skylumeComputeLightVisibility(light, position, up);
    }
    float height = 10.0 * skylumeTraceOccluders(position, up, 10.0 * up, false);
    imageStore(results, int(firstResult + gl_LocalInvocationIndex), vec4(color, height));
}
