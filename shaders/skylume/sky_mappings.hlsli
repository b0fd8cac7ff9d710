// Texture coordinates of the sky's LUTs and maps, and the phase function that is applied after a lookup. The
// passes that write the textures share them. Directions are in sky space, and lengths in kilometres.
#ifndef SKYLUME_SKY_MAPPINGS
#define SKYLUME_SKY_MAPPINGS
#include "sky_constants.hlsli"
#include "sky_portable.hlsli"
#include "sky_sizes.hlsli"

// Returns the azimuth in revolutions from +Z towards +X, and the elevation in radians.
float2 skylumeConvertDirectionToAngles(float3 direction) {
    return float2(atan2(direction.x, direction.z + 1e-9) / (2.0 * SKYLUME_PI),
                  atan2(direction.y, length(direction.xz) + 1e-9));
}

// The in-scatter LUTs are panoramas of `rowCount` rows, half below and half above the true horizon. Each half
// has its own row at the horizon, where `rowFraction` is 0, so no lookup filters across it.
float skylumeComputeInScatterV(float rowFraction, bool isBelowHorizon, float rowCount) {
    return 0.5 + (isBelowHorizon ? -1.0 : 1.0) * (rowFraction * (0.5 * rowCount - 1.0) + 0.5) / rowCount;
}

// The inverse of skylumeComputeInScatterV, for a row index.
float skylumeComputeRowFraction(float row, float rowCount) {
    return (abs(row + 0.5 - 0.5 * rowCount) - 0.5) / (0.5 * rowCount - 1.0);
}

// The angle from the horizon is quadratic in v, for resolution at the horizon and the limb.
float2 skylumeComputeInScatterUv(SkylumeInScatterMapping mapping, float2 angles, float rowCount) {
    bool isBelowHorizon = angles.y < mapping.horizonElevation;
    float span = (isBelowHorizon ? -0.5 * SKYLUME_PI : mapping.maxElevation) - mapping.horizonElevation;
    float rowFraction = sqrt(saturate((angles.y - mapping.horizonElevation) / span));
    return float2(angles.x, skylumeComputeInScatterV(rowFraction, isBelowHorizon, rowCount));
}

// The part of a ray that the slices cover.
struct SkylumeSliceRange {
    float start;  // Where the ray enters the atmosphere, or 0.
    float extent;
    float warp;  // At 1 the distance is cubic in the slice. Less moves slices towards the far end.
};

SkylumeSliceRange skylumeComputeSliceRange(SkylumeInScatterMapping mapping, float3 ray, bool isBelowHorizon) {
    float closestRadius = mapping.observerRadius * length(ray.xz);
    float2 radii = float2(mapping.atmosphereRadius, mapping.planetRadius);
    float2 entries = -mapping.observerRadius * ray.y - sqrt(max((radii - closestRadius) * (radii + closestRadius), 0.0));
    float groundWeight = isBelowHorizon ? mapping.groundWeight : 0.0;
    SkylumeSliceRange range;
    range.start = max(entries.x, 0.0);
    range.extent = mapping.maxDistance * pow(max((entries.y - range.start) / mapping.maxDistance, 1e-6), groundWeight);
    range.warp = isBelowHorizon ? mapping.groundWarp : 1.0;
    return range;
}

// The distance from `range.start`.
float skylumeComputeSliceDistance(SkylumeSliceRange range, float slice) {
    float u = slice / float(SKYLUME_SLICE_COUNT - 1);
    float cube = u * u * u;
    return range.extent * cube / lerp(range.warp, 1.0, cube);
}

// Returns the last slice before `pathLength` from `range.start`, and the fraction of the distance to the next.
float2 skylumeFindSlice(SkylumeSliceRange range, float pathLength) {
    float fraction = saturate(pathLength / range.extent);
    float cube = range.warp * fraction / lerp(1.0, range.warp, fraction);
    float slice = floor(pow(clamp(cube, 1e-9, 0.99), 1.0 / 3.0) * float(SKYLUME_SLICE_COUNT - 1));
    float start = skylumeComputeSliceDistance(range, slice);
    return float2(slice, saturate((pathLength - start) / (skylumeComputeSliceDistance(range, slice + 1.0) - start)));
}

// Reprojects `ray` to a cloud map that was rendered from -`shift`. Its rows up to the fraction mapping.x hold the
// upper hemisphere, and the rest hold the lower one, magnified by mapping.y. The clouds are taken to lie on a
// shell mapping.z above or mapping.w below the camera, whose distance solves height = t ray.y + t^2 / (2 radius).
float2 skylumeComputeCloudUv(float3 ray, float3 shift, float4 mapping, float planetRadius) {
    bool isLower = ray.y < 0.0 && mapping.x < 1.0;
    float up = isLower ? -1.0 : 1.0;
    float height = isLower ? mapping.w : mapping.z;
    float zoom = isLower ? mapping.y : 1.0;
    float inverseDistance =
        (up * ray.y + sqrt(max(ray.y * ray.y + 2.0 * up * height / planetRadius, 0.0))) / (2.0 * height);
    float3 direction = ray + shift * inverseDistance;
    // The lookup stays within the texels that were rendered, 0.015 beyond the hemisphere.
    float denominator = max((length(direction) + up * direction.y) / zoom, 0.985 * length(direction.xz) + 1e-6);
    float2 uv = 0.5 + direction.xz / (denominator * 2.0 * SKYLUME_CLOUD_MAP_RADIUS);
    return float2(uv.x, isLower ? lerp(mapping.x, 1.0, uv.y) : mapping.x * uv.y);
}

// The terrain map is a panorama from the nadir to above the highest peak. Its rows measure the tangent of half
// the angle from the nadir, relative to that of the horizon, mapping.x, so they follow the planet's angular size.
// The horizon is at v = mapping.z, and a mapping.y below 1 moves rows from the nadir towards it.
float skylumeComputeTerrainV(float3 ray, float3 mapping) {
    float horizontal = length(ray.xz);
    float tanHalfAngle = ray.y < 0.0 ? horizontal / (1.0 - ray.y) : (1.0 + ray.y) / (horizontal + 1e-9);
    float offset = tanHalfAngle / mapping.x - 1.0;
    float warp = offset < 0.0 ? mapping.y : SKYLUME_TERRAIN_WARP;
    return mapping.z * (1.0 + offset / lerp(warp, 1.0, abs(offset)));
}

// Henyey-Greenstein phase function: (1 - g^2) / (4 pi (1 + g^2 - 2 g cosTheta)^1.5).
float skylumeEvaluateHenyeyGreenstein(float cosTheta, float g) {
    float inverseRoot = rsqrt(1.0 + g * g - 2.0 * g * cosTheta);
    return (1.0 - g * g) / (4.0 * SKYLUME_PI) * inverseRoot * inverseRoot * inverseRoot;
}

float3 skylumeEvaluateHenyeyGreensteinRgb(float cosTheta, float3 g) {
    return float3(skylumeEvaluateHenyeyGreenstein(cosTheta, g.r), skylumeEvaluateHenyeyGreenstein(cosTheta, g.g),
                  skylumeEvaluateHenyeyGreenstein(cosTheta, g.b));
}

// `anisotropy` is the g of the wide lobe in each channel.
float3 skylumeEvaluateMiePhase(float cosTheta, float3 anisotropy) {
    return (1.0 - SKYLUME_NARROW_LOBE_WEIGHT) * skylumeEvaluateHenyeyGreensteinRgb(cosTheta, anisotropy) +
           SKYLUME_NARROW_LOBE_WEIGHT * skylumeEvaluateHenyeyGreenstein(cosTheta, SKYLUME_NARROW_LOBE_ANISOTROPY);
}

#endif
