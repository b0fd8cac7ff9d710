// The microfacet specular BRDF D * V * F: the GGX distribution (Walter et al. 2007), height-correlated Smith
// masking-shadowing (Heitz 2014) and Schlick's Fresnel approximation. alpha = roughness^2.
#ifndef SKYLUME_GGX
#define SKYLUME_GGX
#include "portable.hlsli"

// Clamps perceptual roughness. Below 0.045, a point light's highlight is narrower than a pixel.
float skylumeUsableRoughness(float roughness) {
    return max(roughness, 0.045);
}

// N.V, clamped to be positive.
float skylumeViewCosine(float3 normal, float3 toEye) {
    return max(dot(normal, toEye), 1e-4);
}

// Specular reflectance at normal incidence (F0); 0.04 for a dielectric.
float3 skylumeF0(float3 albedo, float metallic) {
    return lerp(float3(0.04, 0.04, 0.04), albedo, metallic);
}

// The light-independent terms: alpha^2, N.V and sqrt((N.V)^2 (1 - alpha^2) + alpha^2).
float3 skylumeGgxTerms(float3 normal, float3 toEye, float roughness) {
    float alpha = skylumeUsableRoughness(roughness) * skylumeUsableRoughness(roughness);
    float alpha2 = alpha * alpha;
    float nDotV = skylumeViewCosine(normal, toEye);
    return float3(alpha2, nDotV, sqrt(nDotV * nDotV * (1.0 - alpha2) + alpha2));
}

// pi times the specular BRDF, to be added to a diffuse color that omits 1/pi. Vectors have unit length, and
// `terms` is the result of skylumeGgxTerms.
float3 skylumeGgx(float3 normal, float3 toEye, float3 toLight, float3 f0, float3 terms) {
    float alpha2 = terms.x;
    float nDotL = max(dot(normal, toLight), 0.0);
    float3 halfVector = toEye + toLight;
    float lengthSquared = max(dot(halfVector, halfVector), 1e-12);

    // D = alpha^2 / (pi * dDenominator^2), where dDenominator = alpha^2 + (1 - (N.H)^2) (1 - alpha^2). 1 -
    // (N.H)^2 is computed as |N x H|^2, which avoids cancellation near the highlight's peak. V = 0.5 /
    // vDenominator.
    float3 nCrossH = cross(normal, halfVector);
    float dDenominator = alpha2 + dot(nCrossH, nCrossH) / lengthSquared * (1.0 - alpha2);
    float vDenominator = nDotL * terms.z + terms.y * sqrt(nDotL * nDotL * (1.0 - alpha2) + alpha2);

    // V.H = |V + L| / 2.
    float grazing = 1.0 - 0.5 * sqrt(lengthSquared);
    float grazing2 = grazing * grazing;
    float3 fresnel = f0 + (1.0 - f0) * (grazing2 * grazing2 * grazing);
    return fresnel * (0.5 * alpha2 / (dDenominator * dDenominator * vDenominator));
}

#endif
