#version 450
#define SKYLUME_SKY_CONSTANTS_BINDING binding = 0
#define SKYLUME_SKY_VIEW_LUT_BINDING binding = 1
#define SKYLUME_CLOUD_MAP_BINDING binding = 2
#define SKYLUME_TERRAIN_MAP_BINDING binding = 3
#include "skylume/display.hlsli"
#include "skylume/sky.hlsli"

layout(local_size_x = 16, local_size_y = 8) in;
layout(std430, binding = 4) writeonly buffer Pixels {
    vec4 pixels[];
};
// `right` and `down` are the steps of one pixel on the plane at distance 1.
layout(push_constant) uniform Camera {
    vec3 forward;
    uint width;
    vec3 right;
    uint height;
    vec3 down;
};

void main() {
    uvec2 pixel = gl_GlobalInvocationID.xy;
    if (pixel.x >= width || pixel.y >= height) return;
    vec2 offset = vec2(pixel) + 0.5 - 0.5 * vec2(width, height);
    vec3 color = skylumeFilmic(skylumeSampleSky(normalize(forward + offset.x * right + offset.y * down)));
    pixels[pixel.y * width + pixel.x] = vec4(skylumeSrgb(color.r), skylumeSrgb(color.g), skylumeSrgb(color.b), 1.0);
}
