#version 450
// One level of the min-max depth pyramid, from the level below it or, for level 0, from the cells.
#include "shadow_pyramid_pass.glsl"

uint loadSourceEntry(ivec2 entry) {
    int sourceLevel = max(pass.level - 1, 0);
    ivec2 source = min(pass.level == 0 ? entry : 2 * entry, (pass.cellCounts >> sourceLevel) - 1);
    int index = pass.level == 0 ? source.y * pass.cellCounts.x + source.x
                                : getPyramidIndex(pass.cellCounts, sourceLevel, source);
    return imageLoad(pyramid, index).x;
}

void main() {
    ivec2 entry = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(entry, pass.cellCounts >> pass.level))) {
        return;
    }
    uint minBits = 0xFFFFu;
    uint maxBits = 0u;
    for (int i = 0; i < 4; ++i) {
        uint bits = loadSourceEntry(entry + ivec2(i & 1, i >> 1));
        minBits = min(minBits, bits & 0xFFFFu);
        maxBits = max(maxBits, bits & 0xFFFF0000u);
    }
    imageStore(pyramid, getPyramidIndex(pass.cellCounts, pass.level, entry), uvec4(minBits | maxBits));
}
