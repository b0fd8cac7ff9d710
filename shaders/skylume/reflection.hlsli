// Environment-mapped mirror. Both vectors have unit length; toEye points from the surface to the camera.
#ifndef SKYLUME_REFLECTION
#define SKYLUME_REFLECTION
#include "portable.hlsli"

// The cubemap lookup direction.
float3 skylumeReflection(float3 normal, float3 toEye) {
    return reflect(-toEye, normal);
}

// The reflectance, a Fresnel-like ramp from 0.64 at normal incidence to 1 at grazing angles.
float skylumeMirrorStrength(float3 normal, float3 toEye) {
    float grazing = 1.0 - max(dot(normal, toEye), 0.0);
    return lerp(0.55, 1.0, 0.2 + 0.8 * grazing * grazing * grazing);
}

#endif
