#version 450
// The depth bounds of each cell of the shadow atlas.
#include "shadow_pyramid_pass.glsl"

layout(binding = shadowMapSlot) uniform sampler2D shadowMap;

void main() {
    ivec2 cell = ivec2(gl_GlobalInvocationID.xy);
    vec2 bounds = vec2(1.0, 0.0);
    for (int y = 0; y < int(shadowCellSize); ++y) {
        for (int x = 0; x < int(shadowCellSize); ++x) {
            float depth = texelFetch(shadowMap, cell * int(shadowCellSize) + ivec2(x, y), 0).x;
            bounds = vec2(min(bounds.x, depth), max(bounds.y, depth));
        }
    }
    imageStore(pyramid, cell.y * pass.cellCounts.x + cell.x, uvec4(packDepthBounds(bounds)));
}
