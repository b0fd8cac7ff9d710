// The uniform block and the inputs of the passes that blend the atmosphere of two keyframes.
#ifndef RUNTIME_SKY_BLEND
#define RUNTIME_SKY_BLEND

#include "runtime/sky/shared.h"
#include "skylume/sky_mappings.hlsli"

layout(std140, binding = 0) uniform BlendBlock {
    BlendConstants constants;
};
layout(binding = inScatterLutSlot) uniform sampler2DArray inScatterLut;

// Plane 0 or 1 of the in-scatter LUT, at `uv` within `slice`.
vec4 sampleBlendedInScatter(vec2 uv, uint slice, uint plane) {
    uv.y = (uv.y + float(slice)) / float(SKYLUME_SLICE_COUNT);
    return mix(textureLod(inScatterLut, vec3(uv, 2u * constants.layers.x + plane), 0.0),
               textureLod(inScatterLut, vec3(uv, 2u * constants.layers.y + plane), 0.0), constants.blend);
}

vec3 computeTransmittance(vec4 inScatter, vec4 mieInScatter) {
    return exp(-inScatter.a * constants.rayleighExtinction - mieInScatter.a * constants.mieExtinction);
}

#endif
