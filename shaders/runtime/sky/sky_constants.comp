#version 450
// Writes a SkylumeSkyConstants: the rows from the host, and what only the device knows, which is the ambient
// light and the visibility of the two discs.
#include "runtime/sky/shared.h"
#include "skylume/sky_mappings.hlsli"

const uint samplesPerDisc = 64u;

layout(local_size_x = 2u * samplesPerDisc) in;
layout(std140, binding = 0) uniform InputBlock {
    SkyConstantsInput constants;
};
layout(binding = outputSlot, rgba32f) writeonly uniform imageBuffer outputBuffer;
layout(std140, binding = previousBufferSlot) uniform PreviousAmbientBlock {
    vec4 previousAmbient[ambientRowCount];
};
layout(std140, binding = nextBufferSlot) uniform NextAmbientBlock {
    vec4 nextAmbient[ambientRowCount];
};
layout(binding = cloudMapSlot) uniform sampler2DArray cloudMap;
layout(binding = terrainMapSlot) uniform sampler2DArray terrainMap;

shared vec2 sampleVisibilities[2u * samplesPerDisc];

float sampleCloudTransmittance(vec3 ray, int index) {
    vec4 shiftAndLayer = constants.cloudShiftsAndLayers[index];
    vec2 uv = skylumeComputeCloudUv(ray, shiftAndLayer.xyz, constants.cloudMappings[index], constants.planetRadius);
    return textureLod(cloudMap, vec3(uv, shiftAndLayer.w), 0.0).a;
}

// Through the terrain (x), and through terrain and clouds (y).
vec2 sampleDiscVisibility(uint discIndex, uint sampleIndex) {
    vec3 center = constants.rows[firstDiscRow + 2u * discIndex].xyz;
    vec3 tangent = normalize(cross(center, abs(center.y) < 0.9 ? vec3(0, 1, 0) : vec3(1, 0, 0)));
    // Vogel spiral: the golden angle and a square-root radius sample the disc uniformly.
    float angle = 2.399963 * float(sampleIndex);
    float discRadius = constants.rows[firstDiscRow + 2u * discIndex + 1u].w;
    float radius = discRadius * sqrt((float(sampleIndex) + 0.5) / float(samplesPerDisc));
    vec3 ray = normalize(center + radius * (cos(angle) * tangent + sin(angle) * cross(center, tangent)));

    vec2 angles = skylumeConvertDirectionToAngles(ray);
    vec2 terrainUv = vec2(angles.x, skylumeComputeTerrainV(ray, constants.terrainMapping));
    float terrain = 1.0 - textureLod(terrainMap, vec3(terrainUv, constants.cloudShiftsAndLayers[0].w), 0.0).a;
    return terrain *
           vec2(1.0, mix(sampleCloudTransmittance(ray, 0),
                         sampleCloudTransmittance(ray, 1), constants.blend));
}

void main() {
    uint index = gl_LocalInvocationID.x;
    sampleVisibilities[index] = sampleDiscVisibility(index / samplesPerDisc, index % samplesPerDisc);
    barrier();
    if (index >= skyConstantsRowCount) {
        return;
    }
    uint firstSample = index == firstDiscRow + 2u ? samplesPerDisc : 0u;
    vec2 visibility = vec2(0.0);
    for (uint i = 0u; i < samplesPerDisc; ++i) {
        visibility += sampleVisibilities[firstSample + i] / float(samplesPerDisc);
    }

    vec4 row = constants.rows[index];
    if (index == lightColorRow) {
        row.rgb *= visibility.x;
    } else if (index == firstDiscRow || index == firstDiscRow + 2u) {
        row.w = visibility.y;
    } else if (index >= firstAmbientRow && index < firstAmbientRow + ambientRowCount) {
        float outputScale = constants.rows[0].w;
        row = outputScale * mix(previousAmbient[index - firstAmbientRow],
                                nextAmbient[index - firstAmbientRow], constants.blend);
    }
    imageStore(outputBuffer, int(index), row);
}
