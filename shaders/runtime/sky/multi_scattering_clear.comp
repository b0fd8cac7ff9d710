#version 450
// A black multiple scattering LUT, from which multi_scattering_lut.comp iterates.
#include "runtime/sky/shared.h"

layout(local_size_x = skyGroupSize, local_size_y = skyGroupSize) in;
layout(binding = outputSlot, rgba32f) writeonly uniform image2D outputLut;

void main() {
    // Plane 0 holds log2 of the radiance.
    imageStore(outputLut, ivec2(gl_GlobalInvocationID.xy),
               vec4(gl_GlobalInvocationID.y < multiScatteringLutHeight ? -100.0 : 0.0));
}
