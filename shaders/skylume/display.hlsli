// Tone mapping, sRGB encoding and dithering. This file is also compiled as C++, hence the f suffixes. Each
// tone map takes non-negative linear Rec. 709 color and returns linear color in [0, 1].
#ifndef SKYLUME_DISPLAY
#define SKYLUME_DISPLAY
#include "portable.hlsli"

// The fit of Narkowicz 2016, "ACES Filmic Tone Mapping Curve". Unlike the original, the input is scaled by
// 0.7 to preserve middle gray and desaturated by 10% (channel crosstalk), so that very bright colors converge
// to white.
float3 skylumeFilmic(float3 color) {
    float gray = (color.r + color.g + color.b) / 3.0f;
    float3 x = min(0.7f * lerp(color, float3(gray, gray, gray), 0.1f), 100.0f);
    return saturate(x * (2.51f * x + 0.03f) / (x * (2.43f * x + 0.59f) + 0.14f));
}

// Khronos PBR Neutral. It subtracts a dielectric's F0 of 0.04 and compresses only peaks above 0.76, so base
// colors are preserved. Clamping `toe` and `peak` replaces the specification's two case distinctions.
float3 skylumeNeutral(float3 color) {
    float toe = min(min(color.r, color.g), min(color.b, 0.08f));
    float3 x = min(color, 1e8f) - toe * (1.0f - toe / 0.16f);
    float peak = max(max(x.r, x.g), max(x.b, 0.76f));
    float compressedPeak = 1.0f - 0.24f * 0.24f / (peak - 0.52f);
    float saturation = 1.0f / (0.15f * (peak - compressedPeak) + 1.0f);
    return saturate(compressedPeak * (x * (saturation / peak) + (1.0f - saturation)));
}

// Sobotka's AgX, with the Rec. 2020 primaries and the polynomial sigmoid (Wrensch 2023) that three.js uses.
float3 skylumeAgx(float3 color) {
    // Rec. 709 to Rec. 2020, followed by the inset.
    float3 x = color.r * float3(0.544812f, 0.140419f, 0.088817f) +
               color.g * float3(0.373797f, 0.754108f, 0.178860f) +
               color.b * float3(0.081390f, 0.105473f, 0.732323f);
    // From 10 stops below middle gray to 6.5 above it.
    x = saturate((log2(max(x, 1e-10f)) + 12.47393f) / 16.5f);
    x = (((((15.5f * x - 40.14f) * x + 31.96f) * x - 6.868f) * x + 0.4298f) * x + 0.1191f) * x - 0.00232f;
    // The outset, the display's gamma, and Rec. 2020 to Rec. 709.
    x = x.r * float3(1.127101f, -0.141330f, -0.141330f) + x.g * float3(-0.110607f, 1.157824f, -0.110607f) +
        x.b * float3(-0.016494f, -0.016494f, 1.251936f);
    x = exp2(2.2f * log2(max(x, 1e-10f)));
    return saturate(x.r * float3(1.660511f, -0.124561f, -0.018168f) +
                    x.g * float3(-0.587711f, 1.132961f, -0.100561f) +
                    x.b * float3(-0.072801f, -0.008399f, 1.118728f));
}

// The sRGB transfer function (IEC 61966-2-1), for a render target without an sRGB format.
float skylumeSrgb(float value) {
    float curve = 1.055f * pow(abs(value), 1.0f / 2.4f) - 0.055f;
    return value <= 0.0031308f ? 12.92f * value : curve;
}

// Dither noise for pixel (x, y) in code values: add it to 255 * the encoded color, and round. It is the R2
// low-discrepancy sequence in 0.32 fixed point, so every device computes the same. It stays within 7/16 of
// zero, so a color that 8 bits represent exactly is unchanged, even after storage as FP16.
float skylumeDither(int x, int y) {
    uint phase = uint(x) * 0xC13FA9A9u + uint(y) * 0x91E10DA6u + 0x80000000u;
    return 0.875f * (float(int(phase >> 8u)) / 16777216.0f - 0.5f);
}

#endif
