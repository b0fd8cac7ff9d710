// The sun, the moon and the stars, filtered for a pixel that spans `pixelAngle` radians. A part of sky.hlsli,
// which declares the resources.
#ifndef SKYLUME_SKY_CELESTIAL
#define SKYLUME_SKY_CELESTIAL
#include "sky_celestial_table.hlsli"
#include "sky_noise.hlsli"

float4 skylumeLoadCelestialTexel(int index) {
    // In floats, because integer division is slow.
    float3 size = skylumeSky.celestialTableLayout;
    float row = floor((float(index) + 0.5) / size.x);
    float layer = floor((row + 0.5) / size.y);
    int3 texel = int3(float3(float(index) - row * size.x, row - layer * size.y, layer + size.z));
    return SKYLUME_LOAD_TEXEL(skylumeSkyViewLut, texel);
}

float3 skylumeRotateToAxes(float4 axes[3], float3 v) {
    return float3(dot(axes[0].xyz, v), dot(axes[1].xyz, v), dot(axes[2].xyz, v));
}

#include "sky_moon.hlsli"
#include "sky_stars.hlsli"

// A disc with a smoothstep edge of half-width `edgeWidth`, normalised to integrate to pi. The unnormalised
// integral is pi (radius^2 + edgeWidth^2 / 5).
float skylumeEvaluateDiscProfile(float chord, float radius, float edgeWidth) {
    return skylumeSmoothRamp(radius + edgeWidth, radius - edgeWidth, chord) /
           (radius * radius + 0.2 * edgeWidth * edgeWidth);
}

// 0 for a disc that is resolved, and 1 for one that is drawn as a blurred point.
float skylumeComputeDiscBlur(SkylumeDisc disc, float pixelAngle) {
    return skylumeSmoothRamp(0.5 * disc.radius, disc.radius, pixelAngle);
}

// A uniform disc. Conserves its energy at any resolution, widening it to a radius of 1.5 pixels if needed.
// Energy above `maxRadiance` moves to a wider glare disc. `visibility` is the transmittance of the pixel's
// clouds and terrain.
float3 skylumeShadeDisc(SkylumeDisc disc, float3 ray, float pixelAngle, float visibility, float maxRadiance) {
    float chord = length(ray - disc.direction);
    float radius = max(disc.radius, 1.5 * pixelAngle);
    float blurWeight = skylumeComputeDiscBlur(disc, pixelAngle);
    float edgeWidth = lerp(pixelAngle, radius, blurWeight);
    float maxIntensity = max(disc.intensity.r, max(disc.intensity.g, disc.intensity.b));
    // A display clips both the core and the glare, so a view divides the range to keep the glare small.
    float2 maxRadiances = maxRadiance * (SKYLUME_SKY_IS_DISPLAYED ? float2(0.68, 0.68) : float2(1.0, 0.24));
    float coreFraction =
        min(maxRadiances.x / max(maxIntensity * skylumeEvaluateDiscProfile(0.0, radius, edgeWidth), 1.0), 1.0);
    float glareRadius = max(2.0 * radius, sqrt(maxIntensity * (1.0 - coreFraction) / maxRadiances.y));

    // A halo with about 0.1% of the energy keeps the outline of the clipped disc round.
    float inverseDistance = skylumeSky.discRadius / max(chord, skylumeSky.discRadius);
    float halo =
        30.0 * inverseDistance * inverseDistance * inverseDistance * inverseDistance * (1.0 - blurWeight);
    float core = skylumeEvaluateDiscProfile(chord, radius, edgeWidth);
    float glare = skylumeEvaluateDiscProfile(chord, glareRadius, glareRadius);
    return disc.intensity * lerp(visibility, disc.visibility, blurWeight) *
           (lerp(glare, core, coreFraction) + halo);
}

SkylumeDisc skylumeGetMoonDisc() {
    float keyWeight = skylumeSky.moon.isKeyLight;
    SkylumeDisc disc;
    disc.direction =
        skylumeSky.discs[0].direction * keyWeight + skylumeSky.discs[1].direction * (1.0 - keyWeight);
    disc.visibility = lerp(skylumeSky.discs[1].visibility, skylumeSky.discs[0].visibility, keyWeight);
    disc.intensity =
        skylumeSky.discs[0].intensity * keyWeight + skylumeSky.discs[1].intensity * (1.0 - keyWeight);
    disc.radius = skylumeSky.discs[0].radius * keyWeight + skylumeSky.discs[1].radius * (1.0 - keyWeight);
    return disc;
}

// The fraction of the pixel in which the moon hides the stars.
float skylumeComputeMoonCoverage(float3 ray, float pixelAngle, float2 discWeights) {
    SkylumeDisc disc = skylumeGetMoonDisc();
    return lerp(discWeights.y, discWeights.x, skylumeSky.moon.isKeyLight) *
           saturate(disc.radius / pixelAngle) *
           saturate(0.5 + (disc.radius - length(ray - disc.direction)) / pixelAngle);
}

// Adds the sun and the moon to the sky's `color`. `visibility` is the transmittance of clouds and terrain.
// `discWeights` scales the disc of the key light and the other disc.
float3 skylumeAddDiscs(float3 color, float3 ray, float pixelAngle, float2 discWeights, float visibility) {
    SkylumeMoon moon = skylumeSky.moon;
    SkylumeDisc disc = skylumeGetMoonDisc();
    float2 isMoon = float2(moon.isKeyLight, 1.0 - moon.isKeyLight);
    float moonWeight = dot(discWeights, isMoon);
    float3 displayScale = SKYLUME_SKY_IS_DISPLAYED ? moon.displayScale : float3(1.0, 1.0, 1.0);
    float maxRadiance = SKYLUME_SKY_MAX_RADIANCE;
    float3 moonRadiance = disc.intensity * displayScale * moon.surfaceScale;
    // What is too small or too bright for the surface is drawn as a uniform disc.
    float surfaceWeight =
        (1.0 - skylumeComputeDiscBlur(disc, pixelAngle)) *
        min(0.5 * maxRadiance / max(max(moonRadiance.r, moonRadiance.g), max(moonRadiance.b, 1.0)), 1.0);
    float3 offset = (ray - disc.direction) / disc.radius;
    float pixelSize = pixelAngle / disc.radius;

    if (SKYLUME_SKY_HAS_MOON && SKYLUME_SKY_IS_DISPLAYED) {
        float3 glowOffset = offset - moon.glowCenter;
        float falloff = rsqrt(max(dot(glowOffset, glowOffset), 0.8) + 0.6);
        color += moonWeight * disc.visibility * moon.dimming * disc.intensity * displayScale *
                 (0.3 * falloff * falloff * falloff / (disc.radius * disc.radius)) *
                 min(4.0 * visibility, 1.0);
    }
    if (SKYLUME_SKY_HAS_MOON && moonWeight * surfaceWeight * visibility > 0.0 &&
        length(offset) < 1.0 + pixelSize) {
        float4 surface = skylumeShadeMoonSurface(
            moon, disc.direction, offset, pixelSize, SKYLUME_SKY_IS_DISPLAYED ? moon.displayContrast : 1.0,
            SKYLUME_SKY_IS_DISPLAYED ? moon.displayEarthshine : moon.earthshine);
        float weight = moonWeight * surfaceWeight * visibility;
        // The aureole and the glow are as bright as the dimmed disc, and would wash it out.
        color *= 1.0 - (SKYLUME_SKY_IS_DISPLAYED ? 0.92 * moon.dimming * weight * surface.a : 0.0);
        color += weight * moonRadiance * surface.rgb;
    }
    for (int i = 0; i < 2; ++i) {
        SkylumeDisc uniformDisc = skylumeSky.discs[i];
        uniformDisc.intensity *=
            discWeights[i] * (1.0 - isMoon[i] + isMoon[i] * displayScale * (1.0 - surfaceWeight));
        color += skylumeShadeDisc(uniformDisc, ray, pixelAngle, visibility, maxRadiance);
    }
    // The core and the glare together stay below this.
    return clamp(color, 0.0, 1.3 * maxRadiance);
}

#endif
