#version 450
// Empties the histogram of extents before its first use. Afterwards light_levels.comp does.
#include "pass.glsl"

layout(binding = 2, r32ui) uniform writeonly uimageBuffer bounds;

void main() {
    imageStore(bounds, int(gl_LocalInvocationIndex), uvec4(pass.zero));
}
