// What the game passes to its shaders. Valid as C, GLSL and HLSL, whose layouts agree for float4 members.
#ifndef SCENE_CONSTANTS_H
#define SCENE_CONSTANTS_H

// The scene is one triangle strip without a vertex buffer: the town's objects, then the landscape.
#define OBJECT_VERTEX_COUNT 36
// Each mesh of the landscape is a grid whose rows are closed rings.
#define GRID_VERTEX_COUNT(columnCount, rowCount) (2 * ((columnCount) + 1) * (rowCount) + 2)
#define TREE_COUNT 6000
#define TREE_COLUMNS 3
#define TREE_ROWS 1
#define TERRAIN_COLUMNS 256
#define TERRAIN_ROWS 80
#define BACKGROUND_COLUMNS 16
#define BACKGROUND_ROWS 8

#define TREE_VERTEX_COUNT GRID_VERTEX_COUNT(TREE_COLUMNS, TREE_ROWS)
#define BACKGROUND_VERTEX_COUNT GRID_VERTEX_COUNT(BACKGROUND_COLUMNS, BACKGROUND_ROWS)
#define FIRST_WATER_VERTEX (TREE_COUNT * TREE_VERTEX_COUNT)
#define FIRST_TERRAIN_VERTEX (FIRST_WATER_VERTEX + BACKGROUND_VERTEX_COUNT)
#define FIRST_SKY_VERTEX (FIRST_TERRAIN_VERTEX + GRID_VERTEX_COUNT(TERRAIN_COLUMNS, TERRAIN_ROWS))
#define LANDSCAPE_VERTEX_COUNT (FIRST_SKY_VERTEX + BACKGROUND_VERTEX_COUNT)

// The houses stand on concentric terraces, counted from the shore, in lots of equal angle. The objects of
// these lots come first in the object buffer.
#define TERRACE_COUNT 4
#define TERRACE_WIDTH 12.0
#define FACADE_RADIUS(terrace) (56.0 - TERRACE_WIDTH * (terrace))
#define LOT_COUNT(terrace) (54 - 12 * (terrace))
#define FIRST_LOT(terrace) ((60 - 6 * (terrace)) * (terrace))
#define OBJECTS_PER_LOT 9

#define MATERIAL_PAINT 0
#define MATERIAL_FACADE 1
#define MATERIAL_ROOF 2
#define MATERIAL_STONE 3
#define MATERIAL_EMISSIVE 4

struct SceneConstants {
    float4 cameraPosition;  // w: seconds of animation.
    float4 cameraRight;     // w: tan(fovX / 2).
    float4 cameraUp;        // w: tan(fovY / 2).
    float4 cameraForward;   // w: distance of the near plane.
    float4 town;            // x: the number of objects. y: the fraction of the lights that are on.
};

// An element of the object buffer: a unit cube whose top may taper to a ridge or an apex.
#define TEXELS_PER_OBJECT 5
struct SceneObject {
    // The rows of its transform, as in SkylumeOccluderInstance.
    float4 rowX;
    float4 rowY;
    float4 rowZ;
    float4 color;  // w: the material.
    float4 taper;  // xy: the size of the top face. z of element i: the index of the i-th nearest object.
};

#endif
