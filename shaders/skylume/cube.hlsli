// The cubemap face convention of Direct3D, Vulkan, DDS and KTX.
#ifndef SKYLUME_CUBE
#define SKYLUME_CUBE
#include "portable.hlsli"

// Faces 0 to 5 are +X, -X, +Y, -Y, +Z, -Z. st runs right and down, from -1 to 1. The result has unit length.
float3 skylumeFaceDirection(int face, float2 st) {
    float3 direction = float3(-st.x, -st.y, -1.0);
    if (face == 0) direction = float3(1.0, -st.y, -st.x);
    if (face == 1) direction = float3(-1.0, -st.y, st.x);
    if (face == 2) direction = float3(st.x, 1.0, st.y);
    if (face == 3) direction = float3(st.x, -1.0, -st.y);
    if (face == 4) direction = float3(st.x, -st.y, 1.0);
    return normalize(direction);
}

#endif
