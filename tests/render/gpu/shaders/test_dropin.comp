#version 450
layout(local_size_x = 1) in;
layout(binding = 0) uniform Inputs { mat4 viewProjection; vec4 numbers; };
layout(binding = 1, rgba32f) writeonly uniform image2D results;
#define REPORT(row, value) imageStore(results, ivec2(0, row), value)

#include "skylume/skylume.hlsli"
#include "../dropin_calls.hlsli"

void main() {
    callAllFunctions();
}
