#ifndef SKYLUME_HEMISPHERE
#define SKYLUME_HEMISPHERE
#include "portable.hlsli"

// Hemisphere ambient light for a unit normal, with +Y up. Multiply it by albedo; adding it desaturates
// colors.
float3 skylumeHemisphere(float3 normal, float3 sky, float3 ground) {
    return lerp(ground, sky, 0.5 + 0.5 * normal.y);
}

#endif
