// The color transform of everything that the sky outputs. Also compiled as C++.
#ifndef SKYLUME_SKY_GRADING
#define SKYLUME_SKY_GRADING
#include "portable.hlsli"

// Scales the chroma by the saturation in grading.w, then multiplies by the tint in grading.xyz.
float3 skylumeGradeColor(float3 color, float4 grading) {
    float luminance = dot(color, float3(0.2126f, 0.7152f, 0.0722f));
    return float3(grading.x, grading.y, grading.z) *
           max(color * grading.w + luminance * (1.0f - grading.w), 0.0f);
}

#endif
