// Shades the hits of terrain_ray_march.comp. RGB is premultiplied by the coverage in alpha.
#include "runtime/sky/terrain_albedo.glsl"
#include "runtime/sky/terrain_distance.glsl"
#include "runtime/sky/terrain_lighting.glsl"
#ifdef HAS_SEA
#include "runtime/sky/sea_shading.glsl"
#endif

layout(local_size_x = terrainColumnsPerGroup, local_size_y = 2) in;
layout(binding = outputSlot, rgba16f) writeonly uniform image2DArray terrainMap;

// The inverse of skylumeComputeTerrainV, for a texel position.
vec3 convertTerrainTexelToDirection(vec2 texel) {
    vec2 uv = texel / vec2(keyframe.terrainMapSize);
    vec3 mapping = keyframe.terrain.mapping;
    float warpedOffset = uv.y / mapping.z - 1.0;
    float warp = warpedOffset < 0.0 ? mapping.y : SKYLUME_TERRAIN_WARP;
    float tanHalfAngle =
        mapping.x * (1.0 + warpedOffset * warp / max(1.0 - (1.0 - warp) * abs(warpedOffset), 1e-3));
    vec3 direction = 2.0 * tanHalfAngle * convertAnglesToDirection(vec2(uv.x, 0.0));
    return vec3(direction.x, tanHalfAngle * tanHalfAngle - 1.0, direction.z) /
           (1.0 + tanHalfAngle * tanHalfAngle);
}

// The size of a texel on the land, in the units of a terrain position.
float computeLandFootprint(vec3 ray, float rayLength, vec3 zenith) {
    vec3 mapping = keyframe.terrain.mapping;
    // Near the nadir, a texel is much taller than it is wide.
    float nadirTerm = keyframe.terrain.observerHeight * (0.5 + 4.0 * ray.y * ray.y) * mapping.x *
                      SKYLUME_TERRAIN_WARP / mapping.y;
    float footprint = (rayLength * length(ray.xz) + nadirTerm) * 2.0 * pi / float(keyframe.terrainMapSize.x);
    // From orbit no slope faces the observer to make up for foreshortening.
    float stretch = 3.0 / (1.0 + zenith.y) * inversesqrt(max(-dot(ray, zenith), 0.1));
    return footprint * mix(1.0, stretch, planetaryWeight);
}

void main() {
    ivec2 id = getTexelInStrip();
    vec3 ray = convertTerrainTexelToDirection(vec2(id) + 0.5);
    vec2 hit = loadTerrainHit(id, ray);
    float coverage = hit.y;
    vec3 zenith = computeZenith(ray * hit.x);
    vec2 position = 2.0 * planetRadius * zenith.xz / (1.0 + zenith.y);
    // These values skip every loop.
    bool hasLandCover = coverage > 0.0 && keyframe.terrain.kind != uniformTerrain;
    float footprint = hasLandCover ? computeLandFootprint(ray, hit.x, zenith) : 1e4;
    TerrainSample terrain = sampleTerrain(position, 2.0 * footprint);
    float height = coverage > 0.0 ? max(terrain.height, 0.0) : atmosphereHeight;

    SurfaceLight lights[2] =
        SurfaceLight[2](computeSurfaceLight(0, height, zenith), computeSurfaceLight(1, height, zenith));
    lights[0].intensity *=
        marchTerrainShadow(position, height, lights[0].direction) * estimateCloudShadow(position, height);
    lights[1].intensity *= 1.0 - keyframe.overcast;
    vec2 gradient = terrain.gradient * terrain.landFraction;
    vec3 normal = normalize(vec3(-gradient.x, 1.0, -gradient.y));
    vec3 ambient = computeAmbientIrradiance(height, zenith, normal);

    Climate climate = sampleClimate(position, zenith, footprint);
    vec3 albedo =
        computeTerrainAlbedo(position, terrain, normal.y, climate,
                             terrain.landFraction > 0.0 || climate.polarness > 0.9 ? footprint : 1e4);
    vec3 color = (hasLandCover ? adaptAlbedoToTwilight(albedo) : keyframe.groundAlbedo) *
                 (ambient + lights[0].intensity * max(dot(normal, lights[0].direction), 0.0) +
                  lights[1].intensity * max(dot(normal, lights[1].direction), 0.0));
#ifdef HAS_SEA
    float seaIceWeight = skylumeSmoothRamp(0.962, 0.968, climate.polarness);
    float seaFraction = hasLandCover ? (1.0 - terrain.landFraction) * (1.0 - seaIceWeight) : coverage;
    if (seaFraction > 0.0) {
        float rowAngle = length(convertTerrainTexelToDirection(vec2(id) + vec2(0.5, 1.0)) - ray) * 2.0;
        SeaPoint point = SeaPoint(1000.0 * position, convertToSurfaceFrame(-ray, zenith), 1000.0 * hit.x,
                                  rowAngle, hasLandCover ? -1000.0 * terrain.height : 1000.0);
        color = mix(color, shadeSea(point, lights, ambient), seaFraction);
    }
#endif

    color = min(applyAerialPerspective(color, ray, hit.x), 6e4);
    imageStore(terrainMap, ivec3(id, keyframe.layer), vec4(color, 1.0) * coverage);
}
