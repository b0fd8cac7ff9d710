// The library is written in HLSL. These macros make the same source valid GLSL.
#ifndef SKYLUME_PORTABLE
#define SKYLUME_PORTABLE

#if defined(GL_core_profile) || defined(GL_compatibility_profile) || defined(GL_ES)
// glslang also defines those macros for HLSL, but then __VERSION__ is 500.
#if __VERSION__ != 500
#define SKYLUME_GLSL
#define float2 vec2
#define float3 vec3
#define float4 vec4
#define float4x4 mat4
#define lerp mix
#define rsqrt inversesqrt
#define saturate(x) clamp(x, 0.0, 1.0)
#define mul(a, b) ((a) * (b))
#endif
#endif

#endif
