// Image-based lighting (IBL) from the output of `skylume bake`.
#ifndef SKYLUME_IMAGE_LIGHT
#define SKYLUME_IMAGE_LIGHT
#include "portable.hlsli"

// Irradiance / pi for the unit normal n, from the nine spherical harmonics (SH) coefficients `sh` of
// lighting.json (Ramamoorthi and Hanrahan 2001). The constants are those of the SH basis; the coefficients
// already include the cosine convolution. Multiply the result by albedo.
float3 skylumeShIrradiance(float3 sh[9], float3 n) {
    float3 sum = 0.282095 * sh[0];
    sum += 0.488603 * (sh[1] * n.y + sh[2] * n.z + sh[3] * n.x);
    sum += 1.092548 * (sh[4] * (n.x * n.y) + sh[5] * (n.y * n.z) + sh[7] * (n.x * n.z));
    sum += 0.315392 * sh[6] * (3.0 * n.z * n.z - 1.0) + 0.546274 * sh[8] * (n.x * n.x - n.y * n.y);
    return max(sum, 0.0);
}

// The mip level of the prefiltered specular cubemap, for the default linear roughness-to-level mapping.
float skylumeSpecularLevel(float roughness, float levels) {
    return roughness * (levels - 1.0);
}

// The visibility of specular light from that of diffuse light (Lagarde and de Rousiers 2014, "Moving Frostbite to
// Physically Based Rendering").
float skylumeSpecularOcclusion(float visibility, float viewCosine, float roughness) {
    return saturate(pow(viewCosine + visibility, exp2(-16.0 * roughness * roughness - 1.0)) - 1.0 + visibility);
}

// The split-sum approximation (Karis 2013). `brdfLut` is the BRDF LUT's (scale, bias) at (N.V, roughness),
// `specular` the prefiltered radiance along the reflection, and `diffuse` the diffuse color times irradiance.
// The factor 1 + f0 (1 / (scale + bias) - 1) compensates for multiple scattering between microfacets (Turquin
// 2019), so a dielectric or a metal passes the white furnace test at any roughness. For a metallic value
// between 0 and 1, use skylumeImageLight.
float3 skylumeSplitSum(float2 brdfLut, float3 f0, float3 specular, float3 diffuse) {
    float3 specularAlbedo = (f0 * brdfLut.x + brdfLut.y) * (1.0 + f0 * (1.0 / (brdfLut.x + brdfLut.y) - 1.0));
    return lerp(diffuse, specular, specularAlbedo);
}

// Image-based light on a metallic-roughness material, which is a mix of a dielectric and a metal. The mix is
// taken of the two results: skylumeSplitSum is not linear in f0, and a mixed f0 loses light.
float3 skylumeImageLight(float2 brdfLut, float3 albedo, float metallic, float3 specular, float3 irradiance) {
    float3 dielectric = skylumeSplitSum(brdfLut, float3(0.04, 0.04, 0.04), specular, albedo * irradiance);
    return lerp(dielectric, skylumeSplitSum(brdfLut, albedo, specular, float3(0.0, 0.0, 0.0)), metallic);
}

#endif
