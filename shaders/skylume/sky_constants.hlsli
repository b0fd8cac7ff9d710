// The constant buffers that the runtime writes. Valid as HLSL, GLSL and C++: members are grouped in 16-byte
// rows, for which the three layouts agree.
#ifndef SKYLUME_SKY_CONSTANTS
#define SKYLUME_SKY_CONSTANTS
#include "portable.hlsli"

// The Mie phase function is a mix of two Henyey-Greenstein lobes, of which the narrow one is fixed.
#define SKYLUME_NARROW_LOBE_ANISOTROPY 0.92f
#define SKYLUME_NARROW_LOBE_WEIGHT 0.14f

// How an in-scatter LUT covers the atmosphere from one altitude, in radians and kilometres.
struct SkylumeInScatterMapping {
    float horizonElevation;
    float maxElevation;  // The zenith, or from space the top of the atmosphere.
    float observerRadius;
    float planetRadius;
    float atmosphereRadius;
    float maxDistance;   // The longest path through the atmosphere.
    float groundWeight;  // 1 if the slices of a ray that hits the ground end there, and 0 for a low observer.
    float groundWarp;    // SkylumeSliceRange::warp of such a ray.
};

// Diffuse lighting in world space, in rgb.
struct SkylumeAmbient {
    float4 sh[9];  // The coefficients of skylumeShIrradiance.
    float4 skyColor;
    float4 groundColor;
};

// The sun or the moon.
struct SkylumeDisc {
    float3 direction;
    float visibility;  // Through terrain and clouds, averaged over the disc.
    float3 intensity;  // Pre-exposed, after atmospheric extinction.
    float radius;      // In radians.
};

// How the moon's disc is shaded. The members for display apply to a view, and not to a cubemap.
struct SkylumeMoon {
    float4 axes[3];  // The selenographic axes; w is the direction to the sun along each.
    float3 displayScale;
    float displayContrast;  // The exponent of the albedo.
    float3 glowCenter;      // From the centre of the disc, in its radii.
    float dimming;          // 0 at the true radiance, and near 1 where displayScale is far below it.
    float surfaceScale;     // From the disc's intensity to the radiance of an albedo of 1 that faces the sun.
    float earthshine;       // Relative to that radiance.
    float displayEarthshine;
    float isKeyLight;
};

// The sky is interpolated between two keyframes, each a layer of the array textures.
struct SkylumeKeyframe {
    float3 cloudShift;  // The camera's motion through the clouds since the keyframe, in km.
    float layer;
    float4 shadowU;  // Plane equations from a camera-relative position to the cloud shadow map.
    float4 shadowV;
    // These two hold the values for the lowest cloud layer, then those for all others.
    float4 shadowHeights;  // The base above the camera, and the thickness.
    float2 meanTransmittances;
    float2 padding;
    float4 cloudMapping;  // See skylumeComputeCloudUv.
    float3 terrainMapping;  // See skylumeComputeTerrainV.
    float minOverlayY;  // Clouds are composited over the terrain for rays with a greater y, and otherwise under it.
};

struct SkylumeSkyConstants {
    float3 lightDirection;  // Towards the sun, or the moon at night.
    float outputScale;      // 1, or 1 / exposure with physical units.
    float3 lightColor;      // Irradiance / pi before clouds; multiply it by skylumeSampleCloudShadow.
    float exposure;         // Pre-exposed color per cd/m^2.
    float3 sunDirection;
    float radianceLevelCount;
    float3 moonDirection;
    float pixelAngle;
    float3 cameraPosition;
    float kilometersPerUnit;
    SkylumeAmbient ambient;  // Multiplied by outputScale.

    // The rest is private to sky.hlsli. Its directions are in sky space: +X east, +Y up, +Z north.
    float3 upAxis;  // In world space.
    float keyframeBlend;
    float3 northAxis;  // In world space.
    float overcast;
    float3 rayleighExtinction;
    float starIntensity;
    float3 mieExtinction;
    float discRadius;  // Of the sun.
    float3 mieAnisotropy;
    float skyViewRowCount;
    SkylumeDisc discs[2];  // Index 0 is the key light.
    SkylumeMoon moon;
    float3 celestialTableLayout;  // The width and height of the sky-view LUT, and the table's first layer.
    float maxDiscRadiance;
    float4 galacticAxes[3];
    SkylumeKeyframe keyframes[2];
    SkylumeInScatterMapping inScatterMapping;
    float4 grading;  // See skylumeGradeColor. lightColor and the discs already include it.
};

#endif
