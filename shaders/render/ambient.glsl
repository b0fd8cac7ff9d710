// Ambient light: hemisphere, or image-based lighting (IBL) from the baked sky.
#ifndef AMBIENT_GLSL
#define AMBIENT_GLSL
#include "material.glsl"

layout(binding = specularSlot) uniform samplerCube specularCube;
layout(binding = irradianceSlot) uniform samplerCube irradianceCube;
layout(binding = brdfLutSlot) uniform sampler2D brdfLut;

vec3 samplePrefilteredSky(vec3 direction, float roughness) {
    return sampleSkyCubemap(specularCube, direction,
                            skylumeSpecularLevel(roughness, frame.specularLevelCount));
}

// Irradiance / pi for a unit normal.
vec3 evaluateIrradiance(vec3 normal) {
    if (hasFeature(withSh)) {
        vec3 sh[9];
        for (int i = 0; i < 9; ++i) {
            sh[i] = frame.sh[i].rgb;
        }
        return skylumeShIrradiance(sh, rotateWorldToSky(normal)) * frame.skyScale;
    }
    return hasFeature(withIbl) ? sampleSkyCubemap(irradianceCube, normal, 0.0)
                               : skylumeHemisphere(normal, frame.ambientSky, frame.ambientGround);
}

// `occlusion` is the result of sampleOcclusion.
vec3 evaluateAmbientLight(Surface surface, vec4 occlusion) {
    if (!hasFeature(withHemisphere | withIbl)) {
        return vec3(0.0);
    }
    // The bent normal is the mean of the unoccluded directions. Without occlusion that is 2/3 of the normal.
    bool isOccluded = hasHighFeature(withOcclusion);
    float visibility = 1.0 - occlusion.w;
    vec3 irradiance =
        evaluateIrradiance(isOccluded ? normalize(0.67 * surface.normal - occlusion.xyz) : surface.normal) * visibility;
    if (hasFeature(withAdditiveHemisphere)) {
        return surface.diffuse * frame.additiveAmbientBase + irradiance * frame.ambientIntensity;
    }
    vec3 color = surface.diffuse * irradiance;
    if (hasFeature(withPbr)) {
        vec3 reflection = skylumeReflection(surface.normal, surface.toEye);
        vec3 specular = hasFeature(withIbl) ? samplePrefilteredSky(reflection, surface.roughness)
                                            : evaluateIrradiance(reflection);
        vec2 lutCoordinates =
            vec2(skylumeViewCosine(surface.normal, surface.toEye), skylumeUsableRoughness(surface.roughness));
        specular *= isOccluded ? skylumeSpecularOcclusion(visibility, lutCoordinates.x, lutCoordinates.y) : 1.0;
        color = skylumeImageLight(textureLod(brdfLut, lutCoordinates, 0.0).xy, surface.albedo, surface.metallic,
                                  specular, irradiance);
    }
    return color * frame.ambientIntensity;
}

#endif
