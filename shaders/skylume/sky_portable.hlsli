// What the sky's shaders need beyond portable.hlsli to be valid as HLSL and as GLSL.
#ifndef SKYLUME_SKY_PORTABLE
#define SKYLUME_SKY_PORTABLE
#include "portable.hlsli"

#define SKYLUME_PI 3.14159265

#ifdef SKYLUME_GLSL
#define int2 ivec2
#define int3 ivec3
#define int4 ivec4
#define uint2 uvec2
#define uint3 uvec3
#define uint4 uvec4
#define atan2 atan
#define SKYLUME_SAMPLE(name, coordinates, level) textureLod(name, coordinates, level)
#define SKYLUME_LOOP
#define SKYLUME_LOAD_TEXEL(name, texel) texelFetch(name, texel, 0)
#else
#define SKYLUME_LOOP [loop]
#define SKYLUME_LOAD_TEXEL(name, texel) name.Load(int4(texel, 0))
#define SKYLUME_SAMPLE(name, coordinates, level) name.SampleLevel(skylumeSampler, coordinates, level)
#endif

// smoothstep that is also defined for edge0 > edge1.
float skylumeSmoothRamp(float edge0, float edge1, float x) {
    float t = saturate((x - edge0) / (edge1 - edge0));
    return t * t * (3.0 - 2.0 * t);
}

#endif
