// The constants of the light passes, compiled as both GLSL and C++.
#ifndef LIGHTS_CONSTANTS_H
#define LIGHTS_CONSTANTS_H

const uint lightGroupSize = 64u;
// The bounds buffer starts with the largest extent in each octave of extents. Each light's radius follows.
const uint extentOctaveCount = 64u;
// Added to SkylumePackedLight::type.
const uint skipShadowsTypeOffset = 8u;
// The range of a light that has none.
const float unboundedRange = 1e18f;

struct LightPassConstants {
    vec4 viewPlanes[4];  // Unit normals that point inwards, or zero.
    vec3 boundsMin;
    uint lightCount;
    vec3 boundsMax;
    uint texelsPerLight;
    vec3 cameraPosition;
    uint cellsPerAxis;  // The most cells that a light overlaps along one axis.
    uint linkShift;
    uint firstBucket;
    uint bucketBits;  // Of all levels together.
    uint zero;        // Wine 8 skips a dispatch that stores a literal to an R32_UINT buffer.
    uint occluderEnd;  // The end address of the instances, or 0 without occluders.
    uint invocationCount;  // Of the bounds pass.
    uint padding0, padding1;
};

#endif
