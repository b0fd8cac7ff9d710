// The runtime's point and spot lights in an application's shaders. Define SKYLUME_<NAME>_BINDING as for
// sky.hlsli, then include this file.
//
//   LIGHT_CONSTANTS, LIGHTS, LIGHT_GRID                    always
//   OCCLUDER_RANGES, OCCLUDER_INSTANCES, OCCLUDER_MESHES   skylumeComputeLightVisibility
//
// In GLSL, SKYLUME_LIGHTS_FIRST_BINDING may replace them all with consecutive numbers, in this order.
//
//     SKYLUME_FOR_EACH_LIGHT(position, light) {
//         SkylumeLightSample incident = skylumeSampleLight(light, position);
//         float3 reflected = albedo * incident.color * max(dot(normal, incident.direction), 0.0);
//         if (dot(reflected, reflected) > 0.0) {
//             color += reflected * skylumeComputeLightVisibility(light, position, normal);
//         }
//     }
#ifdef SKYLUME_LIGHTS_FIRST_BINDING
#define SKYLUME_LIGHT_CONSTANTS_BINDING binding = SKYLUME_LIGHTS_FIRST_BINDING
#define SKYLUME_LIGHTS_BINDING binding = SKYLUME_LIGHTS_FIRST_BINDING + 1
#define SKYLUME_LIGHT_GRID_BINDING binding = SKYLUME_LIGHTS_FIRST_BINDING + 2
#define SKYLUME_OCCLUDER_RANGES_BINDING binding = SKYLUME_LIGHTS_FIRST_BINDING + 3
#define SKYLUME_OCCLUDER_INSTANCES_BINDING binding = SKYLUME_LIGHTS_FIRST_BINDING + 4
#define SKYLUME_OCCLUDER_MESHES_BINDING binding = SKYLUME_LIGHTS_FIRST_BINDING + 5
#endif

#if defined(SKYLUME_LIGHT_CONSTANTS_BINDING) && !defined(SKYLUME_LIGHTS)
#define SKYLUME_LIGHTS
#include "falloff.hlsli"
#include "light_grid.hlsli"
#include "occluders.hlsli"

// Software drivers execute both sides of a branch. For them, define these as constants: a mask with bit i set
// if any light has SkylumeFalloff i, and the stride of the lights, which is 2 texels without spot lights.
#ifndef SKYLUME_LIGHTS_FALLOFF_MASK
#define SKYLUME_LIGHTS_FALLOFF_MASK 31u
#endif
#ifndef SKYLUME_TEXELS_PER_LIGHT
#define SKYLUME_TEXELS_PER_LIGHT uint(skylumeLightConstants.texelsPerLight)
#endif

#ifdef SKYLUME_GLSL
layout(std140, SKYLUME_LIGHT_CONSTANTS_BINDING) uniform SkylumeLightBlock {
    SkylumeLightConstants skylumeLightConstants;
};
layout(SKYLUME_LIGHTS_BINDING) uniform samplerBuffer skylumeLights;
layout(SKYLUME_LIGHT_GRID_BINDING) uniform usamplerBuffer skylumeLightGrid;
#else
cbuffer SkylumeLightBlock : register(SKYLUME_LIGHT_CONSTANTS_BINDING) {
    SkylumeLightConstants skylumeLightConstants;
};
Buffer<float4> skylumeLights : register(SKYLUME_LIGHTS_BINDING);
Buffer<uint> skylumeLightGrid : register(SKYLUME_LIGHT_GRID_BINDING);
#endif

// The head of the list of lights at `position` in one level, or 0 if it is empty.
uint skylumeGetFirstLightLink(uint levelIndex, float3 position) {
    float4 level = skylumeLightConstants.levels[levelIndex];
    return SKYLUME_LOAD(skylumeLightGrid, skylumeComputeBucket(level, int3(floor(position * level.x)))).x;
}

uint skylumeGetNextLightLink(uint link) {
    return SKYLUME_LOAD(skylumeLightGrid, link).x;
}

uint skylumeGetLightIndex(uint link) {
    return (link >> uint(skylumeLightConstants.linkShift)) - 1u;
}

// Executes the next statement with `light` set to the index of each light that may reach `position`, in no
// particular order. It is two nested loops, so `continue` works and `break` does not.
#define SKYLUME_FOR_EACH_LIGHT(position, light) SKYLUME_FOR_EACH_LIGHT_LEVEL SKYLUME_FOR_EACH_LINK(position, light)
// One line each, because GLSL 330 rejects a line continuation even in code that it skips.
#define SKYLUME_FOR_EACH_LIGHT_LEVEL SKYLUME_LOOP for (uint skylumeLevel = 0u; skylumeLevel < uint(skylumeLightConstants.levelCount); ++skylumeLevel)
#define SKYLUME_FOR_EACH_LINK(position, light) SKYLUME_LOOP for (uint skylumeLink = skylumeGetFirstLightLink(skylumeLevel, position), light = skylumeGetLightIndex(skylumeLink); skylumeLink != 0u; light = skylumeGetLightIndex(skylumeLink = skylumeGetNextLightLink(skylumeLink)))

float4 skylumeLoadLightTexel(uint light, uint index) {
    return SKYLUME_LOAD(skylumeLights, light * SKYLUME_TEXELS_PER_LIGHT + index);
}

// Folds to a constant if the mask has only this falloff, or lacks it.
bool skylumeHasFalloff(uint lightFalloff, uint falloff) {
    uint mask = SKYLUME_LIGHTS_FALLOFF_MASK;
    return (mask & (1u << falloff)) != 0u && (mask == 1u << falloff || lightFalloff == falloff);
}

float skylumeComputeAttenuation(float type, float d, float range) {
    uint falloff = uint(type) & 7u;
    float value = 0.0;
    if (skylumeHasFalloff(falloff, 0u)) value = skylumeFalloffWindowed(d, range);
    if (skylumeHasFalloff(falloff, 1u)) value = skylumeFalloffLinear(d, range);
    if (skylumeHasFalloff(falloff, 2u)) value = skylumeFalloffInverseSquare(d);
    if (skylumeHasFalloff(falloff, 3u)) value = skylumeFalloffQuadratic(d);
    if (skylumeHasFalloff(falloff, 4u)) value = skylumeFalloffGltf(d, range);
    return value;
}

struct SkylumeLightSample {
    float3 direction;  // The unit vector towards the light.
    float3 color;      // After falloff and cone: the color of a white matte surface that faces the light.
};

SkylumeLightSample skylumeSampleLight(uint light, float3 position) {
    float4 positionRange = skylumeLoadLightTexel(light, 0u);
    float4 colorType = skylumeLoadLightTexel(light, 1u);
    float3 offset = positionRange.xyz - position;
    float d = max(length(offset), 1e-6);
    SkylumeLightSample incident;
    incident.direction = offset * (1.0 / d);
    float attenuation = skylumeComputeAttenuation(colorType.w, d, positionRange.w);
    if (SKYLUME_TEXELS_PER_LIGHT > 2u) {
        float4 cone = skylumeLoadLightTexel(light, 2u);
        attenuation *= skylumeSpotCone(-dot(incident.direction, cone.xyz), 1.0, cone.w);
    }
    incident.color = colorType.rgb * attenuation;
    return incident;
}

#ifdef SKYLUME_OCCLUDER_RANGES_BINDING
// For each octant around each light, the two ranges of BVH addresses that contain its occluders.
#ifdef SKYLUME_GLSL
layout(SKYLUME_OCCLUDER_RANGES_BINDING) uniform samplerBuffer skylumeOccluderRanges;
#else
Buffer<float4> skylumeOccluderRanges : register(SKYLUME_OCCLUDER_RANGES_BINDING);
#endif

// 1 if `light` is visible from `position`, and otherwise 0. `normal` is the surface's unit normal, without a
// normal map. `position` must lie on the surface to within 1 / 20,000 of its distance from the camera.
float skylumeComputeLightVisibility(uint light, float3 position, float3 normal) {
    float3 origin = position + normal * (5e-5 * distance(position, skylumeLightConstants.cameraPosition));
    float3 segment = skylumeLoadLightTexel(light, 0u).xyz - origin;
    uint octant = (segment.x < 0.0 ? 1u : 0u) + (segment.y < 0.0 ? 2u : 0u) + (segment.z < 0.0 ? 4u : 0u);
    // Without occluders the ranges do not exist. A branch on that uniform crashes lavapipe 22.
    uint hasOccluders = uint(skylumeLightConstants.hasOccluders);
    uint4 range = uint4(SKYLUME_LOAD(skylumeOccluderRanges, (8u * light + octant) * hasOccluders)) * hasOccluders;
    float hitFraction = 1.0;
    if (range.w != 0u) {
        hitFraction = skylumeTraceRanges(origin, normal, segment, range, SKYLUME_TAG_TRANSMITS_LIGHTS, true, false);
    }
    return hitFraction < 1.0 ? 0.0 : 1.0;
}
#endif

#endif
