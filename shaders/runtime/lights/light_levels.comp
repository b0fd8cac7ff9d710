#version 450
// Merges the octaves of extents into the grid's levels, each of which costs every shaded point a lookup, and
// writes the SkylumeLightConstants.
#include "pass.glsl"

layout(binding = 2, r32ui) uniform uimageBuffer bounds;
layout(binding = 3, rgba32f) uniform writeonly imageBuffer constants;

shared float maxExtents[extentOctaveCount];

// Returns the number of levels if each spans extents within `ratio`, and the largest extent of `levelIndex`.
uint countLevels(float ratio, uint levelIndex, out float levelExtent) {
    uint levelCount = 0u;
    float previous = 0.0;
    levelExtent = 0.0;
    for (int octave = int(extentOctaveCount) - 1; octave >= 0; --octave) {
        float extent = maxExtents[octave];
        if (extent > 0.0 && (levelCount == 0u || previous >= minUnboundedExtent || extent * ratio < previous)) {
            levelExtent = levelCount == levelIndex ? extent : levelExtent;
            previous = extent;
            ++levelCount;
        }
    }
    return levelCount;
}

void main() {
    uint index = gl_LocalInvocationIndex;
    maxExtents[index] = uintBitsToFloat(imageAtomicExchange(bounds, int(index), pass.zero));
    barrier();
    if (index >= uint(SKYLUME_MAX_LIGHT_LEVELS)) {
        return;
    }
    float ratio = 1.5;
    float extent;
    uint levelCount;
    do {
        ratio *= 2.0;
        levelCount = countLevels(ratio, index, extent);
    } while (levelCount > uint(SKYLUME_MAX_LIGHT_LEVELS));

    // A box overlaps at most cellsPerAxis cells if it is smaller than cellsPerAxis - 1 cells. The insertion pads
    // each side by 0.01 cell against rounding errors.
    bool isBounded = extent > 0.0 && extent < minUnboundedExtent;
    float cellsPerUnit = isBounded ? (float(pass.cellsPerAxis) - 1.03) / extent : 0.0;
    uint bucketBits = pass.bucketBits - (levelCount > 4u ? 3u : (levelCount > 2u ? 2u : levelCount / 2u));
    imageStore(constants, int(index),
               vec4(cellsPerUnit, float(pass.firstBucket + (index << bucketBits)), float(bucketBits), extent));
    if (index == 0u) {
        imageStore(constants, SKYLUME_MAX_LIGHT_LEVELS, vec4(pass.cameraPosition, float(levelCount)));
        imageStore(constants, SKYLUME_MAX_LIGHT_LEVELS + 1,
                   vec4(float(pass.linkShift), float(pass.texelsPerLight), pass.occluderEnd > 0u ? 1.0 : 0.0, 0.0));
    }
}
