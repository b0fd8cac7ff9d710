#version 450
// The aerial perspective LUT of the current frame, for the application's geometry: the in-scatter LUT at a
// low resolution, as a 3D texture, with the effects of the cloud layer applied.
#include "runtime/sky/blend.glsl"
#include "runtime/sky/half_float.glsl"
#include "runtime/sky/overcast.glsl"

layout(local_size_x = skyGroupSize, local_size_y = skyGroupSize) in;
layout(binding = outputSlot, rgba16f) writeonly uniform image3D aerialPerspectiveLut;
layout(std140, binding = previousBufferSlot) uniform PreviousAmbientLightBlock {
    AmbientLight previousLight;
};
layout(std140, binding = nextBufferSlot) uniform NextAmbientLightBlock {
    AmbientLight nextLight;
};

void main() {
    const float size = float(SKYLUME_AERIAL_PERSPECTIVE_LUT_SIZE);
    uvec3 id = gl_GlobalInvocationID;
    vec2 uv = vec2((float(id.x) + 0.5) / size,
                   skylumeComputeInScatterV(skylumeComputeRowFraction(float(id.y), size),
                                            float(id.y) < 0.5 * size, float(constants.inScatterSliceSize.y)));
    vec4 inScatter = sampleBlendedInScatter(uv, id.z, 0u);
    vec4 mieInScatter = sampleBlendedInScatter(uv, id.z, 1u);

    vec3 overcastInScatter = computeOvercastInScatter(
        computeTransmittance(inScatter, mieInScatter).g,
        mix(previousLight.overcastIrradiance.rgb, nextLight.overcastIrradiance.rgb, constants.blend));
    inScatter.rgb = mix(inScatter.rgb, overcastInScatter, constants.overcast);
    mieInScatter.rgb *= constants.keyLightVisibility * (1.0 - constants.overcast);
    imageStore(aerialPerspectiveLut, ivec3(id), roundToHalf(inScatter));
    imageStore(aerialPerspectiveLut, ivec3(id.xy, id.z + SKYLUME_SLICE_COUNT), roundToHalf(mieInScatter));
}
