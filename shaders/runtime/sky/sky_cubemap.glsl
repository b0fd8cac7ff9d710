// Renders the sky to a cubemap, with the function that an application calls per pixel.
#include "runtime/sky/shared.h"
#include "skylume/cube.hlsli"

layout(std140, binding = 0) uniform CubemapBlock {
    CubemapConstants constants;
};

#define SKYLUME_SKY_IS_DISPLAYED false
#define SKYLUME_SKY_MAX_RADIANCE (5e4 / constants.scale)
#define SKYLUME_SKY_CONSTANTS_BINDING binding = skyConstantsSlot
#define SKYLUME_SKY_VIEW_LUT_BINDING binding = inScatterLutSlot
#define SKYLUME_CLOUD_MAP_BINDING binding = cloudMapSlot
#define SKYLUME_TERRAIN_MAP_BINDING binding = terrainMapSlot
#include "skylume/sky.hlsli"

layout(local_size_x = skyGroupSize, local_size_y = skyGroupSize) in;
layout(binding = outputSlot, rgba16f) writeonly uniform image2DArray cube;

void main() {
    uvec3 id = gl_GlobalInvocationID;
    vec3 direction =
        skylumeFaceDirection(int(id.z), (2.0 * vec2(id.xy) + 1.0) / float(constants.faceSize) - 1.0);
    float texelAngle =
        2.0 * max(abs(direction.x), max(abs(direction.y), abs(direction.z))) / float(constants.faceSize);
    vec3 color = skylumeShadeSky(direction, direction, texelAngle, constants.discWeights) * constants.scale;
    if (id.x < constants.faceSize && id.y < constants.faceSize) {
        imageStore(cube, ivec3(id), vec4(color, 1.0));
    }
}
