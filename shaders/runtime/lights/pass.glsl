#include "constants.h"
#include "../../skylume/light_grid.hlsli"

layout(local_size_x = lightGroupSize) in;

layout(binding = 0, std140) uniform Pass {
    LightPassConstants pass;
};

// Lights of at least this extent, the last octave, share one cell.
const float minUnboundedExtent = exp2(39.0);
