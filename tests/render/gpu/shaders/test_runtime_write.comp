#version 450
layout(local_size_x = 1) in;
layout(binding = 0) uniform Constants {
    vec4 value;
};
layout(binding = 1, rgba32f) writeonly uniform image2DArray level0;
layout(binding = 2, rgba32f) writeonly uniform image2DArray level1;
layout(binding = 3, rgba32f) writeonly uniform imageBuffer constantBuffer;
layout(binding = 4, r32ui) uniform uimage2D counter;

// value.w is 0 in the first dispatch, which initializes the counter.
void main() {
    uint count = (value.w == 0.0 ? 0u : imageLoad(counter, ivec2(0)).r) + 1u;
    imageStore(counter, ivec2(0), uvec4(count));
    imageStore(level0, ivec3(1, 1, 2), value);
    imageStore(level1, ivec3(0, 0, 2), 2.0 * value);
    imageStore(constantBuffer, 0, value);
    imageStore(constantBuffer, 1, vec4(float(count)));
}
