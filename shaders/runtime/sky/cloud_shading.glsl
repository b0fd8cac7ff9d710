// Turns a finished march into radiance, and adds what is not marched: distant clouds and rain.
#ifndef RUNTIME_SKY_CLOUD_SHADING
#define RUNTIME_SKY_CLOUD_SHADING

#include "runtime/sky/aerial_perspective.glsl"
#include "runtime/sky/cloud_ambient.glsl"
#include "runtime/sky/cloud_ray_march.glsl"

// A part of what a ray sees.
struct CloudFragment {
    vec4 color;  // Premultiplied radiance, including aerial perspective, and transmittance in alpha.
    float meanDistance;
};

CloudFragment compositeFragments(CloudFragment a, CloudFragment b) {
    bool isInFront = a.meanDistance < b.meanDistance;
    vec2 visibility = isInFront ? vec2(1.0, a.color.a) : vec2(b.color.a, 1.0);
    vec2 weights = visibility * (1.0 - vec2(a.color.a, b.color.a)) + 1e-9;
    return CloudFragment(vec4(visibility.x * a.color.rgb + visibility.y * b.color.rgb, a.color.a * b.color.a),
                         dot(weights, vec2(a.meanDistance, b.meanDistance)) / (weights.x + weights.y));
}

// Adds to `ray` the part of the layer beyond the march, as seen from above: a surface whose noise is
// band-limited to the texel. From high up, it includes weather systems.
void addDistantClouds(inout CloudRay ray, CloudView view) {
    float height = layer.baseHeight + min(0.5 * layer.thickness, 1.0);
    float t = intersectAtmosphereShell(keyframe.observerHeight, view.direction.y, height, -1.0);
    vec3 zenith = computeZenith(view.direction * t);
    float cosView = -dot(zenith, view.direction);
    float weight = layer.observerAbove * skylumeSmoothRamp(0.5, 1.0, t / layer.maxDistance) *
                   skylumeSmoothRamp(0.0, 0.002, cosView) * getUnoccludedFraction(view, t);
    float arcAngle = atan(length(zenith.xz), zenith.y);
    vec2 position = normalize(view.direction.xz + 1e-9) * arcAngle * planetRadius - keyframe.windOffset;
    float footprint = 2.0 * view.texelAngle * t / sqrt(max(cosView, 0.01));
    float synopticWeight = skylumeSmoothRamp(20.0, 100.0, keyframe.observerHeight);

    float wavelength = 2048.0;
    vec2 noisePosition = position / wavelength;
    vec3 sum = vec3(0.0);
    float unresolvedAmplitude = 0.0;
    for (int octave = 0; octave < (weight > 0.0 ? 11 : 0); ++octave) {
        vec3 noise = skylumeSampleNoise(noisePosition, coverageSeeds.x + 50u + uint(octave));
        float amplitude = octave < 7 ? synopticWeight * pow(0.76, float(octave)) : mix(0.5, 0.17, synopticWeight);
        float resolvedFraction = saturate(wavelength / footprint - 1.0);
        sum += amplitude * resolvedFraction * vec3(noise.x, octave < 5 ? vec2(0.0) : noise.yz);
        unresolvedAmplitude += amplitude * (1.0 - resolvedFraction);
        // Advection along the contours of the larger octaves winds the smaller ones into spirals and bands.
        noisePosition = 2.0 * (noisePosition + (octave < 3 ? 0.2 : 0.06) * vec2(noise.z, -noise.y)) + 2.0;
        wavelength *= 0.5;
    }
    float threshold = min(layer.coverageThreshold + 0.13, 0.5) - (1.0 - synopticWeight) * layer.closure;
    float transition = 0.12 + 0.25 * unresolvedAmplitude;
    float cover = skylumeSmoothRamp(-transition, transition, sum.x - threshold) *
                  skylumeSmoothRamp(0.0, 0.1, layer.coverage);
    // At a grazing angle the sides of the clouds hide the gaps.
    float opacity = weight * (1.0 - pow(1.0 - 0.999 * cover, 1.0 + 0.1 / max(cosView, 0.01)));
    float cosLight = dot(zenith, keyLightDirection);
    float relief = 1.0 - 0.35 * dot(sum.yz, keyLightDirection.xz);
    float keyWeight = 0.62 * relief * (0.12 + 0.88 * saturate(cosLight)) * mix(0.8, 1.0, saturate(2.0 * (sum.x - threshold)));
    float contribution = ray.transmittance * opacity;
    ray.lightWeights += contribution * vec4(keyWeight, 0.7, 0.0, 1.5);
    ray.weightedDistance += contribution * t;
    ray.transmittance -= contribution;
}

// The rain under the nearest storms. Each shaft is a Gaussian column, streaked across the line of sight.
CloudRay marchRain(CloudView view) {
    CloudRay ray = startCloudRay();
    vec2 origin = convertToStormGrid(vec2(0.0));
    float horizontalSpeed = max(length(view.direction.xz), 1e-3);
    vec2 heading = skylumeRotateOctave(view.direction.xz) / horizontalSpeed;
    for (int i = 0; i < 9; ++i) {
        Storm storm = getStorm(round(origin) + vec2(i % 3 - 1, i / 3 - 1));
        vec2 offset = (storm.center - origin) * stormCellSize;
        float along = dot(offset, heading);
        float t = max(along, 0.3) * layer.scale / horizontalSpeed;
        float height = convertToLayerSpace(view.direction * t).y;
        float across = offset.x * heading.y - offset.y * heading.x + 0.35 * height;
        float streaks = skylumeSampleNoise(vec2(3.0 * across, 0.6 * height), 5u + uint(i)).x +
                        0.4 * skylumeSampleNoise(vec2(13.0 * across, height), 6u).x;
        float opticalDepth = 2.5 * skylumeSmoothRamp(0.7, 1.0, storm.maturity) * exp(-1.3 * across * across) *
                             max(1.0 + 1.3 * streaks, 0.0) * skylumeSmoothRamp(-1.0, 1.0, along) *
                             skylumeSmoothRamp(0.1, 0.0, height) * skylumeSmoothRamp(-0.014, -0.004, view.direction.y);
        float contribution = ray.transmittance * (1.0 - exp(-opticalDepth)) * getUnoccludedFraction(view, t);
        ray.lightWeights += contribution * vec4(0.0, 0.2, 0.25, 0.5);
        ray.weightedDistance += contribution * t;
        ray.transmittance -= contribution;
    }
    return ray;
}

CloudFragment shadeCloudRay(CloudRay ray, CloudView view) {
    float totalOpacity = max(1.0 - ray.transmittance, 1e-5);
    // The march ends at minCloudTransmittance, through which the sun would still show. Remap that to 0.
    float transmittance =
        saturate((ray.transmittance - minCloudTransmittance) / (1.0 - minCloudTransmittance));
    vec4 weights = ray.lightWeights * (1.0 - transmittance) / totalOpacity;
    float meanDistance = ray.weightedDistance / totalOpacity;

    vec3 position = view.direction * meanDistance;
    vec3 zenith = computeZenith(position);
    float height = clamp(convertToLayerSpace(position).y * layer.scale, -0.3, layer.thickness) + layer.baseHeight;
    vec3 keyIrradiance = computeKeyLightIrradiance(max(height, 0.0), zenith) * layer.keyLightFraction;
    AmbientLight ambient = computeAmbientLight(layer.baseHeight, zenith);
    vec3 color = keyIrradiance * weights.x + 1.2 * ambient.skyIrradiance.rgb * weights.y +
                 ambient.upwellingIrradiance.rgb * weights.z;
    color = mix(color, ambientLight.overcastIrradiance.rgb * weights.w, layer.diffuseLightFraction);
    AerialPerspective aerial = applyOvercast(sampleAerialPerspective(view.direction, view.angles, meanDistance, 1.0));
    return CloudFragment(
        vec4(min(aerial.inScatter * (1.0 - transmittance) + aerial.transmittance * color, 6e4), transmittance),
        meanDistance);
}

CloudFragment shadeCloudLayer(CloudRay ray, CloudView view) {
    if (!IS_CUMULUS_FROM_BELOW) {
        addDistantClouds(ray, view);
    }
    CloudFragment clouds = shadeCloudRay(ray, view);
    if (hasShape(stormShape)) {
        clouds = compositeFragments(clouds, shadeCloudRay(marchRain(view), view));
    }
    return clouds;
}

#endif
