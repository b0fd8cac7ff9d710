// Noise functions. They use integer hashes, so a seed gives the same pattern on every device.
#ifndef SKYLUME_SKY_NOISE
#define SKYLUME_SKY_NOISE
#include "sky_portable.hlsli"

// Wellons's lowbias32 hash.
uint skylumeHashUint(uint x) {
    x = (x ^ (x >> 16)) * 0x7feb352du;
    x = (x ^ (x >> 15)) * 0x846ca68bu;
    return x ^ (x >> 16);
}

uint skylumeHashCell(int3 cell, uint seed) {
    uint3 bits = uint3(cell) * uint3(0x8da6b343u, 0xd8163841u, 0xcb1ab31fu);
    return skylumeHashUint(bits.x + bits.y + bits.z + seed * 0x9e3779b9u);
}

// Three independent values, uniform in [0, 1].
float3 skylumeUnpackHash(uint hash) {
    return float3(int3(uint3(hash, hash >> 10, hash >> 20) & 1023u)) / 1023.0;
}

// 2D Perlin gradient noise with the quintic interpolant of Perlin, "Improving Noise" (2002). Returns the
// value, in about [-0.7, 0.7], and its analytic x and y derivatives. Each float4 holds the cell's four
// corners.
float3 skylumeSampleNoise(float2 position, uint seed) {
    float2 cell = floor(position);
    float2 f = position - cell;
    uint2 cellHash = uint2(int2(cell)) * uint2(0x8da6b343u, 0xd8163841u);
    uint4 hash =
        cellHash.x + cellHash.y + seed * 0x9e3779b9u + uint4(0u, 0x8da6b343u, 0xd8163841u, 0x65bceb84u);
    hash = (hash ^ (hash >> 15)) * 0x7feb352du;
    hash = (hash ^ (hash >> 13)) * 0x846ca68bu;
    float4 gx = float4(int4(hash)) / 2147483648.0;
    float4 gy = float4(int4(hash << 12)) / 2147483648.0;
    float4 cornerValues = gx * (f.x - float4(0, 1, 0, 1)) + gy * (f.y - float4(0, 0, 1, 1));

    float2 blend = f * f * f * (f * (f * 6.0 - 15.0) + 10.0);
    float2 blendDerivative = 30.0 * f * f * (f * (f - 2.0) + 1.0);
    float4 weight = float2(1.0 - blend.x, blend.x).xyxy * float2(1.0 - blend.y, blend.y).xxyy;
    float2 cornerDelta = lerp(cornerValues.yz - cornerValues.xx, cornerValues.ww - cornerValues.zy, blend.yx);
    return float3(dot(weight, cornerValues),
                  float2(dot(weight, gx), dot(weight, gy)) + blendDerivative * cornerDelta);
}

// Rotates by 36.87 degrees, so that the lattices of successive octaves do not align.
float2 skylumeRotateOctave(float2 v) {
    return float2(0.8 * v.x - 0.6 * v.y, 0.6 * v.x + 0.8 * v.y);
}

#endif
