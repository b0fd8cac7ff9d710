#version 450
// Word 0 counts the threads, word 1 holds the last ID exchanged into it, and word 2 sums the IDs it replaced.
layout(local_size_x = 64) in;
layout(binding = 0, r32ui) uniform uimageBuffer words;
shared uint threads;

void main() {
    if (gl_LocalInvocationIndex == 0u) {
        threads = 0u;
    }
    barrier();
    atomicAdd(threads, 1u);
    barrier();
    if (gl_LocalInvocationIndex == 0u) {
        imageAtomicAdd(words, 0, threads);
    }
    imageAtomicAdd(words, 2, imageAtomicExchange(words, 1, gl_GlobalInvocationID.x + 1u));
}
