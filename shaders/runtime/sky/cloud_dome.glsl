// The smooth envelope of each cloud type, which needs no texture fetch. It is an approximate signed distance in
// layer space, positive inside.
#ifndef RUNTIME_SKY_CLOUD_DOME
#define RUNTIME_SKY_CLOUD_DOME

#include "runtime/sky/cloud_coverage.glsl"

vec3 keyLightDirection = keyframe.lightDirection[0].xyz;

struct CloudDome {
    vec3 layerPosition;
    float signedDistance;
    float noiseHeight;  // The y at which the billows are sampled.
    float billowAmplitude;
    float softness;  // 0 for the sharp, billowy surface of rising water cloud, and 1 for a diffuse one.
};

// Weight of a cone around the key light's direction in which clouds are removed, so that the scene's direct
// light does not depend on the seed.
float computeKeyLightClearing(vec3 position) {
    float axialDistance = max(dot(position, keyLightDirection), 0.0);
    float radialDistance = distance(position, axialDistance * keyLightDirection);
    return skylumeSmoothRamp(0.75 + 0.035 * axialDistance, 0.0, radialDistance) * layer.sunClearing;
}

// `height` is 2 at the top of the layer.
CloudDome makeCumulusDome(vec3 position, float height, float coverage) {
    // Low coverage gives flat clouds, and high coverage tall ones.
    float taper = mix(1.25, 0.2, saturate(coverage));
    float dome = 0.55 * (min(coverage, 0.5 + 0.5 * coverage) - height * (taper + 0.6 * height));
    // The distance falls faster outside the dome, so that noise does not form detached blobs.
    return CloudDome(position, dome + 0.7 * min(dome + 0.08, 0.0) * saturate(height * 3.0), position.y,
                     0.45 + 0.4 * saturate(position.y * 2.0) * saturate(1.0 + 2.0 * coverage), 0.0);
}

// A sheet whose distance stays near 0, so that the cellular noise breaks it into lenses. Gravity waves, bent by
// the coverage, line these up in rows.
CloudDome makeSheetDome(vec3 position, float coverage) {
    vec2 driftedPosition = position.xz - layerWindOffset;
    float phase = dot(driftedPosition, vec2(3.1, 6.3)) + 9.0 * coverage + 1.3 * sin(dot(driftedPosition, vec2(0.9, -0.3)));
    float wave = layer.waveAmplitude * sin(phase) * (0.8 + 0.4 * sin(5.0 * coverage));
    float level = min(0.36 * coverage + 0.03, layer.sheetLevel + 0.11 * coverage) + wave;
    float offset = position.y * layer.inverseThickness - 0.35;
    float profile = offset * offset * (offset < 0.0 ? 2.2 : 1.1);
    // A flat sheet would show the period of the noise, so it cuts the noise along a curved surface.
    float noiseHeight = (1.0 - layer.cellStretch) * position.y + 0.29 * driftedPosition.y + coverage;
    return CloudDome(position, level - profile, noiseHeight, layer.billowAmplitude, layer.softness);
}

// Adds a tower, and an anvil that spreads downwind under the top of the layer, to the cumulus around them.
CloudDome addStorm(CloudDome dome, Storm storm, vec2 offset, float coverage) {
    float height = dome.layerPosition.y * layer.inverseThickness / storm.size;
    float irregularity = clamp(coverage, -1.2, 1.2);
    // Turrets: the radius varies with the direction and the height.
    float turrets = sin(3.1 * offset.x + 5.0 * height + irregularity) * sin(2.7 * offset.y - 7.0 * height);
    float radius = storm.size * (1.5 - 1.3 * height + 0.9 * height * height + 0.2 * turrets) + 0.2 * irregularity;
    float axisDistance = length(offset - vec2(0.45 * height, 0.0));
    float top = sqrt(storm.maturity) - 0.15 * axisDistance * axisDistance;
    float tower = min(0.45 * (radius * min(3.0 * storm.maturity, 1.0) - axisDistance), 1.4 * (top - height));

    // The anvil is steep, so that the noise leaves it smooth, and ends in radial fibres.
    vec2 anvilOffset = (offset - vec2(0.5, 0.0)) / storm.size;
    float anvilDistance = length(anvilOffset) - 0.35 * anvilOffset.x;
    float fibres = skylumeSampleNoise(vec2(0.5, 9.0) * anvilOffset / (anvilDistance + 0.1) + 0.3 * anvilDistance, 3u).x;
    float spread = 3.0 * skylumeSmoothRamp(0.6, 1.0, storm.maturity) * (1.0 + 0.08 * irregularity + 0.1 * fibres);
    float underside = 0.3 + 0.6 * pow(anvilDistance / (spread + 0.01), 0.4);
    float anvil = 3.0 * min(0.97 - 0.025 * anvilDistance - height, height - underside) - saturate(0.5 - spread);

    float iceFraction = skylumeSmoothRamp(-0.1, 0.1, anvil - max(tower, dome.signedDistance));
    return CloudDome(dome.layerPosition, max(dome.signedDistance, max(tower, anvil) - step(storm.maturity, 0.0)),
                     dome.noiseHeight, mix(dome.billowAmplitude, 0.15, iceFraction), iceFraction);
}

CloudDome sampleCloudDome(vec3 position) {
    vec3 layerPosition = convertToLayerSpace(position);
    float coverage = sampleCloudCoverage(layerPosition.xz);
    coverage = mix(coverage, min(coverage, 0.0) - 0.7, computeKeyLightClearing(position));
    if (hasShape(sheetShape)) {
        return makeSheetDome(layerPosition, coverage);
    }
    float height = max(layerPosition.y, 0.0) * 2.0 * layer.inverseThickness;
    if (!hasShape(stormShape)) {
        return makeCumulusDome(layerPosition, height, coverage);
    }
    vec2 gridPosition = convertToStormGrid(layerPosition.xz);
    Storm storm = getStorm(round(gridPosition));
    vec2 offset = (gridPosition - storm.center) * stormCellSize;
    float flank = storm.maturity * exp(-0.14 * dot(offset, offset));
    CloudDome dome = addStorm(makeCumulusDome(layerPosition, height * mix(3.6, 1.3, flank), coverage + 2.2 * flank),
                              storm, offset, coverage + 2.0 * layer.coverageThreshold);
    // Far above the deck its envelope overestimates the distance, and a descending ray would step through it.
    float deckDistance = 0.3 + 0.8 * max(layerPosition.y - 0.4 * layer.thickness * inverseLayerScale, 0.0);
    dome.signedDistance = max(dome.signedDistance, layer.observerAbove > 0.0 ? -deckDistance : -1e3);
    return dome;
}

// The key light's transmittance to a point on the ground, from each layer's coverage.
float estimateCloudShadow(vec2 position, float height) {
    float transmittance = 1.0;
    for (int index = 0; index < hideUniformFromCompiler(keyframe.cloudLayerCount); ++index) {
        selectCloudLayer(index);
        float rise = layer.baseHeight + 0.2 * layer.scale - height;
        vec2 cloudPosition =
            (position + keyLightDirection.xz * rise / max(keyLightDirection.y, 0.1)) * inverseLayerScale;
        float cover = skylumeSmoothRamp(-0.1, 0.3, sampleCloudCoverage(cloudPosition));
        if (hasShape(stormShape)) {
            vec2 gridPosition = convertToStormGrid(cloudPosition + 0.5 * keyLightDirection.xz / max(keyLightDirection.y, 0.2));
            Storm storm = getStorm(round(gridPosition));
            cover = max(cover, storm.maturity * skylumeSmoothRamp(0.3, 0.18, distance(gridPosition, storm.center)));
        }
        float strength = layer.shadowStrength * skylumeSmoothRamp(0.0, 0.05, layer.coverage) *
                         skylumeSmoothRamp(-layer.thickness, 0.0, layer.baseHeight - height);
        transmittance *= (1.0 - strength * cover) * (1.0 - layer.closure * saturate(1.25 * strength));
    }
    return transmittance;
}

#endif
