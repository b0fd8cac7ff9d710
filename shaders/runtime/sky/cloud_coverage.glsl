// The horizontal distribution of a cloud layer (the weather map). Shapes are in layer space: its unit is
// `layer.scale` kilometres, and y is the height above the layer's base.
#ifndef RUNTIME_SKY_CLOUD_COVERAGE
#define RUNTIME_SKY_CLOUD_COVERAGE

#include "runtime/sky/keyframe.glsl"

#ifndef IS_CUMULUS_FROM_BELOW
#define IS_CUMULUS_FROM_BELOW false
#endif

// These are globals because software drivers hoist nothing out of loops, not even uniform loads.
CloudLayer layer;
float inverseLayerScale;
vec2 layerWindOffset;
vec2 coverageOrigin;
vec2 coverageShear;
vec2 layerHeightTerms;
uvec3 coverageSeeds;

void selectCloudLayer(int index) {
    layer = keyframe.cloudLayers[index];
    inverseLayerScale = 1.0 / layer.scale;
    layerWindOffset = keyframe.windOffset * inverseLayerScale;
    // Octaves that drift apart make clouds form and dissolve.
    coverageShear = keyframe.cloudEvolution * inverseLayerScale * layer.coverageFrequency * vec2(1.3, 0.6);
    coverageOrigin = vec2(5.3, 1.7) - layer.coverageFrequency * layerWindOffset;
    layerHeightTerms = vec2(keyframe.observerHeight - layer.baseHeight, 0.5 / (planetRadius + layer.baseHeight));
    coverageSeeds = keyframe.seed + 100u * layer.type + uvec3(20u, 21u, 22u);
}

bool hasShape(uint shape) {
    return !IS_CUMULUS_FROM_BELOW && layer.shape == shape;
}

// `position` is relative to the observer. With v the offset from the base's sphere's top and R its radius,
// the height is v.y + |v|^2 / (2 R), to second order in the height.
vec3 convertToLayerSpace(vec3 position) {
    position.y += layerHeightTerms.x;
    position.y += dot(position, position) * layerHeightTerms.y;
    return position * inverseLayerScale;
}

float sampleCoverageNoise(vec2 position) {
    vec2 noisePosition = layer.coverageFrequency * position + coverageOrigin;
    vec2 rotated = skylumeRotateOctave(noisePosition);
    return skylumeSampleNoise(noisePosition, coverageSeeds.x).x +
           0.55 * skylumeSampleNoise(rotated * 2.13 + coverageShear, coverageSeeds.y).x +
           0.6 * skylumeSampleNoise(rotated * 0.27 - 0.2 * coverageShear, coverageSeeds.z).x;
}

// Signed coverage: roughly the height of a cumulus, and negative between clouds.
float sampleCloudCoverage(vec2 position) {
    float noise = sampleCoverageNoise(position);
    float reduction =
        layer.distantCoverageReduction * skylumeSmoothRamp(10.0, 60.0, length(position) * layer.scale);
    return mix(2.0 * (noise - layer.coverageThreshold - reduction), 0.7 + 0.7 * noise,
               layer.closure * layer.closure);
}

// A cumulonimbus. Each cell of a grid holds one, with its anvil.
struct Storm {
    vec2 center;
    float maturity;  // 0 if absent, and 1 with a full anvil.
    float size;
};

const float stormCellSize = 14.0;

// Before any drift, the first storm is to the north of the origin.
vec2 convertToStormGrid(vec2 position) {
    return skylumeRotateOctave(position - layerWindOffset - vec2(-1.0, 9.0)) / stormCellSize;
}

// `center` is in the units of convertToStormGrid.
Storm getStorm(vec2 cell) {
    bool isFirst = cell == vec2(0.0);
    vec3 random = skylumeUnpackHash(skylumeHashCell(ivec3(cell, 0), coverageSeeds.x));
    float rank = isFirst ? 0.0 : 0.1 + 0.8 * random.z;
    return Storm(cell + (isFirst ? vec2(0.0) : 0.24 * (random.xy - 0.5)),
                 saturate((layer.coverage - rank) * 4.0), isFirst ? 1.0 : 0.8 + 0.2 * fract(31.0 * random.x));
}

#endif
