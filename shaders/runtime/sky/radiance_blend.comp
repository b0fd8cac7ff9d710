#version 450
// Blends all levels of the prefiltered cubemaps of two keyframes in one dispatch. The threads cover an atlas
// in which level 0 is on the left and the others are stacked on its right.
#include "runtime/sky/half_float.glsl"
#include "runtime/sky/shared.h"
#include "skylume/cube.hlsli"

layout(local_size_x = skyGroupSize, local_size_y = skyGroupSize) in;
layout(std140, binding = 0) uniform BlendBlock {
    BlendConstants constants;
};
layout(binding = 1, rgba16f) writeonly uniform image2DArray level0;
layout(binding = 2, rgba16f) writeonly uniform image2DArray level1;
layout(binding = 3, rgba16f) writeonly uniform image2DArray level2;
layout(binding = 4, rgba16f) writeonly uniform image2DArray level3;
layout(binding = 5, rgba16f) writeonly uniform image2DArray level4;
layout(binding = previousRadianceSlot) uniform samplerCube previousRadiance;
layout(binding = nextRadianceSlot) uniform samplerCube nextRadiance;

void main() {
    ivec3 texel = ivec3(gl_GlobalInvocationID);
    int size = int(constants.radianceFaceSize);
    int level = 0;
    if (texel.x >= size) {
        level =
            1 + int(texel.y >= size / 2) + int(texel.y >= size - size / 4) + int(texel.y >= size - size / 8);
        texel.xy -= ivec2(size, size - (2 * size >> level));
        size >>= level;
    }
    if (texel.x >= size || texel.y >= size) {
        return;
    }
    vec3 direction = skylumeFaceDirection(texel.z, (2.0 * vec2(texel.xy) + 1.0) / float(size) - 1.0);
    vec4 color = mix(textureLod(previousRadiance, direction, float(level)),
                     textureLod(nextRadiance, direction, float(level)), constants.blend);
    color = roundToHalf(color);
    if (level == 0)
        imageStore(level0, texel, color);
    if (level == 1)
        imageStore(level1, texel, color);
    if (level == 2)
        imageStore(level2, texel, color);
    if (level == 3)
        imageStore(level3, texel, color);
    if (level == 4)
        imageStore(level4, texel, color);
}
