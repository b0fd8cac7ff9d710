// The fixed dimensions of the sky's textures. Also compiled as C++.
#ifndef SKYLUME_SKY_SIZES
#define SKYLUME_SKY_SIZES

// Each slice of an in-scatter LUT holds the radiance scattered in between the camera and one distance.
#define SKYLUME_SLICE_COUNT 24
#define SKYLUME_AERIAL_PERSPECTIVE_LUT_SIZE 32
// The cloud map is a stereographic projection, whose resolution is highest at the horizon (radius 1).
#define SKYLUME_CLOUD_MAP_RADIUS 1.03

// The warp of skylumeComputeTerrainV above the horizon, and below it for a low observer.
#define SKYLUME_TERRAIN_WARP 0.32f

#endif
