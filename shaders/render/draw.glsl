#include "frame.glsl"

layout(binding = drawSlot, std140) uniform Draw {
    DrawConstants draw;
};

// `qualifier` is `in` or `out`. instancePosition.xyz is the camera-relative center and instanceScale.xyz the
// size; their w components are cos(yaw) and sin(yaw). vertexNormal.w is dot(position, normal).
#define SURFACE_VARYINGS(qualifier)                            \
    layout(location = 0) qualifier vec3 vertexPosition;        \
    layout(location = 1) qualifier vec4 vertexNormal;          \
    layout(location = 2) qualifier vec4 vertexTangent;         \
    layout(location = 3) qualifier vec2 vertexUv;              \
    layout(location = 4) flat qualifier vec4 instancePosition; \
    layout(location = 5) flat qualifier vec4 instanceScale;    \
    layout(location = 6) flat qualifier vec4 albedoRoughness;  \
    layout(location = 7) flat qualifier float instanceMetallic;
