#version 450
layout(local_size_x = 1) in;
layout(binding = 0) uniform Probe { vec4 coordinates; } probe;
layout(binding = 1) uniform sampler3D source;
layout(binding = 2, rgba32f) writeonly uniform image2D result;

void main() {
    imageStore(result, ivec2(0), textureLod(source, probe.coordinates.xyz, probe.coordinates.w));
}
