#version 450
// Copies the celestial table to the last layers of a sky-view LUT, so that it needs no binding of its own in
// an application's shaders.
#include "runtime/sky/shared.h"

layout(local_size_x = skyGroupSize, local_size_y = skyGroupSize) in;
layout(std140, binding = 0) uniform TableBlock {
    CelestialTableConstants constants;
};
layout(binding = outputSlot, rgba32f) writeonly uniform image2DArray skyViewLut;
layout(binding = celestialTableSlot) uniform samplerBuffer table;

void main() {
    uvec3 id = gl_GlobalInvocationID;
    uint index = id.x + constants.lutSize.x * (id.y + constants.lutSize.y * id.z);
    imageStore(skyViewLut, ivec3(id.xy, constants.firstLayer + id.z),
               texelFetch(table, int(min(index, constants.texelCount - 1u))));
}
