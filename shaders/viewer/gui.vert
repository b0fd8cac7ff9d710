#version 450

// Two vec4 per vertex: (clip-space xy, uv), then the colour.
layout(binding = 0) uniform samplerBuffer vertices;

layout(location = 0) out vec2 uv;
layout(location = 1) out vec4 tint;

void main() {
    vec4 positionAndUv = texelFetch(vertices, 2 * gl_VertexIndex);
    uv = positionAndUv.zw;
    tint = texelFetch(vertices, 2 * gl_VertexIndex + 1);
    gl_Position = vec4(positionAndUv.xy, 0.0, 1.0);
}
