// The radiance that leaves the sea: the reflected sky, the glitter of the sun and the moon, and the light
// that the water scatters back. Lengths are in metres, and directions in the surface's frame.
#ifndef RUNTIME_SKY_SEA_SHADING
#define RUNTIME_SKY_SEA_SHADING

#include "runtime/sky/sea_waves.glsl"
#include "runtime/sky/terrain_lighting.glsl"

layout(binding = seaReflectionLutSlot) uniform sampler2D seaReflectionLut;

// The diffuse reflectance of clear ocean water, and of water over a sandy floor.
const vec3 deepWaterAlbedo = vec3(0.001, 0.0065, 0.021);
const vec3 shallowWaterAlbedo = vec3(0.012, 0.06, 0.06);

struct SeaPoint {
    vec2 position;
    vec3 toObserver;
    float rayLength;
    float rowAngle;  // Between the rows of the terrain map.
    float depth;
};

// cosAngle times Smith's Lambda for Beckmann's distribution, which stays finite at the horizon. The rational
// fit is that of Walter et al., "Microfacet Models for Refraction through Rough Surfaces" (2007).
float computeMaskedArea(float cosAngle, float roughness) {
    float tilt = roughness * sqrt(max(1.0 - cosAngle * cosAngle, 1e-6));
    float a = min(cosAngle / tilt, 1.6);
    return tilt * max(1.0 - 1.259 * a + 0.396 * a * a, 0.0) / (3.535 + 2.181 * a);
}

// `glintNoise` has a mean of 0 and a variance of 1, and `facetCount` is the number of ripples in the texel.
vec3 computeGlitter(SurfaceLight light, vec3 toObserver, Waves waves, float glintNoise, float facetCount) {
    vec3 halfway = normalize(light.direction + toObserver + vec3(0.0, 1e-4, 0.0));
    float cosTilt = max(halfway.y, 0.05);
    vec2 slopeOffset = -halfway.xz / cosTilt - waves.slope;
    float probability = exp(-dot(slopeOffset, slopeOffset) / waves.meanSquareSlope);
    float distribution = probability / (pi * waves.meanSquareSlope * cosTilt * cosTilt * cosTilt * cosTilt);

    // Height-correlated masking and shadowing, divided by the observer's cosine.
    float roughness = sqrt(computeMeanSquareSlope());
    vec2 cosines = max(vec2(toObserver.y, light.direction.y), 0.004);
    float visibility = 1.0 / (cosines.x + computeMaskedArea(cosines.x, roughness) +
                              computeMaskedArea(cosines.y, roughness) * cosines.x / cosines.y);
    // Few facets reflect the light, so their number varies between texels: a log-normal factor of mean 1.
    float logVariance = min(log(1.0 + 1.0 / (0.02 * facetCount * probability + 1e-3)), 1.2);
    float glints = exp(sqrt(logVariance) * glintNoise - 0.5 * logVariance);
    return light.intensity * 0.25 * pi * distribution * visibility * glints *
           computeSeaFresnel(dot(halfway, toObserver), 0.0);
}

// From high above, the observer's sky is not the sea's, so the mean radiance `ambient` replaces it.
vec3 sampleReflectedSky(vec3 reflected, vec3 ambient) {
    vec2 uv = vec2(skylumeConvertDirectionToAngles(reflected).x, sqrt(saturate(reflected.y)));
    return mix(textureLod(seaReflectionLut, uv, 0.0).rgb, ambient * mix(1.6, 0.7, saturate(reflected.y)),
               skylumeSmoothRamp(2.0, 9.0, keyframe.terrain.observerHeight));
}

vec3 shadeSea(SeaPoint point, SurfaceLight lights[2], vec3 ambient) {
    vec3 toObserver = point.toObserver;
    vec2 footprint = vec2(point.rayLength * point.rowAngle / max(toObserver.y, 1e-4),
                          length(point.position) * 2.0 * pi / float(keyframe.terrainMapSize.x));
    Waves waves = sampleWaves(point.position, footprint);
    vec3 normal = normalize(vec3(-waves.slope.x, 1.0, -waves.slope.y));
    // A wave's far side is hidden, so the normal turns until it faces the observer.
    float cosAngle = dot(normal, toObserver);
    float visibleCosAngle = 0.5 * (cosAngle + sqrt(cosAngle * cosAngle + 0.02 * waves.meanSquareSlope));
    normal = normalize(normal + (visibleCosAngle - cosAngle) * toObserver);
    float fresnel = computeSeaFresnel(visibleCosAngle, waves.meanSquareSlope);

    vec3 uniformNoise = skylumeUnpackHash(skylumeHashCell(ivec3(getTexelInStrip(), 0), keyframe.seed));
    float glintNoise = 2.0 * (uniformNoise.x + uniformNoise.y + uniformNoise.z - 1.5);
    float facetCount = footprint.x * max(footprint.y, 0.3 * point.rayLength * point.rowAngle) /
                       (minRippleLength * minRippleLength);
    vec3 color = fresnel * sampleReflectedSky(reflect(-toObserver, normal), ambient);
    vec3 irradiance = ambient;
    for (int i = 0; i < 2; ++i) {
        float cosZenith = max(lights[i].direction.y, 0.0);
        irradiance += lights[i].intensity * cosZenith * (1.0 - computeSeaFresnel(cosZenith, 0.0));
        color += computeGlitter(lights[i], toObserver, waves, glintNoise, facetCount);
    }
    vec3 albedo = mix(deepWaterAlbedo, shallowWaterAlbedo, exp(-max(point.depth, 0.0) / 15.0));
    return color + (1.0 - fresnel) * albedo * irradiance;
}

#endif
