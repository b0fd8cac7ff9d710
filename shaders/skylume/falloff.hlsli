// Light attenuation at distance d, in the unit of `range`. Multiply the result by the light's color and
// intensity, max(N.L, 0) and albedo. Only a falloff that reaches 0 at `range` can be culled without a visible
// edge.
#ifndef SKYLUME_FALLOFF
#define SKYLUME_FALLOFF
#include "portable.hlsli"

// 0 at `range`, where its derivative is discontinuous.
float skylumeFalloffLinear(float d, float range) {
    return max(1.0 - d / range, 0.0);
}

// The inverse-square law, with d clamped to at least 0.01. Never 0.
float skylumeFalloffInverseSquare(float d) {
    return 1.0 / max(d * d, 1e-4);
}

// Fixed-function attenuation with constant, linear and quadratic coefficients. Never 0.
float skylumeFalloffQuadratic(float d) {
    return 1.0 / (1.0 + 0.09 * d + 0.032 * d * d);
}

// The windowing function max(1 - (d / range)^4, 0).
float skylumeRangeWindow(float d, float range) {
    float ratio = d / range;
    float squared = ratio * ratio;
    return max(1.0 - squared * squared, 0.0);
}

// Windowed inverse-square falloff (Karis 2013, "Real Shading in Unreal Engine 4"): finite at d = 0, and 0
// with a zero derivative at `range`. The recommended default.
float skylumeFalloffWindowed(float d, float range) {
    float window = skylumeRangeWindow(d, range);
    return window * window / (d * d + 1.0);
}

// The falloff that KHR_lights_punctual recommends. For a light without a range, pass a very large `range`.
float skylumeFalloffGltf(float d, float range) {
    return skylumeRangeWindow(d, range) * skylumeFalloffInverseSquare(d);
}

// Angular attenuation of a spot light, as in KHR_lights_punctual.
// scale = 1 / max(cos(inner) - cos(outer), 0.001) and offset = -cos(outer) * scale.
float skylumeSpotCone(float cosineFromAxis, float scale, float offset) {
    float cone = saturate(cosineFromAxis * scale + offset);
    return cone * cone;
}

#endif
