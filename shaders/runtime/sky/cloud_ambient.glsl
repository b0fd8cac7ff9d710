#ifndef RUNTIME_SKY_CLOUD_AMBIENT
#define RUNTIME_SKY_CLOUD_AMBIENT

#include "runtime/sky/atmosphere_luts.glsl"

// The diffuse light at a cloud base of `height`, where the local vertical is `zenith`.
AmbientLight computeAmbientLight(float height, vec3 zenith) {
    vec3 skyIrradiance = computeSkyIrradiance(height, zenith);
    vec3 irradiance = skyIrradiance + computeKeyLightIrradiance(height + 1.0, zenith) *
                                          max(dot(zenith, keyframe.lightDirection[0].xyz), 0.0);
    // From the ground, from the atmosphere below the layer and from other clouds. All factors are empirical.
    vec3 upwellingIrradiance =
        irradiance * (0.4 * keyframe.groundAlbedo + vec3(0.02, 0.03, 0.06)) + 0.3 * skyIrradiance;
    vec3 overcastIrradiance = keyframe.overcastTransmittance *
                              mix(irradiance, vec3(0.88, 1.0, 1.2) * dot(irradiance, vec3(0.3, 0.5, 0.2)), 0.75);
    return AmbientLight(vec4(skyIrradiance, 0.0), vec4(upwellingIrradiance, 0.0), vec4(overcastIrradiance, 0.0));
}

#endif
