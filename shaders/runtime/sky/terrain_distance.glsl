// The terrain distance map, which terrain_ray_march.comp writes. It has the texels of the terrain map.
#ifndef RUNTIME_SKY_TERRAIN_DISTANCE
#define RUNTIME_SKY_TERRAIN_DISTANCE

#include "runtime/sky/keyframe.glsl"

layout(binding = terrainDistanceMapSlot, r32ui) uniform uimage2D terrainDistanceMap;

const float noTerrainDistance = 1e9;
// Stored for a hit at sea level, whose distance is computed from the ray.
const float seaLevelDistance = 0.0;

// The distance along the ray as a float of 24 bits, above the texel's coverage in 8.
uint packTerrainHit(float rayLength, float coverage) {
    return (floatBitsToUint(rayLength) << 1 & ~255u) | uint(coverage * 255.0 + 0.5);
}

// The distance (x) and the coverage (y) for a `ray` within `texel`.
vec2 loadTerrainHit(ivec2 texel, vec3 ray) {
    uint bits = imageLoad(terrainDistanceMap, texel).x;
    float rayLength = uintBitsToFloat((bits & ~255u) >> 1);
    // The form of the quadratic formula that has no cancellation for a low observer.
    float height = keyframe.terrain.observerHeight;
    float tangentSquared = height * (2.0 * planetRadius + height);
    float projection = (planetRadius + height) * abs(ray.y);
    float sphereDistance =
        tangentSquared /
        max(projection + sqrt(max(projection * projection - tangentSquared, 0.0)), sqrt(tangentSquared));
    return vec2(rayLength == seaLevelDistance ? sphereDistance : rayLength, float(bits & 255u) / 255.0);
}

// loadTerrainHit for the nearest texel. `angles` are those of skylumeConvertDirectionToAngles.
vec2 findTerrainHit(vec2 angles) {
    vec3 ray = convertAnglesToDirection(angles);
    vec2 size = vec2(keyframe.terrainMapSize);
    vec2 uv = vec2(fract(angles.x), skylumeComputeTerrainV(ray, keyframe.terrain.mapping));
    return loadTerrainHit(ivec2(clamp(uv * size, vec2(0.0), size - 1.0)), ray);
}

// The distance in km along the ray to the ground or the sea, or noTerrainDistance.
float loadTerrainDistance(vec2 angles) {
    vec2 hit = findTerrainHit(angles);
    return hit.y > 0.0 ? hit.x : noTerrainDistance;
}

// Whether terrain covers all directions within `margin`, an azimuth and an elevation in radians.
bool isOccludedByTerrain(vec2 angles, vec2 margin) {
    // A column is covered from the nadir up, so the top of the footprint decides.
    float coverage = 1.0;
    for (int i = -1; i <= 1; ++i) {
        coverage *= findTerrainHit(angles + vec2(float(i) * margin.x / (2.0 * pi), margin.y)).y;
    }
    return coverage > 0.999;
}

#endif
