#version 450
layout(local_size_x = 4) in;
layout(binding = 0, r32ui) uniform writeonly uimageBuffer words;

void main() {
    // 0, but Wine 8 skips a dispatch that stores a constant.
    imageStore(words, int(gl_LocalInvocationID.x), uvec4(gl_WorkGroupID.x));
}
