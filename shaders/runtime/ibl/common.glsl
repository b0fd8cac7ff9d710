// The cluster pyramid, which all IBL passes share. A cluster is one cell of a cube face at a power-of-two face
// size. For each color channel it stores the flux-weighted mean of its unit directions in xyz, and the flux in w.
// The length of the mean also gives the spread of the directions: their total variance is 1 - |mean|^2.
#include "constants.h"
#include "skylume/cube.hlsli"

const float maxHalf = 65504.0;

// The pyramid is a 2D array with one layer per face and channel. The level of face size n starts at x = n, so
// the children of the texel (x, y) are at (2 x, 2 y) to (2 x + 1, 2 y + 1).
ivec3 getClusterTexel(uint face, uvec2 cell, uint size, uint channel) {
    return ivec3(cell.x + size, cell.y, 3u * face + channel);
}

// `position` is in texels of a face of `size` texels.
vec2 getFaceCoordinates(vec2 position, uint size) {
    return position * (2.0 / float(size)) - 1.0;
}

vec3 getTexelDirection(uint face, vec2 texel, uint size) {
    return skylumeFaceDirection(int(face), getFaceCoordinates(texel + 0.5, size));
}

// Returns `value`. Lavapipe recompiles a shader whenever a uniform that alone decides a branch changes, and this
// hides such a uniform from it. The group's z index is a face.
uint hideUniform(uint value) {
    return value + (gl_WorkGroupID.z >> 3u);
}
