// The light that reaches the land and the sea, and its way to the observer.
#ifndef RUNTIME_SKY_TERRAIN_LIGHTING
#define RUNTIME_SKY_TERRAIN_LIGHTING

#include "runtime/sky/aerial_perspective.glsl"
#include "runtime/sky/atmosphere_luts.glsl"
#include "runtime/sky/cloud_dome.glsl"
#include "runtime/sky/light_shafts.glsl"
#include "runtime/sky/terrain_height.glsl"

// Rotates `v` from sky space to the frame of a surface point, in which `zenith` is +Y.
vec3 convertToSurfaceFrame(vec3 v, vec3 zenith) {
    vec3 bisector = zenith + vec3(0.0, 1.0, 0.0);
    return v - bisector * dot(bisector, v) / bisector.y + vec3(0.0, 2.0 * dot(zenith, v), 0.0);
}

// Soft shadow: the minimum angular clearance of a ray marched towards `light`, in the surface's frame.
float marchTerrainShadow(vec2 position, float height, vec3 light) {
    float visibility = 1.0;
    // Terrain shadows are negligible above this elevation.
    float maxDistance = light.y < 0.7 && keyframe.terrain.maxRange > 0.0 ? 30.0 : 0.0;
    float t = 0.17 + 0.005 * length(position);
    while (t < maxDistance && visibility > 0.0 &&
           height + t * light.y < 0.7 * computeMaxTerrainHeight(length(position) + 3.0 * t)) {
        float clearance = height + t * light.y - sampleTerrain(position + t * light.xz, 0.6 + 0.4 * t).height;
        visibility = min(visibility, 0.6 + (clearance + 0.04) / (0.07 * t + 0.03));
        t *= 1.1 + 0.7 * keyframe.stepScale;
    }
    float shadow = max(skylumeSmoothRamp(0.0, 1.0, visibility), skylumeSmoothRamp(0.55, 0.7, light.y));
    return mix(1.0, shadow, keyframe.terrain.reliefWeight);
}

// Irradiance / pi from the clear sky and the surrounding ground. `normal` is in the surface's frame. The
// clamped cosine scales bands 1 and 2 by 2/3 and 1/4.
vec3 computeClearSkyIrradiance(float height, vec3 zenith, vec3 normal) {
    vec3 sum = 1.5 * keyframe.airglow;
    int i = 0;
    do {
        vec3 light = convertToSurfaceFrame(keyframe.lightDirection[i].xyz, zenith);
        RadianceBands sky = sampleMultiScattering(height, light.y, normal.y, dot(normal, light));
        sum += keyframe.lightIntensity[i].rgb * max(sky.band0 + sky.band1 / 1.5 + 0.25 * sky.band2, 0.0);
    } while (++i < hideUniformFromCompiler(keyframe.lightCount));
    return sum;
}

// computeClearSkyIrradiance with the light of the clouds.
vec3 computeAmbientIrradiance(float height, vec3 zenith, vec3 normal) {
    return mix(computeClearSkyIrradiance(height, zenith, normal) * (1.0 + 0.6 * keyframe.cloudCoverage),
               ambientLight.overcastIrradiance.rgb * (0.2 + 0.8 * normal.y), keyframe.overcast);
}

// `color` as the observer sees it from `rayLength` km.
vec3 applyAerialPerspective(vec3 color, vec3 ray, float rayLength) {
    // Approximates the terrain's volumetric shadow when the key light is low.
    float scale = keyframe.terrain.scale;
    float keyLightVisibility =
        1.0 - 0.75 * min(2.0 * scale, 1.0) * (1.0 - regionalWeight) *
                  skylumeSmoothRamp(0.2, 0.0, keyframe.lightDirection[0].y - 0.04 * scale);
    keyLightVisibility *= keyframe.lowHazeVisibility;
    vec2 angles = skylumeConvertDirectionToAngles(ray);
    AerialPerspective aerial =
        applyOvercast(sampleAerialPerspective(ray, angles, rayLength, keyLightVisibility));
    return aerial.inScatter - keyLightVisibility * computeShadowedInScatter(ray, angles, rayLength) +
           aerial.transmittance * color;
}

// The sun or the moon at a surface point.
struct SurfaceLight {
    vec3 direction;  // In the surface's frame.
    vec3 intensity;
};

// Without shadows. From orbit, the light that is not the key light lights the far side of the terminator.
SurfaceLight computeSurfaceLight(int index, float height, vec3 zenith) {
    vec3 direction = convertToSurfaceFrame(keyframe.lightDirection[index].xyz, zenith);
    return SurfaceLight(direction,
                        keyframe.lightIntensity[index].rgb * sampleTransmittance(height, direction.y));
}

#endif
