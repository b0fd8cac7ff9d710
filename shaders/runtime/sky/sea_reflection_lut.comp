#version 450
// The sea reflection LUT: the sky, the clouds and the mountains, blurred as the sea reflects them. u is the
// azimuth of the mirror direction, and v the square root of its y.
#include "runtime/sky/aerial_perspective.glsl"
#include "runtime/sky/sea_surface.glsl"
#include "runtime/sky/terrain_distance.glsl"

layout(local_size_x = skyGroupSize, local_size_y = skyGroupSize) in;
layout(binding = outputSlot, rgba16f) writeonly uniform image2D seaReflectionLut;
layout(binding = cloudMapSlot) uniform sampler2DArray cloudMap;

// Premultiplied radiance, and transmittance in alpha.
vec4 sampleKeyframeClouds(vec3 direction) {
    vec2 uv = skylumeComputeCloudUv(direction, vec3(0.0), keyframe.cloudMapping, planetRadius);
    return textureLod(cloudMap, vec3(uv, keyframe.layer), 0.0);
}

// What the observer sees in `direction`, without the sun and the moon. Mountains are dark behind their haze.
vec3 sampleSurroundings(vec3 direction) {
    vec2 angles = skylumeConvertDirectionToAngles(direction);
    float terrainDistance = loadTerrainDistance(angles);
    vec3 inScatter = sampleAerialPerspective(direction, angles, terrainDistance, 1.0).inScatter;
    vec4 clouds = sampleKeyframeClouds(direction);
    return terrainDistance < noTerrainDistance ? inScatter * (1.0 - 0.7 * keyframe.overcast)
                                               : clouds.rgb + clouds.a * inScatter;
}

void main() {
    const int sampleCount = 64;
    vec2 uv = (vec2(gl_GlobalInvocationID.xy) + 0.5) / vec2(seaReflectionLutWidth, seaReflectionLutHeight);
    vec3 ray = convertAnglesToDirection(vec2(uv.x, -asin(uv.y * uv.y)));
    // The resolved waves add the rest of the slope.
    float meanSquareSlope = 0.6 * computeMeanSquareSlope();

    vec4 sum = vec4(0.0);
    for (int i = 0; i < hideUniformFromCompiler(uint(sampleCount)); ++i) {
        // Gaussian slopes on a Vogel spiral, which turns with the ray.
        float angle = 2.399963 * float(i) - 2.0 * pi * uv.x;
        float slope = sqrt(-meanSquareSlope * log((float(i) + 0.5) / float(sampleCount)));
        vec3 normal = normalize(vec3(slope * cos(angle), 1.0, slope * sin(angle)));
        float cosAngle = max(-dot(ray, normal), 0.0);
        vec3 reflected = reflect(ray, normal);
        // A ray that descends is reflected again by the next wave.
        float secondReflectance = reflected.y < 0.0 ? computeSeaFresnel(-reflected.y, meanSquareSlope) : 1.0;
        reflected.y = abs(reflected.y);
        sum += cosAngle / normal.y * computeSeaFresnel(cosAngle, 0.0) *
               vec4(secondReflectance * sampleSurroundings(reflected), 1.0);
    }
    imageStore(seaReflectionLut, ivec2(gl_GlobalInvocationID.xy), min(sum / sum.a, 6e4));
}
