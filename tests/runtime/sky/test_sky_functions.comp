#version 450
// Column i receives the result of each function of sky.hlsli for query i, one function to a row.
#define SKYLUME_SKY_CONSTANTS_BINDING binding = 2
#define SKYLUME_SKY_VIEW_LUT_BINDING binding = 3
#define SKYLUME_CLOUD_MAP_BINDING binding = 4
#define SKYLUME_TERRAIN_MAP_BINDING binding = 5
#define SKYLUME_RADIANCE_BINDING binding = 6
#define SKYLUME_AERIAL_PERSPECTIVE_LUT_BINDING binding = 7
#define SKYLUME_CLOUD_SHADOW_MAP_BINDING binding = 8
#include "skylume/sky.hlsli"

layout(local_size_x = 1) in;
layout(std140, binding = 0) uniform Queries {
    vec4 positions[256];
};
layout(binding = 1, rgba32f) writeonly uniform image2D results;

void main() {
    int column = int(gl_GlobalInvocationID.x);
    vec3 position = positions[column].xyz;
    vec3 direction = normalize(position - skylumeSky.cameraPosition);
    vec3 inScatter = skylumeApplyAerialPerspective(vec3(0.0), position);
    vec3 white = vec3(skylumeSky.outputScale);
    imageStore(results, ivec2(column, 0),
               vec4(skylumeSampleSky(direction), skylumeSampleCloudShadow(position)));
    imageStore(results, ivec2(column, 1), vec4(skylumeSampleIrradiance(direction), 0.0));
    imageStore(results, ivec2(column, 2), vec4(skylumeSampleHemisphere(direction), 0.0));
    imageStore(results, ivec2(column, 3), vec4(skylumeSampleRadiance(direction, 0.25), 0.0));
    imageStore(results, ivec2(column, 4), vec4(inScatter, 0.0));
    imageStore(results, ivec2(column, 5),
               vec4((skylumeApplyAerialPerspective(white, position) - inScatter) / white, 0.0));
}
