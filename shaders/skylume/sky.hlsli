// The runtime's sky and lighting in an application's shaders. Define SKYLUME_<NAME>_BINDING for each resource
// that the shader uses, then include this file. A value is the contents of layout(...) in GLSL, such as
// `set = 1, binding = 2`, or of register(...) in HLSL, such as `t2`.
//
//   SKY_CONSTANTS                         always; skylumeSky, skylumeSampleIrradiance
//   SAMPLER                               only in HLSL; trilinear, repeat U, clamp V and W
//   SKY_VIEW_LUT, CLOUD_MAP, TERRAIN_MAP  skylumeSampleSky
//   RADIANCE                              skylumeSampleRadiance
//   AERIAL_PERSPECTIVE_LUT                skylumeApplyAerialPerspective
//   CLOUD_SHADOW_MAP                      skylumeSampleCloudShadow
//
// In GLSL, SKYLUME_SKY_FIRST_BINDING may replace them all with consecutive numbers, in the order of the members
// of SkylumeSkyResources.
//
// Positions and unit directions are in world space. No function uses derivatives, so all work in any stage.
#ifdef SKYLUME_SKY_FIRST_BINDING
#define SKYLUME_SKY_CONSTANTS_BINDING binding = SKYLUME_SKY_FIRST_BINDING
#define SKYLUME_SKY_VIEW_LUT_BINDING binding = SKYLUME_SKY_FIRST_BINDING + 1
#define SKYLUME_CLOUD_MAP_BINDING binding = SKYLUME_SKY_FIRST_BINDING + 2
#define SKYLUME_TERRAIN_MAP_BINDING binding = SKYLUME_SKY_FIRST_BINDING + 3
#define SKYLUME_AERIAL_PERSPECTIVE_LUT_BINDING binding = SKYLUME_SKY_FIRST_BINDING + 4
#define SKYLUME_CLOUD_SHADOW_MAP_BINDING binding = SKYLUME_SKY_FIRST_BINDING + 5
#define SKYLUME_RADIANCE_BINDING binding = SKYLUME_SKY_FIRST_BINDING + 6
#endif

#if defined(SKYLUME_SKY_CONSTANTS_BINDING) && !defined(SKYLUME_SKY)
#define SKYLUME_SKY
#include "image_light.hlsli"
#include "sky_constants.hlsli"
#include "sky_grading.hlsli"
#include "sky_mappings.hlsli"

// Software drivers execute both sides of a branch. For them, define these as constants: the first is false by
// day, the second while the moon is out of view, and the third if the sky has not changed since it converged.
#ifndef SKYLUME_SKY_HAS_STARS
#define SKYLUME_SKY_HAS_STARS true
#endif
#ifndef SKYLUME_SKY_HAS_MOON
#define SKYLUME_SKY_HAS_MOON true
#endif
#ifndef SKYLUME_SKY_IS_ANIMATED
#define SKYLUME_SKY_IS_ANIMATED true
#endif
// The runtime's cubemap pass defines these, so that the moon keeps its energy and the discs fit FP16.
#ifndef SKYLUME_SKY_IS_DISPLAYED
#define SKYLUME_SKY_IS_DISPLAYED true
#define SKYLUME_SKY_MAX_RADIANCE skylumeSky.maxDiscRadiance
#endif

#ifdef SKYLUME_GLSL
layout(std140, SKYLUME_SKY_CONSTANTS_BINDING) uniform SkylumeSkyBlock {
    SkylumeSkyConstants skylumeSky;
};
#else
cbuffer SkylumeSkyBlock : register(SKYLUME_SKY_CONSTANTS_BINDING) {
    SkylumeSkyConstants skylumeSky;
};
#ifdef SKYLUME_SAMPLER_BINDING
SamplerState skylumeSampler : register(SKYLUME_SAMPLER_BINDING);
#endif
#endif

// Irradiance / pi from the sky without the key light. Multiply it by albedo.
float3 skylumeSampleIrradiance(float3 normal) {
    float3 sh[9];
    for (int i = 0; i < 9; ++i) {
        sh[i] = skylumeSky.ambient.sh[i].rgb;
    }
    return skylumeShIrradiance(sh, normal);
}

// A cheaper approximation of skylumeSampleIrradiance.
float3 skylumeSampleHemisphere(float3 normal) {
    return lerp(skylumeSky.ambient.groundColor.rgb, skylumeSky.ambient.skyColor.rgb,
                0.5 + 0.5 * dot(normal, skylumeSky.upAxis));
}

float3 skylumeConvertToSkySpace(float3 v) {
    return float3(v.x, dot(v, skylumeSky.upAxis), dot(v, skylumeSky.northAxis));
}

// An in-scatter LUT has two planes: all but the key light's Mie single scattering, and that without its phase
// function. Their alphas are the Rayleigh and Mie column densities.
float3 skylumeCombineInScatter(float4 inScatter, float4 mieInScatter, float3 ray) {
    return inScatter.rgb + mieInScatter.rgb * skylumeEvaluateMiePhase(dot(ray, skylumeSky.discs[0].direction),
                                                                      skylumeSky.mieAnisotropy);
}

float3 skylumeComputeOpticalDepth(float4 inScatter, float4 mieInScatter) {
    return inScatter.a * skylumeSky.rayleighExtinction + mieInScatter.a * skylumeSky.mieExtinction;
}

#ifdef SKYLUME_SKY_VIEW_LUT_BINDING
#ifdef SKYLUME_GLSL
layout(SKYLUME_SKY_VIEW_LUT_BINDING) uniform sampler2DArray skylumeSkyViewLut;
layout(SKYLUME_CLOUD_MAP_BINDING) uniform sampler2DArray skylumeCloudMap;
layout(SKYLUME_TERRAIN_MAP_BINDING) uniform sampler2DArray skylumeTerrainMap;
#else
Texture2DArray skylumeSkyViewLut : register(SKYLUME_SKY_VIEW_LUT_BINDING);
Texture2DArray skylumeCloudMap : register(SKYLUME_CLOUD_MAP_BINDING);
Texture2DArray skylumeTerrainMap : register(SKYLUME_TERRAIN_MAP_BINDING);
#endif

#include "sky_celestial.hlsli"

// Terrain and clouds: premultiplied radiance, and transmittance in alpha.
float4 skylumeSampleLayers(SkylumeKeyframe keyframe, float3 ray, float azimuth) {
    float2 terrainUv = float2(azimuth, skylumeComputeTerrainV(ray, keyframe.terrainMapping));
    float2 cloudUv = skylumeComputeCloudUv(ray, keyframe.cloudShift, keyframe.cloudMapping,
                                           skylumeSky.inScatterMapping.planetRadius);
    float4 terrain = SKYLUME_SAMPLE(skylumeTerrainMap, float3(terrainUv, keyframe.layer), 0.0);
    float4 clouds = SKYLUME_SAMPLE(skylumeCloudMap, float3(cloudUv, keyframe.layer), 0.0);
    bool isOverlay = ray.y > keyframe.minOverlayY;
    return float4(isOverlay ? clouds.rgb + clouds.a * terrain.rgb : terrain.rgb + (1.0 - terrain.a) * clouds.rgb,
                  clouds.a * (1.0 - terrain.a));
}

// Pre-exposed radiance. `discWeights` scales the disc of the key light and the other disc.
float3 skylumeShadeSky(float3 direction, float3 viewAxis, float pixelAngle, float2 discWeights) {
    // A narrower star would overflow its Gaussian's normalisation.
    pixelAngle = max(pixelAngle, 1e-7);
    float3 ray = skylumeConvertToSkySpace(direction);
    float2 angles = skylumeConvertDirectionToAngles(ray);
    float4 layers = skylumeSampleLayers(skylumeSky.keyframes[0], ray, angles.x);
    if (SKYLUME_SKY_IS_ANIMATED) {
        layers = lerp(layers, skylumeSampleLayers(skylumeSky.keyframes[1], ray, angles.x),
                      skylumeSky.keyframeBlend);
    }

    float2 skyViewUv = skylumeComputeInScatterUv(skylumeSky.inScatterMapping, angles, skylumeSky.skyViewRowCount);
    float4 inScatter = SKYLUME_SAMPLE(skylumeSkyViewLut, float3(skyViewUv, 0.0), 0.0);
    float4 mieInScatter = SKYLUME_SAMPLE(skylumeSkyViewLut, float3(skyViewUv, 1.0), 0.0);
    float3 color = layers.rgb + layers.a * skylumeCombineInScatter(inScatter, mieInScatter, ray);
    float starWeight =
        layers.a * skylumeSky.starIntensity * (1.0 - skylumeComputeMoonCoverage(ray, pixelAngle, discWeights));
    if (SKYLUME_SKY_HAS_STARS && starWeight > 0.0) {
        color += starWeight * exp(-skylumeComputeOpticalDepth(inScatter, mieInScatter)) *
                 skylumeShadeNightSky(skylumeRotateToAxes(skylumeSky.galacticAxes, ray),
                                      skylumeRotateToAxes(skylumeSky.galacticAxes, skylumeConvertToSkySpace(viewAxis)),
                                      pixelAngle);
    }
    return skylumeAddDiscs(skylumeGradeColor(color, skylumeSky.grading), ray, pixelAngle, discWeights, layers.a);
}

// skylumeSampleSky for a pixel that spans `pixelAngle` radians, as in a curved mirror or a second view.
float3 skylumeSampleSkyFiltered(float3 direction, float pixelAngle) {
    return skylumeShadeSky(direction, direction, pixelAngle, float2(1.0, 1.0)) * skylumeSky.outputScale;
}

// skylumeSampleSky for a perspective camera that looks along `viewAxis`. Stars stay round at the edges of a
// wide view.
float3 skylumeSampleSkyPerspective(float3 direction, float3 viewAxis) {
    return skylumeShadeSky(direction, viewAxis, skylumeSky.pixelAngle, float2(1.0, 1.0)) * skylumeSky.outputScale;
}

// The atmosphere, clouds, backdrop terrain, sun, moon and stars.
float3 skylumeSampleSky(float3 direction) {
    return skylumeSampleSkyFiltered(direction, skylumeSky.pixelAngle);
}
#endif

#ifdef SKYLUME_RADIANCE_BINDING
#ifdef SKYLUME_GLSL
layout(SKYLUME_RADIANCE_BINDING) uniform samplerCube skylumeRadiance;
#else
TextureCube skylumeRadiance : register(SKYLUME_RADIANCE_BINDING);
#endif

// The GGX-prefiltered sky without the key light, for the `specular` parameter of skylumeImageLight.
float3 skylumeSampleRadiance(float3 direction, float roughness) {
    float level = skylumeSpecularLevel(roughness, skylumeSky.radianceLevelCount);
    return SKYLUME_SAMPLE(skylumeRadiance, direction, level).rgb * skylumeSky.outputScale;
}
#endif

#ifdef SKYLUME_AERIAL_PERSPECTIVE_LUT_BINDING
#ifdef SKYLUME_GLSL
layout(SKYLUME_AERIAL_PERSPECTIVE_LUT_BINDING) uniform sampler3D skylumeAerialPerspectiveLut;
#else
Texture3D skylumeAerialPerspectiveLut : register(SKYLUME_AERIAL_PERSPECTIVE_LUT_BINDING);
#endif

// The color that the camera sees of a surface with `color` at `offset` from the camera.
float3 skylumeApplyAerialPerspectiveRelative(float3 color, float3 offset) {
    float rayLength = max(length(offset), 1e-12);
    float3 ray = skylumeConvertToSkySpace(offset) / rayLength;
    float2 angles = skylumeConvertDirectionToAngles(ray);
    SkylumeInScatterMapping mapping = skylumeSky.inScatterMapping;
    float2 uv = skylumeComputeInScatterUv(mapping, angles, float(SKYLUME_AERIAL_PERSPECTIVE_LUT_SIZE));
    SkylumeSliceRange range = skylumeComputeSliceRange(mapping, ray, angles.y < mapping.horizonElevation);
    float kilometers = clamp(rayLength * skylumeSky.kilometersPerUnit - range.start, 1e-12, range.extent);
    float2 slice = skylumeFindSlice(range, kilometers);
    // The two planes are the halves of the depth range.
    float w = (slice.x + slice.y + 0.5) / float(2 * SKYLUME_SLICE_COUNT);
    float4 inScatter = SKYLUME_SAMPLE(skylumeAerialPerspectiveLut, float3(uv, w), 0.0);
    float4 mieInScatter = SKYLUME_SAMPLE(skylumeAerialPerspectiveLut, float3(uv, w + 0.5), 0.0);
    float3 opticalDepth = skylumeComputeOpticalDepth(inScatter, mieInScatter);
    opticalDepth = lerp(opticalDepth, opticalDepth.ggg, skylumeSky.overcast);
    float3 transmittance = exp(-opticalDepth);

    // The filter is linear in distance, but in-scatter grows with opacity, which matters in fog. This is the
    // opacity that the filter would give in a homogeneous medium.
    float3 extinction = opticalDepth / kilometers;
    float3 filteredOpacity =
        1.0 - lerp(exp(-extinction * skylumeComputeSliceDistance(range, slice.x)),
                   exp(-extinction * skylumeComputeSliceDistance(range, slice.x + 1.0)), slice.y);
    float3 correction = (1.0001 - transmittance) / (filteredOpacity + 0.0001);
    float3 scattered = correction * skylumeCombineInScatter(inScatter, mieInScatter, ray);
    return color * transmittance + skylumeGradeColor(scattered, skylumeSky.grading) * skylumeSky.outputScale;
}

float3 skylumeApplyAerialPerspective(float3 color, float3 position) {
    return skylumeApplyAerialPerspectiveRelative(color, position - skylumeSky.cameraPosition);
}
#endif

#ifdef SKYLUME_CLOUD_SHADOW_MAP_BINDING
#ifdef SKYLUME_GLSL
layout(SKYLUME_CLOUD_SHADOW_MAP_BINDING) uniform sampler2DArray skylumeCloudShadowMap;
#else
Texture2DArray skylumeCloudShadowMap : register(SKYLUME_CLOUD_SHADOW_MAP_BINDING);
#endif

// Fades to the mean transmittance at the border of the map.
float skylumeSampleKeyframeShadow(SkylumeKeyframe keyframe, float3 position) {
    float2 uv =
        float2(dot(keyframe.shadowU, float4(position, 1.0)), dot(keyframe.shadowV, float4(position, 1.0)));
    float2 transmittances = lerp(SKYLUME_SAMPLE(skylumeCloudShadowMap, float3(uv, keyframe.layer), 0.0).rg,
                                 keyframe.meanTransmittances, skylumeSmoothRamp(0.4, 0.49, length(uv - 0.5)));
    transmittances = lerp(transmittances, float2(1.0, 1.0),
                          saturate((position.y - keyframe.shadowHeights.xz) / keyframe.shadowHeights.yw));
    return transmittances.x * transmittances.y;
}

// The fraction of skylumeSky.lightColor that the clouds transmit to the point at `offset` from the camera.
float skylumeSampleCloudShadowRelative(float3 offset) {
    float3 position = skylumeConvertToSkySpace(offset) * skylumeSky.kilometersPerUnit;
    float transmittance = skylumeSampleKeyframeShadow(skylumeSky.keyframes[0], position);
    if (SKYLUME_SKY_IS_ANIMATED) {
        transmittance = lerp(transmittance, skylumeSampleKeyframeShadow(skylumeSky.keyframes[1], position),
                             skylumeSky.keyframeBlend);
    }
    return transmittance;
}

float skylumeSampleCloudShadow(float3 position) {
    return skylumeSampleCloudShadowRelative(position - skylumeSky.cameraPosition);
}
#endif

#endif
