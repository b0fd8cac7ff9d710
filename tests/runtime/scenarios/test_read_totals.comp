#version 450
layout(local_size_x = 4) in;
layout(binding = 0) uniform Constants {
    vec4 scale;
};
layout(binding = 1) uniform usamplerBuffer totals;
layout(binding = 2, rgba32f) writeonly uniform imageBuffer results;

void main() {
    int index = int(gl_GlobalInvocationID.x);
    imageStore(results, index, scale * float(texelFetch(totals, index).x));
}
