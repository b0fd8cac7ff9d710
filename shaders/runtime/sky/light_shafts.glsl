// Crepuscular rays and cloud shadows in the haze, from the LUT of light_shafts.comp.
#ifndef RUNTIME_SKY_LIGHT_SHAFTS
#define RUNTIME_SKY_LIGHT_SHAFTS

#include "runtime/sky/aerial_perspective.glsl"

layout(binding = lightShaftLutSlot) uniform sampler2D lightShaftLut;

// The in-scatter that cloud shadows remove from the first `rayLength` km of `ray`.
vec3 computeShadowedInScatter(vec3 ray, vec2 angles, float rayLength) {
    float ceilingDistance = intersectAtmosphereShell(keyframe.observerHeight, ray.y, keyframe.lightShaftCeiling, 1.0);
    // Most in-scatter comes from within about one mean free path.
    float maxDistance = 40.0 * inversesqrt(max(keyframe.aerosolScale, 1.0));
    rayLength = max(min(rayLength, ceilingDistance), 1e-3);
    rayLength *= inversesqrt(1.0 + rayLength * rayLength / (maxDistance * maxDistance));

    vec2 line = vec2(dot(ray, keyframe.shadowAxisU), dot(ray, keyframe.shadowAxisV));
    vec2 uv = vec2(atan(line.y, line.x + 1e-9) / (2.0 * pi), sqrt(2.0 * rayLength * length(line) / cloudShadowMapExtent));
    float shadow = (1.0 - textureLod(lightShaftLut, uv, 0.0).r) * keyframe.lightShaftStrength;
    // All of the Mie single scattering is direct light, and so is this fraction of the rest.
    float directFraction = mix(0.1, 0.4, skylumeSmoothRamp(0.0, 0.2, keyframe.lightDirection[0].y));
    return shadow * directFraction * sampleAerialPerspective(ray, angles, rayLength, 1.0 / directFraction).inScatter;
}

#endif
