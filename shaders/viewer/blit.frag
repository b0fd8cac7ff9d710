#version 450

layout(binding = 1) uniform sampler2D sourceTexture;

layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;

void main() {
    color = textureLod(sourceTexture, uv, 0.0);
}
