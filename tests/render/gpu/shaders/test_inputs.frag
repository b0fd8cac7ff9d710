#version 450
layout(constant_id = 0) const uint variant = 0u;
layout(location = 1) flat in uint instance;
layout(location = 0) out vec4 result;

void main() {
    result = vec4(gl_FragCoord.xy, float(instance), float(variant) * (gl_FrontFacing ? 1.0 : -1.0));
}
