#version 450
layout(local_size_x = 1) in;
// The block has the maximum size, so that a full frame fills its part of the constant ring.
layout(binding = 0) uniform Constants {
    vec4 padding[127];
    vec4 addend;
};
layout(binding = 1) uniform samplerCube source;
layout(binding = 2, rgba32f) writeonly uniform image2DArray target;

// If addend.a is 0, the source is uninitialized.
void main() {
    vec4 previous = textureLod(source, vec3(1.0, 0.0, 0.0), 0.0);
    imageStore(target, ivec3(gl_GlobalInvocationID), addend + (addend.a == 0.0 ? vec4(0.0) : round(previous)));
}
