#version 450
layout(local_size_x = 1) in;
layout(binding = 1) uniform ConstantBuffer {
    vec4 rows[2];
};
layout(binding = 2, rgba32f) writeonly uniform image2D result;
layout(binding = 15) uniform sampler2DArray layers;

void main() {
    imageStore(result, ivec2(0), rows[1] + texelFetch(layers, ivec3(0, 0, 2), 1));
}
