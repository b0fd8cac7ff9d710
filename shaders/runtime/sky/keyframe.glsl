// The uniform block and the geometry that all passes of a keyframe share.
//
// Lavapipe runs one extra, masked iteration to detect the end of a loop, so expensive loops also test their
// condition at the bottom. Where threads may exit at different iterations the test at the top must stay: with
// `do` alone, lavapipe 22 keeps modifying the results of threads that have exited.
#ifndef RUNTIME_SKY_KEYFRAME
#define RUNTIME_SKY_KEYFRAME

#include "runtime/sky/shared.h"
#include "skylume/sky_mappings.hlsli"
#include "skylume/sky_noise.hlsli"

layout(std140, binding = 0) uniform KeyframeBlock {
    KeyframeConstants keyframe;
};

vec3 rayleighScattering = keyframe.medium.rayleighScattering;
float rayleighScaleHeight = keyframe.medium.rayleighScaleHeight;
vec3 mieExtinction = keyframe.medium.mieExtinction;
float mieScaleHeight = keyframe.medium.mieScaleHeight;
vec3 mieAlbedo = keyframe.medium.mieAlbedo;
float planetRadius = keyframe.medium.planetRadius;
vec3 mieAnisotropy = keyframe.medium.mieAnisotropy;
float atmosphereHeight = keyframe.medium.atmosphereHeight;
vec3 ozoneAbsorption = keyframe.medium.ozoneAbsorption;
float stratosphericAerosolDensity = keyframe.medium.stratosphericAerosolDensity;
#include "runtime/sky/medium.h"

const float pi = SKYLUME_PI;

// Lavapipe recompiles a shader at each dispatch if a branch depends only on a uniform. z is always 0.
int hideUniformFromCompiler(uint value) {
    return int(value + gl_GlobalInvocationID.z);
}

ivec2 getTexelInStrip() {
    return ivec2(gl_GlobalInvocationID.xy + keyframe.firstTexel);
}

// Local vertical at `position`, which is relative to the observer.
vec3 computeZenith(vec3 position) {
    return normalize(position + vec3(0.0, planetRadius + keyframe.observerHeight, 0.0));
}

// The inverse of skylumeConvertDirectionToAngles.
vec3 convertAnglesToDirection(vec2 angles) {
    float azimuth = 2.0 * pi * angles.x;
    return vec3(sin(azimuth) * cos(angles.y), sin(angles.y), cos(azimuth) * cos(angles.y));
}

#endif
