#include "material.glsl"
#include "occluders.glsl"

#define SKYLUME_LIGHT_CONSTANTS_BINDING binding = lightConstantsSlot
#define SKYLUME_LIGHTS_BINDING binding = lightsSlot
#define SKYLUME_LIGHT_GRID_BINDING binding = lightGridSlot
#define SKYLUME_OCCLUDER_RANGES_BINDING binding = occluderRangesSlot
#define SKYLUME_LIGHTS_FALLOFF_MASK (variant / withFirstFalloff)
#define SKYLUME_TEXELS_PER_LIGHT (hasFeature(withSpotLights) ? 3u : 2u)
#include "../skylume/lights.hlsli"

// `position` is that of `surface` in the lights' space.
vec3 evaluatePointLight(Surface surface, vec3 position, uint light) {
    SkylumeLightSample incident = skylumeSampleLight(light, position);
    vec3 color = incident.color * evaluateBrdfCosine(surface, incident.direction);
    if (hasHighFeature(withLightShadows) && color.r + color.g + color.b > 0.0) {
        color *= skylumeComputeLightVisibility(light, surface.rayOrigin + frame.cameraFromOrigin, surface.geometryNormal);
    }
    return color;
}

// rgb is the sum over all point and spot lights, and w the number of lights visited. This is
// SKYLUME_FOR_EACH_LIGHT with do-while loops, because a software driver executes the body of a top-tested loop
// one extra time.
vec4 accumulatePointLights(Surface surface) {
    vec3 position = surface.position + frame.cameraFromOrigin;
    vec4 sum = vec4(0.0);
    if (hasFeature(withLightLoop)) {
        // Lavapipe inlines a uniform loop bound, and would recompile the shader whenever it changes.
        uint count = gl_FragCoord.x < 0.0 ? 0u : frame.lightCount;
        uint light = 0u;
        do {
            sum += vec4(evaluatePointLight(surface, position, light), 1.0);
        } while (++light < count);
    }
    if (hasFeature(withLightGrid)) {
        uint levelCount = gl_FragCoord.x < 0.0 ? 0u : uint(skylumeLightConstants.levelCount);
        uint level = 0u;
        do {
            uint link = skylumeGetFirstLightLink(level, position);
            if (link != 0u) {
                do {
                    sum += vec4(evaluatePointLight(surface, position, skylumeGetLightIndex(link)), 1.0);
                    link = skylumeGetNextLightLink(link);
                } while (link != 0u);
            }
        } while (++level < levelCount);
    }
    return sum;
}
