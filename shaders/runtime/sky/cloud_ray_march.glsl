// Volumetric cloud ray march. The structure is that of Nubis (Schneider and Vos, "The Real-time Volumetric
// Cloudscapes of Horizon Zero Dawn", 2015): long steps through empty space, short steps in a cloud, and a
// secondary march towards the light. Unlike Nubis, the step size follows an approximate signed distance and
// density is integrated analytically over each step, so no jitter or temporal filter is needed.
#ifndef RUNTIME_SKY_CLOUD_RAY_MARCH
#define RUNTIME_SKY_CLOUD_RAY_MARCH

#include "runtime/sky/cloud_shape.glsl"

const float minCloudTransmittance = 0.01;
// Noise moves a cloud's surface at most this far out of its dome.
const float maxDomeDisplacement = 0.2;

// The ray of one texel of the cloud map.
struct CloudView {
    vec3 direction;
    vec2 angles;
    float texelAngle;
    vec4 terrainDistances;  // At four points of the texel.
};

float getUnoccludedFraction(CloudView view, float t) {
    return dot(step(vec4(t), view.terrainDistances), vec4(0.25));
}

// Optical depth towards the key light. Steps grow geometrically, and beyond 0.1 units of layer space sample
// only the base shape.
float marchLightOpticalDepth(vec3 position, float signedDistance, float edgeWidth) {
    vec3 lightStep = keyLightDirection * layer.scale;
    float top = layer.thickness * inverseLayerScale;
    float opticalDepth = 0.0;
    float t = 0.0;
    float stepSize = 0.025 * keyframe.stepScale;
    do {
        t += stepSize;
        float nextSignedDistance = sampleCloudDetail(sampleCloudBaseShape(position + lightStep * t), 0.0);
        opticalDepth += stepSize * computeMeanDensity(signedDistance, nextSignedDistance, edgeWidth);
        signedDistance = nextSignedDistance;
        stepSize *= 2.2;
    } while (t < 0.1);
    float maxDistance = convertToLayerSpace(position + lightStep * t).y < top ? 4.0 : 0.0;
    for (; t < maxDistance; stepSize *= 1.2 + keyframe.stepScale) {
        t += stepSize;
        float nextSignedDistance = getBaseSignedDistance(sampleCloudBaseShape(position + lightStep * t));
        opticalDepth += stepSize * computeMeanDensity(signedDistance, nextSignedDistance, 0.04 + 0.06 * t);
        signedDistance = nextSignedDistance;
        if (t >= maxDistance || convertToLayerSpace(position + lightStep * t).y >= top) {
            break;
        }
    }
    return opticalDepth * layer.extinction * layer.scale;
}

// Radiance scattered towards the observer per unit of key light intensity. The terms are single scattering
// with a dual-lobe Henyey-Greenstein phase function; one multiple scattering octave with reduced extinction
// and anisotropy, as in Wrenninge et al., "Oz: The Great and Volumetric" (2013); and an empirical diffusion
// term.
float computeCloudScattering(float opticalDepth, float cosTheta) {
    float dualLobePhase = mix(skylumeEvaluateHenyeyGreenstein(cosTheta, 0.85),
                              skylumeEvaluateHenyeyGreenstein(cosTheta, -0.2), 0.35);
    float secondOctavePhase = skylumeEvaluateHenyeyGreenstein(cosTheta, 0.5);
    float diffusion = 0.55 * exp(-0.3 * opticalDepth) + 0.45 * pow(1.0 + layer.diffusionDecay * opticalDepth, -1.5);
    return pi * (dualLobePhase * exp(-opticalDepth) + 0.7 * secondOctavePhase * exp(-0.25 * opticalDepth)) +
           (0.44 - 0.14 * cosTheta) * diffusion + layer.bounceLight;
}

// Consecutive view samples that share one light march, which costs as much as four of them. The members are
// sums that are weighted by each sample's contribution.
struct SampleCluster {
    float weight;
    float t;
    float signedDistance;
    float edgeWidth;
    float heightAboveBase;
    float detailDisplacement;
};

// Empirical weights of the key light (x), the sky (y), the ground (z) and the overcast irradiance (w), at the
// cluster's centroid.
vec4 computeLightWeights(SampleCluster cluster, vec3 direction) {
    float scale = 1.0 / cluster.weight;
    vec3 position = direction * cluster.t * scale;
    float heightAboveBase = cluster.heightAboveBase * scale;
    float keyWeight = computeCloudScattering(
        marchLightOpticalDepth(position, cluster.signedDistance * scale, cluster.edgeWidth * scale),
        dot(direction, keyLightDirection));

    float signedDistanceAbove = sampleCloudBaseShape(position + vec3(0.0, 0.16 * layer.scale, 0.0)).signedDistance;
    float baseProximity = exp(-2.5 * max(heightAboveBase, 0.0));
    float skyWeight = (0.85 - 0.3 * baseProximity) / (1.0 + 9.0 * max(signedDistanceAbove + 0.06, 0.0));
    float groundWeight = 0.3 + 0.4 * baseProximity;
    float overcastWeight = 0.42 + 1.7 * exp(-4.2 * max(signedDistanceAbove + 0.05, 0.0)) +
                           0.9 * clamp(heightAboveBase, 0.0, 0.3);
    // Ambient occlusion from the detail displacement: concave regions are darker.
    float ambientOcclusion = clamp(0.92 + 4.5 * cluster.detailDisplacement * scale, 0.55, 1.25);
    return vec4(keyWeight, skyWeight, groundWeight, overcastWeight) *
           mix(vec4(1.0), vec4(ambientOcclusion), vec4(0.8, 1.0, 1.0, 0.7));
}

// The state of a march, from which it can be resumed.
struct CloudRay {
    float t;
    float signedDistance;  // At t.
    float transmittance;
    float weightedDistance;  // The sum of t times each sample's contribution.
    vec4 lightWeights;       // See computeLightWeights.
};

// The distances between which the ray is in the layer and can be seen. The second may be the smaller.
vec2 computeCloudInterval(CloudView view) {
    float height = keyframe.observerHeight;
    float cosZenith = view.direction.y;
    float bottom = layer.baseHeight - maxBaseDisplacement * layer.scale;
    float top = layer.baseHeight + layer.thickness;
    vec2 interval = vec2(0.0, intersectAtmosphereShell(height, cosZenith, top, 1.0));
    if (height < bottom) {
        interval.x = intersectAtmosphereShell(height, cosZenith, bottom, 1.0);
    } else {
        interval.x = max(intersectAtmosphereShell(height, cosZenith, top, -1.0), 0.0);
        if (cosZenith < computeHorizonCosZenith(height - min(bottom, 0.0))) {
            interval.y = intersectAtmosphereShell(height, cosZenith, bottom, -1.0);
        }
    }
    vec2 terrainDistances = max(view.terrainDistances.xy, view.terrainDistances.zw);
    return vec2(interval.x, min(min(interval.y, layer.maxDistance), max(terrainDistances.x, terrainDistances.y)));
}

CloudRay startCloudRay() {
    return CloudRay(0.0, -0.05, 1.0, 0.0, vec4(0.0));
}

bool isFinished(CloudRay ray, float maxDistance) {
    return ray.t >= maxDistance || ray.transmittance <= minCloudTransmittance;
}

// Advances the ray by one sample, after any steps that the dome alone shows to be empty.
void addViewSample(inout CloudRay ray, inout SampleCluster cluster, CloudView view, float maxDistance,
                   vec3 minStepLine) {
    float minStepSize = 0.0;
    float stepSize = 0.0;
    float previousSignedDistance = 0.0;
    CloudDome dome = CloudDome(view.direction, 0.0, 0.0, 0.0, 0.0);
    int maxSkipCount = hideUniformFromCompiler(keyframe.skipsPerSample);
    for (int i = 0; i < maxSkipCount; ++i) {
        previousSignedDistance = ray.signedDistance;
        minStepSize = min(minStepLine.x + minStepLine.y * ray.t, minStepLine.z);
        stepSize = max(minStepSize * (2.0 - ray.transmittance), -layer.stepFraction * layer.scale * ray.signedDistance);
        ray.t += stepSize;
        dome = sampleCloudDome(view.direction * ray.t);
        ray.signedDistance = dome.signedDistance;
        if (dome.signedDistance > -maxDomeDisplacement || previousSignedDistance > 0.0 ||
            ray.t >= maxDistance || i + 1 == maxSkipCount) {
            break;
        }
    }
    if (dome.signedDistance <= -maxDomeDisplacement && previousSignedDistance <= 0.0) {
        return;
    }
    CloudBaseShape shape = displaceCloudDome(dome);
    // The last octave is drawn where a texel resolves it.
    float footprint = view.texelAngle * ray.t * inverseLayerScale;
    ray.signedDistance = sampleCloudDetail(shape, 1.0 + skylumeSmoothRamp(0.004, 0.002, footprint));

    float edgeWidth = computeEdgeWidth(shape) + 0.25 * minStepSize * inverseLayerScale;
    float opacity = 1.0 - exp(-layer.extinction * stepSize *
                              computeMeanDensity(previousSignedDistance, ray.signedDistance, edgeWidth));
    float weight = ray.transmittance * opacity * skylumeSmoothRamp(1.0, 0.5, ray.t / layer.maxDistance) *
                   getUnoccludedFraction(view, ray.t - 0.5 * stepSize);
    // Lighting is sampled near the step's centroid of opacity, which avoids banding.
    float entryFraction =
        ray.signedDistance > previousSignedDistance
            ? saturate(-previousSignedDistance / (ray.signedDistance - previousSignedDistance))
            : 0.0;
    float sampleFraction = mix(entryFraction, 1.0, 0.62 - 0.25 * opacity);
    cluster.weight += weight;
    cluster.t += weight * (ray.t - stepSize * (1.0 - sampleFraction));
    cluster.signedDistance += weight * mix(previousSignedDistance, ray.signedDistance, sampleFraction);
    cluster.edgeWidth += weight * edgeWidth;
    cluster.heightAboveBase += weight * shape.heightAboveBase;
    cluster.detailDisplacement += weight * (ray.signedDistance - getBaseSignedDistance(shape));
    ray.weightedDistance += weight * ray.t;
    ray.transmittance -= weight;
}

// Continues the march within the limits of one round. `stepGrowth` scales the shortest step.
void marchClouds(inout CloudRay ray, CloudView view, float maxDistance, float stepGrowth) {
    // The shortest step grows with distance (x and y), up to a limit at which it cannot skip a thin layer (z).
    vec3 minStepLine = vec3(vec2(0.012 * layer.scale, 1.2 * view.texelAngle) * sqrt(keyframe.stepScale) * stepGrowth,
                            0.2 * layer.thickness / max(abs(view.direction.y), 1e-3));
    int maxClusterCount = isFinished(ray, maxDistance) ? 0 : int(keyframe.clustersPerRound);
    int maxSampleCount = hideUniformFromCompiler(keyframe.samplesPerCluster);
    for (int clusterIndex = 0; clusterIndex < maxClusterCount; ++clusterIndex) {
        SampleCluster cluster = SampleCluster(1e-12, 1e-12 * ray.t, 0.0, 1e-13, 0.0, 0.0);
        for (int i = 0; i < maxSampleCount && clusterIndex < maxClusterCount; ++i) {
            addViewSample(ray, cluster, view, maxDistance, minStepLine);
            // A cluster must not span two clouds, or its centroid would lie between them.
            bool hasLeftCloud = cluster.weight > 2e-3 && ray.signedDistance < -0.04;
            // Lighting changes fastest near the surface, so the first clusters are the smallest.
            bool isFull = cluster.weight > 0.45 - 0.35 * ray.transmittance;
            if (isFull || hasLeftCloud || isFinished(ray, maxDistance) || i + 1 == maxSampleCount) {
                break;
            }
        }
        if (cluster.weight > 1e-6) {
            ray.lightWeights += cluster.weight * computeLightWeights(cluster, view.direction);
        }
        if (isFinished(ray, maxDistance)) {
            break;
        }
    }
}

#endif
