#version 450

layout(binding = 1) uniform sampler2D fontAtlas;

layout(location = 0) in vec2 uv;
layout(location = 1) in vec4 tint;
layout(location = 0) out vec4 color;

void main() {
    color = tint * textureLod(fontAtlas, uv, 0.0);
}
