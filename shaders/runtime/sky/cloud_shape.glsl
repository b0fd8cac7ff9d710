// Cloud density model: a low-frequency base shape eroded by detail noise, as in Nubis (Schneider and Vos
// 2015). Here both are approximate signed distances in layer space, positive inside, instead of densities.
#ifndef RUNTIME_SKY_CLOUD_SHAPE
#define RUNTIME_SKY_CLOUD_SHAPE

#include "runtime/sky/cloud_dome.glsl"

layout(binding = cloudNoiseSlot) uniform sampler3D cloudNoiseVolume;

const float meanWorleyNoise = 0.69;

vec3 cloudNoiseOrigin = skylumeUnpackHash(skylumeHashUint(keyframe.seed));
float cloudEvolution = keyframe.cloudEvolution;

// Worley noise (x) and vector value noise (yzw), with their means subtracted.
vec4 sampleCloudNoise(vec3 position) {
    position.xz = skylumeRotateOctave(position.xz);
    position.xy = skylumeRotateOctave(position.xy);
    return textureLod(cloudNoiseVolume, position + cloudNoiseOrigin, 0.0) -
           vec4(meanWorleyNoise, 0.5, 0.5, 0.5);
}

// Base shape before detail erosion.
struct CloudBaseShape {
    float signedDistance;  // From the sides and the top.
    float heightAboveBase;
    vec3 noisePosition;  // Domain-warped position for the detail noise.
    float softness;
};

// The noise rises through the clouds as they evolve.
CloudBaseShape displaceCloudDome(CloudDome dome) {
    float height = dome.layerPosition.y;
    vec3 position = dome.layerPosition - vec3(layerWindOffset.x, cloudEvolution, layerWindOffset.y);
    vec4 noise = sampleCloudNoise(vec3(position.x, dome.noiseHeight - cloudEvolution, position.z) / 3.4);
    return CloudBaseShape(min(dome.signedDistance + noise.x * dome.billowAmplitude + (0.15 - 0.1 * dome.softness) * noise.z,
                              layer.thickness * inverseLayerScale - height),
                          height + (noise.y + 0.7 * noise.x) * layer.baseRoughness,
                          position + 0.16 * noise.yzw, dome.softness);
}

CloudBaseShape sampleCloudBaseShape(vec3 position) {
    return displaceCloudDome(sampleCloudDome(position));
}

float getBaseSignedDistance(CloudBaseShape shape) {
    return min(shape.signedDistance, 1.6 * shape.heightAboveBase);
}

// 0 for wispy erosion at the base and the boundary, 1 for billowy erosion at the top.
float computeBillowWeight(CloudBaseShape shape) {
    return skylumeSmoothRamp(0.0, 0.35, shape.heightAboveBase) *
           skylumeSmoothRamp(-0.07, 0.0, shape.signedDistance) * (1.0 - shape.softness);
}

// Signed distance after detail erosion. `fineDetail` counts the octaves after the first, from 0 to 2.
float sampleCloudDetail(CloudBaseShape shape, float fineDetail) {
    vec4 noise = sampleCloudNoise(shape.noisePosition.zxy / 0.8);
    float billowWeight = computeBillowWeight(shape);
    float displacement = mix(0.13 * noise.y + 0.08 * noise.x, 0.27 * noise.x, billowWeight);
    vec3 position = (shape.noisePosition.yzx + (0.16 - 0.12 * billowWeight) * noise.wyz) / 0.23;
    for (float amplitude = 1.0; fineDetail > 0.0; amplitude *= 0.55) {
        noise = sampleCloudNoise(position);
        displacement += amplitude * saturate(fineDetail) *
                        mix(0.11 * noise.y - 0.05 * noise.x, 0.075 * noise.x, billowWeight);
        position = (position.yzx + (0.16 - 0.12 * billowWeight) * noise.wyz) / 0.3;
        if (--fineDetail <= 0.0) {
            break;
        }
    }
    displacement *= mix(1.0, layer.wispiness, shape.softness);
    return min(shape.signedDistance + displacement, 1.6 * shape.heightAboveBase + 1.1 * displacement);
}

float computeEdgeWidth(CloudBaseShape shape) {
    return mix(0.12 + 0.16 * shape.softness, 0.025, computeBillowWeight(shape));
}

// Mean of the density saturate(d / edgeWidth)^2 over a step along which the signed distance d is linear. With
// x = d / edgeWidth, the antiderivative is saturate(x)^3 / 3 + max(x - 1, 0).
float computeMeanDensity(float signedDistance0, float signedDistance1, float edgeWidth) {
    vec2 interval =
        vec2(min(signedDistance0, signedDistance1), max(signedDistance0, signedDistance1) + 2e-4) / edgeWidth;
    vec2 ramp = clamp(interval, 0.0, 1.0);
    vec2 antiderivative = ramp * ramp * ramp / 3.0 + max(interval - 1.0, 0.0);
    return (antiderivative.y - antiderivative.x) / (interval.y - interval.x);
}

#endif
