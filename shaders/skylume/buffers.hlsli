// Texel buffers and integer vectors, as HLSL and as GLSL.
#ifndef SKYLUME_BUFFERS
#define SKYLUME_BUFFERS
#include "sky_portable.hlsli"

#ifdef SKYLUME_GLSL
#define SKYLUME_LOAD(name, index) texelFetch(name, int(index))
#define SKYLUME_AS_UINT(x) floatBitsToUint(x)
#else
#define SKYLUME_LOAD(name, index) name.Load(int(index))
#define SKYLUME_AS_UINT(x) asuint(x)
#endif

#endif
