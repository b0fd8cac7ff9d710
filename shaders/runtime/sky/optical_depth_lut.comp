#version 450
// Optical depth LUT: Rayleigh, Mie and ozone column densities from a height to the top of the atmosphere, for
// rays above the horizon. It replaces the transmittance LUT of Hillaire 2020. Unlike transmittance, column
// densities are smooth enough to filter in any haze.
#include "runtime/sky/atmosphere.glsl"

layout(local_size_x = skyGroupSize, local_size_y = skyGroupSize) in;
layout(binding = outputSlot, rgba32f) writeonly uniform image2D outputLut;

void main() {
    vec2 unitUv = vec2(gl_GlobalInvocationID.xy) / vec2(opticalDepthLutSize - 1);
    float height = unitUv.y * unitUv.y * atmosphereHeight;
    float cosZenith = mix(computeHorizonCosZenith(height), 1.0, unitUv.x * unitUv.x);
    imageStore(outputLut, ivec2(gl_GlobalInvocationID.xy),
               vec4(integrateColumnDensities(height, cosZenith), 0.0));
}
