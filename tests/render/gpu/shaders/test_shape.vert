#version 450
// Instance i draws the same vertices, translated by i * step.
layout(binding = 0) uniform Shape { vec4 step; vec4 color; } shape;
layout(binding = 1) uniform samplerBuffer positions;

// Varyings narrower than a register, of which each fragment shader reads a subset.
layout(location = 0) out vec2 clipPosition;
layout(location = 1) flat out uint instance;
layout(location = 2) out vec3 color;
layout(location = 3) out float alpha;

void main() {
    gl_Position = texelFetch(positions, gl_VertexIndex) + float(gl_InstanceIndex) * shape.step;
    clipPosition = gl_Position.xy;
    instance = uint(gl_InstanceIndex);
    color = shape.color.rgb;
    alpha = shape.color.a;
}
