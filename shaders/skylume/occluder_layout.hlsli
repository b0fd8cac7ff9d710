// The layout of the occluders' buffers, compiled as HLSL, GLSL and C++.
//
// A BVH is a list of elements in depth-first order, and an address is the index of an element's first texel.
// A ray that hits a node continues with the next element, and one that misses it continues at its skip
// address, after its subtree. So traversal needs no stack, and may start and end at any element.
//
//   node      (lower corner, skip address), (upper corner, 0)
//   triangle  (vertex, -1), (edge, 0), (edge, 0)
//   instance  (row 0, -tag), (row 1, address of its mesh), (row 2, end of its mesh), (origin, tolerance)
//
// The rows rotate and scale from world space to object space. A node always precedes an instance.
#ifndef SKYLUME_OCCLUDER_LAYOUT
#define SKYLUME_OCCLUDER_LAYOUT

#define SKYLUME_NODE_TEXELS 2u
#define SKYLUME_TRIANGLE_TEXELS 3u
#define SKYLUME_INSTANCE_TEXELS 4u

// Set in a stored address, so that its bits are a positive normal float, which every driver preserves.
#define SKYLUME_ADDRESS_BIAS 0x40000000u
#define SKYLUME_DECODE_ADDRESS(stored) (SKYLUME_AS_UINT(stored) & (SKYLUME_ADDRESS_BIAS - 1u))

// An instance's tag is 1 + its SkylumeOccluderShape, and this if it transmits lights.
#define SKYLUME_TAG_MESH 1u
#define SKYLUME_TAG_SPHERE 3u
#define SKYLUME_TAG_QUAD 4u
#define SKYLUME_TAG_TRANSMITS_LIGHTS 8u

#endif
