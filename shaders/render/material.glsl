#ifndef MATERIAL_GLSL
#define MATERIAL_GLSL
#include "frame.glsl"

struct Surface {
    vec3 position;
    vec3 normal;
    vec3 geometryNormal;  // Without the normal map.
    vec3 rayOrigin;       // Where shadow and occlusion rays start.
    vec3 toEye;
    vec3 albedo;
    float metallic;
    vec3 diffuse;
    vec3 f0;
    float roughness;
    vec3 ggxTerms;
};

// pi * BRDF * N.L: the outgoing radiance for a light of unit intensity.
vec3 evaluateBrdfCosine(Surface surface, vec3 toLight) {
    vec3 color = surface.diffuse;
    if (hasFeature(withPbr)) {
        color += skylumeGgx(surface.normal, surface.toEye, toLight, surface.f0, surface.ggxTerms);
    }
    return color * max(dot(surface.normal, toLight), 0.0);
}

#endif
