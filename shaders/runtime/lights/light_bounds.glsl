// Stores each light's effective radius, or 0 if it reaches no shaded point, and adds it to the histogram.
// It also empties the buckets, which saves a dispatch.
#include "light_volume.glsl"

layout(binding = 2, r32ui) uniform uimageBuffer bounds;
layout(binding = 3, r32ui) uniform writeonly uimageBuffer grid;

void clearBuckets() {
    for (uint bucket = gl_GlobalInvocationID.x; bucket < 1u << pass.bucketBits; bucket += pass.invocationCount) {
        imageStore(grid, int(pass.firstBucket + bucket), uvec4(pass.zero));
    }
}

// If all directions of a cone leave through one face of the shaded box, the cone ends there.
float clipRadius(LightVolume volume) {
    vec3 margin = 1e-4 * max(abs(pass.boundsMin), abs(pass.boundsMax)) + 1e-3 * min(volume.radius, 1.0);
    vec3 downwardSpeeds = -computeMaxCosines(volume, volume.axis);
    vec3 upwardSpeeds = -computeMaxCosines(volume, -volume.axis);
    vec3 radii = min(mix(vec3(volume.radius), (volume.apex - pass.boundsMin + margin) / downwardSpeeds,
                         greaterThan(downwardSpeeds, vec3(1e-3))),
                     mix(vec3(volume.radius), (pass.boundsMax + margin - volume.apex) / upwardSpeeds,
                         greaterThan(upwardSpeeds, vec3(1e-3))));
    return min(volume.radius, -getMaxComponent(-radii));
}

bool reachesShadedPoints(LightVolume volume) {
    vec3 boxDistances = max(pass.boundsMin - volume.apex - computeUpperOffset(volume),
                            volume.apex + computeLowerOffset(volume) - pass.boundsMax);
    float maxDistance = getMaxComponent(boxDistances);
    for (int i = 0; i < 4; ++i) {
        vec4 plane = pass.viewPlanes[i];
        float reach = max(computeMaxCosines(volume, vec3(dot(plane.xyz, volume.axis))).x, 0.0);
        maxDistance = max(maxDistance, -dot(plane, vec4(volume.apex, 1.0)) - volume.radius * reach);
    }
    return volume.radius > 0.0 && maxDistance <= 0.0;
}

void main() {
    clearBuckets();
    uint light = gl_GlobalInvocationID.x;
    if (light >= pass.lightCount) {
        return;
    }
    LightVolume volume = loadLightVolume(light);
    if (hasCones) {
        volume.radius = clipRadius(volume);
    }
    bool isVisible = reachesShadedPoints(volume);
    imageStore(bounds, int(extentOctaveCount + light), uvec4(isVisible ? floatBitsToUint(volume.radius) : 0u));

    // Positive floats sort like their bits. The load spares most lights a contended atomic operation.
    uint extentBits = floatBitsToUint(computeExtent(volume));
    int octave = clamp(int(extentBits >> 23u) - int(floatBitsToUint(minUnboundedExtent) >> 23u) + 63, 0, 63);
    if (isVisible && imageLoad(bounds, octave).x < extentBits) {
        imageAtomicMax(bounds, octave, extentBits);
    }
}
