#version 450
// Height field ray march with a floating horizon, one thread for each azimuth (column). A dispatch does the
// steps in keyframe.terrain.marchInterval, and keeps its state in the rows after those of the terrain map.
#include "runtime/sky/terrain_distance.glsl"
#include "runtime/sky/terrain_height.glsl"

layout(local_size_x = terrainColumnsPerGroup) in;

int column = int(gl_GlobalInvocationID.x);
int rowCount = hideUniformFromCompiler(keyframe.terrainMapSize.y);

// A point of the terrain as the observer sees it.
struct ProjectedPoint {
    float row;
    float rayLength;
};

struct MarchState {
    float range;  // Of the next sample.
    ProjectedPoint previous;
    float previousHeight;
    ProjectedPoint skyline;
};

float loadStateWord(int index) {
    return uintBitsToFloat(imageLoad(terrainDistanceMap, ivec2(column, rowCount + index)).x);
}

void storeStateWord(int index, float value) {
    imageStore(terrainDistanceMap, ivec2(column, rowCount + index), uvec4(floatBitsToUint(value)));
}

MarchState loadState() {
    return MarchState(loadStateWord(0), ProjectedPoint(loadStateWord(1), loadStateWord(2)), loadStateWord(3),
                      ProjectedPoint(loadStateWord(4), loadStateWord(5)));
}

void storeState(MarchState state) {
    storeStateWord(0, state.range);
    storeStateWord(1, state.previous.row);
    storeStateWord(2, state.previous.rayLength);
    storeStateWord(3, state.previousHeight);
    storeStateWord(4, state.skyline.row);
    storeStateWord(5, state.skyline.rayLength);
}

ProjectedPoint projectPoint(float range, float height) {
    float tanHalfArc = range / (2.0 * planetRadius);
    float horizontal = range * (1.0 + height / planetRadius) / (1.0 + tanHalfArc * tanHalfArc);
    vec3 offset = vec3(horizontal, height - keyframe.terrain.observerHeight - horizontal * tanHalfArc, 0.0);
    float row = skylumeComputeTerrainV(normalize(offset), keyframe.terrain.mapping) * float(rowCount);
    return ProjectedPoint(min(row, float(rowCount - 2)), length(offset));
}

void storeHit(int row, float rayLength, float coverage) {
    imageStore(terrainDistanceMap, ivec2(column, row), uvec4(packTerrainHit(rayLength, coverage)));
}

// Takes the next sample, and writes the rows that it newly covers.
void advanceMarch(inout MarchState state, vec2 direction, float stepGrowth) {
    float height = keyframe.terrain.reliefWeight *
                   max(sampleTerrain(direction * state.range, state.range * stepGrowth).height, 0.0);
    ProjectedPoint point = projectPoint(state.range, height);
    bool isAtSeaLevel = height + state.previousHeight == 0.0;
    for (int row = int(state.skyline.row); float(row + 1) <= point.row; ++row) {
        float fraction = saturate((float(row) + 0.5 - state.previous.row) / (point.row - state.previous.row));
        storeHit(row,
                 isAtSeaLevel ? seaLevelDistance : mix(state.previous.rayLength, point.rayLength, fraction),
                 1.0);
    }
    if (point.row > state.skyline.row) {
        state.skyline = point;
    }
    state.previous = point;
    state.previousHeight = height;
}

void main() {
    vec2 direction =
        convertAnglesToDirection(vec2((float(column) + 0.5) / float(keyframe.terrainMapSize.x), 0.0)).xz;
    // Longer steps would miss the peaks.
    float stepGrowth = min(40.0 / float(keyframe.terrainMapSize.x), 0.015);
    float minStepSize = max(0.02 * keyframe.terrain.observerHeight, 0.0004);
    float stepCount = log(1.0 + keyframe.terrain.maxRange * stepGrowth / minStepSize) / log(1.0 + stepGrowth);
    ivec2 steps = ivec2(stepCount * keyframe.terrain.marchInterval);

    MarchState state = loadState();
    if (hideUniformFromCompiler(uint(steps.x)) == 0) {
        ProjectedPoint nadir = ProjectedPoint(0.0, keyframe.terrain.observerHeight);
        state = MarchState(0.2 * minStepSize, nadir, 0.0, nadir);
    }
    for (int i = hideUniformFromCompiler(uint(steps.x)); i < steps.y; ++i) {
        advanceMarch(state, direction, stepGrowth);
        state.range += state.range * stepGrowth + minStepSize;
    }
    storeState(state);

    // After the last step, sea level extends to the horizon, which is a boundary between rows.
    float horizonRow = keyframe.terrain.mapping.z * float(rowCount);
    int endRow = keyframe.terrain.marchInterval.y == 1.0 ? rowCount : 0;
    for (int row = int(state.skyline.row); row < endRow; ++row) {
        storeHit(row, float(row) < horizonRow ? seaLevelDistance : state.skyline.rayLength,
                 saturate(max(state.skyline.row, horizonRow) - float(row)));
    }
}
