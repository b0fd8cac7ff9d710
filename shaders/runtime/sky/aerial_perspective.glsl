// Aerial perspective and the sky view for a keyframe's clouds and terrain, from the LUT of
// in_scatter_lut.comp.
#ifndef RUNTIME_SKY_AERIAL_PERSPECTIVE
#define RUNTIME_SKY_AERIAL_PERSPECTIVE

#include "runtime/sky/atmosphere.glsl"
#include "runtime/sky/overcast.glsl"

layout(binding = inScatterLutSlot) uniform sampler2DArray inScatterLut;
layout(std140, binding = ambientLightSlot) uniform AmbientLightBlock {
    AmbientLight ambientLight;
};

// A surface of radiance L is seen as inScatter + transmittance * L.
struct AerialPerspective {
    vec3 inScatter;
    vec3 transmittance;
};

// Returns the in-scattered radiance. `columnDensities` receives the Rayleigh and Mie column densities.
vec3 sampleInScatterSlice(vec3 ray, vec2 angles, float slice, float keyLightVisibility,
                          out vec2 columnDensities) {
    vec2 uv = skylumeComputeInScatterUv(keyframe.inScatterMapping, angles, float(keyframe.inScatterSliceSize.y));
    uv.y = (uv.y + slice) / float(SKYLUME_SLICE_COUNT);
    vec4 inScatter = textureLod(inScatterLut, vec3(uv, 2u * keyframe.layer), 0.0);
    vec4 mieInScatter = textureLod(inScatterLut, vec3(uv, 2u * keyframe.layer + 1u), 0.0);
    columnDensities = vec2(inScatter.a, mieInScatter.a);
    vec3 phase = skylumeEvaluateMiePhase(dot(ray, keyframe.lightDirection[0].xyz), mieAnisotropy);
    return inScatter.rgb + mieInScatter.rgb * keyLightVisibility * phase;
}

AerialPerspective makeAerialPerspective(vec3 inScatter, vec2 columnDensities) {
    return AerialPerspective(inScatter, exp(-computeExtinction(vec3(columnDensities, 0.0))));
}

AerialPerspective sampleSkyView(vec3 ray, vec2 angles) {
    vec2 columnDensities;
    vec3 inScatter = sampleInScatterSlice(ray, angles, float(SKYLUME_SLICE_COUNT - 1), 1.0, columnDensities);
    return makeAerialPerspective(inScatter, columnDensities);
}

// `keyLightVisibility` scales the key light's Mie single scattering, to approximate volumetric shadows.
AerialPerspective sampleAerialPerspective(vec3 ray, vec2 angles, float rayLength, float keyLightVisibility) {
    SkylumeSliceRange range = skylumeComputeSliceRange(keyframe.inScatterMapping, ray,
                                                       angles.y < keyframe.inScatterMapping.horizonElevation);
    vec2 slice = skylumeFindSlice(range, rayLength - range.start);
    vec2 nearColumnDensities;
    vec2 farColumnDensities;
    vec3 nearInScatter = sampleInScatterSlice(ray, angles, slice.x, keyLightVisibility, nearColumnDensities);
    vec3 farInScatter =
        sampleInScatterSlice(ray, angles, slice.x + 1.0, keyLightVisibility, farColumnDensities);
    // In a homogeneous segment, in-scatter grows with 1 - transmittance and not linearly with distance.
    vec3 opticalDepth = max(computeExtinction(vec3(farColumnDensities - nearColumnDensities, 0.0)), 1e-3);
    return makeAerialPerspective(
        mix(nearInScatter, farInScatter, (1.0 - exp(-opticalDepth * slice.y)) / (1.0 - exp(-opticalDepth))),
        mix(nearColumnDensities, farColumnDensities, slice.y));
}

AerialPerspective applyOvercast(AerialPerspective aerial) {
    vec3 overcastInScatter =
        computeOvercastInScatter(aerial.transmittance.g, ambientLight.overcastIrradiance.rgb);
    return AerialPerspective(mix(aerial.inScatter, overcastInScatter, keyframe.overcast),
                             mix(aerial.transmittance, aerial.transmittance.ggg, keyframe.overcast));
}

#endif
