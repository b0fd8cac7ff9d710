#version 450
layout(location = 2) in vec3 color;
layout(location = 3) in float alpha;
layout(location = 0) out vec4 result;

void main() {
    result = vec4(color, alpha);
}
