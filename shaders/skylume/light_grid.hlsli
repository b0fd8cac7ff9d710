// The layout of the light grid: a hierarchical spatial hash of cubic cells. Lights of similar size share a
// level whose cells match that size. Unlike tiled or clustered culling the cells are not tied to the screen, so
// a point visits few lights that do not affect it, however small or distant they are, and no depth prepass is
// needed.
//
// Each bucket is the head of a linked list, which 0 ends. Light i owns the links from (i + 1) << linkShift, one
// for each cell of its bounding cube, so there is no counting pass and no overflow.
#ifndef SKYLUME_LIGHT_GRID
#define SKYLUME_LIGHT_GRID
#include "buffers.hlsli"

#define SKYLUME_MAX_LIGHT_LEVELS 8

// Passes write it as floats, so the integers are floats too.
struct SkylumeLightConstants {
    // Largest first: cells per unit, first bucket, log2 of the bucket count, and the largest light's extent.
    // With 0 cells per unit all of space is one cell.
    float4 levels[SKYLUME_MAX_LIGHT_LEVELS];
    float3 cameraPosition;
    float levelCount;
    float linkShift;
    float texelsPerLight;
    float hasOccluders;
    float padding;
};

// (y, z) selects a row offset by multiplicative hashing with the constants of the R2 low-discrepancy sequence,
// 2^32 / p and 2^32 / p^2 for the plastic number p; cells along x stay contiguous. With at least 2^13 buckets,
// cells less than 8 apart on every axis never share one, so no list contains a light twice.
uint skylumeComputeBucket(float4 level, int3 cell) {
    uint bucketBits = uint(level.z);
    uint3 bits = uint3(cell);
    uint row = (bits.y * 0xC13FA9A9u + bits.z * 0x91E10DA5u) >> (32u - bucketBits);
    return uint(level.y) + ((row + bits.x) & ((1u << bucketBits) - 1u));
}

#endif
