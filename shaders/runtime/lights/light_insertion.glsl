// Inserts each light into the list of every cell that it overlaps. An invocation handles one z slice of a light.
#include "light_volume.glsl"

layout(binding = 2) uniform usamplerBuffer bounds;
layout(binding = 3, r32ui) uniform uimageBuffer grid;
layout(binding = 4, std140) uniform Constants {
    SkylumeLightConstants constants;
};

// The factor allows for this shader rounding `extent` differently than the one that made the histogram.
vec4 findLevel(float extent) {
    uint index = 0u;
    while (index < 7u && 0.9999 * extent <= constants.levels[min(index + 1u, 7u)].w) {
        ++index;
    }
    return constants.levels[index];
}

// Squared distance along one axis from `center` to the interval [cell, cell + 1].
float computeCellDistanceSquared(float center, uint cell) {
    float cellDistance = max(abs(center - (float(cell) + 0.5)) - 0.5, 0.0);
    return cellDistance * cellDistance;
}

// The half-open range of cells along one axis within sqrt(radiusSquared) of `center`, up to `upper`.
uvec2 computeCellRange(float center, float radiusSquared, float upper) {
    float radius = sqrt(max(radiusSquared, 0.0));
    return uvec2(max(center - radius, 0.0), min(uint(min(center + radius, upper)) + 1u, pass.cellsPerAxis));
}

// Tests the cell's bounding sphere. `offset` is from the apex to the cell's center, in cells.
bool isCellInCone(LightVolume volume, vec3 offset) {
    float axial = dot(offset, volume.axis);
    float radial = length(offset - axial * volume.axis);
    return radial * volume.halfAngle.x - axial * volume.halfAngle.y < 0.88;
}

void main() {
    uint light = min(gl_GlobalInvocationID.x, pass.lightCount - 1u);
    uint z = gl_GlobalInvocationID.y;
    LightVolume volume = loadLightVolume(light);
    volume.radius = uintBitsToFloat(texelFetch(bounds, int(extentOctaveCount + light)).x);
    vec4 level = findLevel(computeExtent(volume));

    // In cell units. In the unbounded level a light becomes a point at the center of cell 0.
    vec3 center = level.x == 0.0 ? vec3(0.5) : volume.apex * level.x;
    vec3 firstCell = floor(center + computeLowerOffset(volume) * level.x - 0.01);
    center -= firstCell;
    vec3 upper = center + computeUpperOffset(volume) * level.x + 0.01;
    float radius = volume.radius * level.x + 0.01;

    float sliceRadiusSquared = radius * radius - computeCellDistanceSquared(center.z, z);
    if (gl_GlobalInvocationID.x != light || volume.radius == 0.0 || sliceRadiusSquared < 0.0 || float(z) > upper.z) {
        return;
    }
    uint cellsPerAxis = pass.cellsPerAxis;
    uint sliceFirstLink = ((light + 1u) << pass.linkShift) + z * cellsPerAxis * cellsPerAxis;
    uvec2 rows = computeCellRange(center.y, sliceRadiusSquared, upper.y);
    for (uint y = rows.x; y < rows.y; ++y) {
        uvec2 columns = computeCellRange(center.x, sliceRadiusSquared - computeCellDistanceSquared(center.y, y), upper.x);
        for (uint x = columns.x; x < columns.y; ++x) {
            if (!hasCones || isCellInCone(volume, vec3(x, y, z) + 0.5 - center)) {
                uint link = sliceFirstLink + y * cellsPerAxis + x;
                uint bucket = skylumeComputeBucket(level, ivec3(firstCell) + ivec3(x, y, z));
                imageStore(grid, int(link), uvec4(imageAtomicExchange(grid, int(bucket), link)));
            }
        }
    }
}
