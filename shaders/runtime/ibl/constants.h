// The uniform blocks and group sizes of the IBL passes. Valid as GLSL and C++.
#ifndef SKYLUME_IBL_CONSTANTS
#define SKYLUME_IBL_CONSTANTS
#include "skylume/portable.hlsli"

// The face sizes of the cluster pyramid's coarsest level, and of the level that resolves the cosine lobe.
const uint iblRootSize = 4u;
const uint iblDiffuseClusterSize = 8u;
// A group of ibl_clusters.comp has this many threads along each side, and computes one root cluster.
const uint iblClusterGroupSize = 16u;
// A group of ibl_ggx.comp computes a square tile of at most this many texels along each side.
const uint iblMaxTileSize = 8u;
// The face size of the exact irradiance from which the SH window is chosen.
const uint iblIrradianceSize = 16u;

struct IblClusterConstants {
    uint sourceSize;
    uint baseLevelSize;   // The face size of radiance level 0, or 0 to leave it unchanged.
    uint leafSize;        // The face size of the pyramid's finest level, or 0 to leave the pyramid unchanged.
    uint isInterpolated;  // 1 samples the source bilinearly, 0 integrates its texels.
};

struct IblGgxConstants {
    uint faceSize;
    uint tileSize;  // A power of two from 2 to iblMaxTileSize.
    // The cut contains clusters of the pyramid levels from one of these face sizes to the other.
    uint coarsestSize;
    uint finestSize;
    float lobeOffset;
    float lobeNormalization;
    float maxClusterAngle;  // Relative to hypot(distance to the tile, lobe width).
    float padding;
};

struct IblAmbientConstants {
    float3 up;
    float padding;
};

#endif
