// The shadow atlas's min-max depth pyramid, in one buffer with a row pitch of cellCounts.x. Its first
// cellCounts.y rows hold the bounds of each cell of shadowCellSize^2 texels. The levels follow. Level n has a
// stride of 2^n cells and each entry covers 2x2 strides, so one entry bounds any square of up to one stride.
#include "shared.h"

int getPyramidIndex(ivec2 cellCounts, int level, ivec2 entry) {
    return (3 * cellCounts.y - ((2 * cellCounts.y) >> level) + entry.y) * cellCounts.x + entry.x;
}

// `bounds` is (minimum, maximum). Both are rounded outwards to 16 bits.
uint packDepthBounds(vec2 bounds) {
    return uint(floor(bounds.x * 65535.0)) | (uint(ceil(bounds.y * 65535.0)) << 16u);
}

vec2 unpackDepthBounds(uint bits) {
    return vec2(bits & 0xFFFFu, bits >> 16u) * (1.0 / 65535.0);
}
