// The region that a light reaches: a spherical sector, or for a point light the whole sphere. The including
// shader defines `hasCones`.
#include "pass.glsl"

layout(binding = 1) uniform samplerBuffer lights;

struct LightVolume {
    vec3 apex;
    float radius;
    vec3 axis;
    vec2 halfAngle;  // (cos, sin).
};

vec4 fetchLightTexel(uint light, uint index) {
    return texelFetch(lights, int(light * pass.texelsPerLight + index));
}

LightVolume loadLightVolume(uint light) {
    vec4 positionRange = fetchLightTexel(light, 0u);
    LightVolume volume = LightVolume(positionRange.xyz, positionRange.w, vec3(0.0), vec2(-1.0, 0.0));
    if (hasCones) {
        // The cone's factor is positive where dot(direction, cone.xyz) + cone.w is.
        vec4 cone = fetchLightTexel(light, 2u);
        float inverseScale = 1.0 / max(length(cone.xyz), 1e-6);
        float cosine = clamp(-cone.w * inverseScale - 1e-6, -1.0, 1.0);
        volume.axis = cone.xyz * inverseScale;
        volume.halfAngle = vec2(cosine, sqrt(1.0 - cosine * cosine));
    }
    return volume;
}

// The largest cosine between any direction of the cone and a vector, from the cosine between its axis and that
// vector.
vec3 computeMaxCosines(LightVolume volume, vec3 axisCosines) {
    if (!hasCones) {
        return vec3(1.0);
    }
    vec3 axisSines = sqrt(max(1.0 - axisCosines * axisCosines, 0.0));
    return mix(axisCosines * volume.halfAngle.x + axisSines * volume.halfAngle.y, vec3(1.0),
               greaterThanEqual(axisCosines, vec3(volume.halfAngle.x)));
}

// The corners of the bounding box, relative to the apex.
vec3 computeLowerOffset(LightVolume volume) {
    return -volume.radius * max(computeMaxCosines(volume, -volume.axis), 0.0);
}
vec3 computeUpperOffset(LightVolume volume) {
    return volume.radius * max(computeMaxCosines(volume, volume.axis), 0.0);
}

float getMaxComponent(vec3 v) {
    return max(v.x, max(v.y, v.z));
}

// The side of the bounding cube. Its lower limit keeps cells much larger than a position's rounding error.
float computeExtent(LightVolume volume) {
    return max(getMaxComponent(max(computeUpperOffset(volume) - computeLowerOffset(volume),
                                   abs(volume.apex) / 4096.0)),
               1e-12);
}
