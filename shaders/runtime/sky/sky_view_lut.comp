#version 450
// The sky-view LUT of the current frame: the last slice of the in-scatter LUT, with airglow from beyond it.
// It is FP32, because a clear sky changes by much less than an FP16 step per frame.
#include "runtime/sky/blend.glsl"

layout(local_size_x = skyGroupSize, local_size_y = skyGroupSize) in;
layout(binding = outputSlot, rgba32f) writeonly uniform image2DArray skyViewLut;

void main() {
    vec2 uv = (vec2(gl_GlobalInvocationID.xy) + 0.5) / vec2(constants.inScatterSliceSize);
    vec4 inScatter = sampleBlendedInScatter(uv, SKYLUME_SLICE_COUNT - 1, 0u);
    vec4 mieInScatter = sampleBlendedInScatter(uv, SKYLUME_SLICE_COUNT - 1, 1u);
    inScatter.rgb += 0.7 * constants.airglow * computeTransmittance(inScatter, mieInScatter);
    imageStore(skyViewLut, ivec3(gl_GlobalInvocationID.xy, 0), inScatter);
    imageStore(skyViewLut, ivec3(gl_GlobalInvocationID.xy, 1), mieInScatter);
}
