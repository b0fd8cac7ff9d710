// A skybox is a cube around the camera whose local vertex positions are also the cubemap lookup directions.
// The camera is inside, so cull front faces or none. Draw it first with no depth test or write, or last with
// a less-or-equal test (greater-or-equal with reversed Z).
#ifndef SKYLUME_SKYBOX
#define SKYLUME_SKYBOX
#include "portable.hlsli"

// The position in [-1, 1]^3 of vertex 0 to 35, for a draw without a vertex buffer. Triangles are clockwise as
// seen from outside.
float3 skylumeSkyboxCorner(int vertex) {
    int face = vertex / 6;
    int bit = 1 << (vertex - face * 6);
    float side = (face & 1) == 0 ? 1.0 : -1.0;
    float u = ((0x16 & bit) != 0 ? 1.0 : -1.0) * side;
    float v = (0x34 & bit) != 0 ? 1.0 : -1.0;
    if (face < 2) return float3(side, u, v);
    if (face < 4) return float3(v, side, u);
    return float3(u, v, side);
}

// The clip-space position, for a matrix that multiplies column vectors. w = 0 removes the view translation,
// and z = depth * w puts the cube on the far plane at any size. `depth` is 1, or 0.999999 where 1 may be
// clipped.
float4 skylumeSkyboxPosition(float4x4 viewProjection, float3 corner, float depth) {
    float4 position = mul(viewProjection, float4(corner, 0.0));
    position.z = depth * position.w;
    return position;
}

// The same for reversed Z, where the far plane is at depth 0.
float4 skylumeSkyboxPositionReversedZ(float4x4 viewProjection, float3 corner, float depth) {
    return skylumeSkyboxPosition(viewProjection, corner, 1.0 - depth);
}

#endif
