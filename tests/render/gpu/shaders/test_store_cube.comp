#version 450
layout(local_size_x = 2, local_size_y = 2) in;
layout(constant_id = 0) const uint variant = 0u;
layout(binding = 0, rgba32f) writeonly uniform image2DArray result;

void main() {
    imageStore(result, ivec3(gl_GlobalInvocationID), vec4(gl_GlobalInvocationID, variant));
}
