// Selects the clusters that one tile of output texels integrates: small ones near the tile and larger ones further
// away. The cut depends on geometry alone, and its order on no thread's timing, so the sums are deterministic.
// The including shader defines `threadCount` and `constants`.

// With the angles of ibl_filter.cpp, the largest cut of any face size and level count has 426 clusters, and a
// level has at most 96 parents. The lists drop what exceeds their capacity.
const uint maxCutLength = 512u;

// Each node is a face and a cell, packed by packNode.
shared uint cutNodes[maxCutLength];
shared uint parentNodes[threadCount];
// A byte for each parent: the low four bits mark its children that join the cut, the high four those to refine.
shared uint childMasks[threadCount / 4u];
shared uvec2 sharedCounts;

// `texel` is that of the cluster in the pyramid.
uint packNode(uint face, uvec2 texel) {
    return face << 16u | texel.y << 8u | texel.x;
}

uvec3 unpackNode(uint node) {
    return uvec3(node & 255u, node >> 8u & 255u, node >> 16u);
}

uint getChildNode(uint parent, uint child) {
    uvec3 unpacked = unpackNode(parent);
    return packNode(unpacked.z, 2u * unpacked.xy + uvec2(child & 1u, child >> 1u));
}

// The unit direction of the tile's center, and the largest distance from it to a texel of the tile.
vec4 computeTileBounds() {
    vec2 first = vec2(gl_WorkGroupID.xy * constants.tileSize);
    vec2 last = first + float(min(constants.tileSize, constants.faceSize) - 1u);
    vec3 center = getTexelDirection(gl_WorkGroupID.z, 0.5 * (first + last), constants.faceSize);
    float radius = 0.0;
    for (uint i = 0u; i < 4u; ++i) {
        vec2 corner = mix(first, last, vec2(i & 1u, i >> 1u));
        radius = max(radius, distance(center, getTexelDirection(gl_WorkGroupID.z, corner, constants.faceSize)));
    }
    return vec4(center, radius);
}

// Returns the byte of childMasks for `parent`, whose children have the face size `size`. An idle thread has a
// `childCount` of 0, because lavapipe would execute all four iterations inside a branch that it does not take.
uint classifyChildren(uint parent, uint childCount, uint size, vec4 tileBounds) {
    uint mask = 0u;
    for (uint child = 0u; child < childCount; ++child) {
        uvec3 node = unpackNode(getChildNode(parent, child));
        vec3 direction = getTexelDirection(node.z, vec2(node.x - size, node.y), size);
        float angle = 2.0 / float(size) * max(abs(direction.x), max(abs(direction.y), abs(direction.z)));
        bool isAboveHorizon = dot(direction, tileBounds.xyz) > -tileBounds.w - 0.75 * angle;
        float tileDistance = max(distance(direction, tileBounds.xyz) - tileBounds.w, 0.0);
        float maxAngle = constants.maxClusterAngle * sqrt(tileDistance * tileDistance + constants.lobeOffset);
        maxAngle = size < constants.coarsestSize ? 0.0 : size < constants.finestSize ? maxAngle : 1.0;
        mask |= (isAboveHorizon ? (angle > maxAngle ? 16u : 1u) : 0u) << child;
    }
    return mask;
}

uvec2 countChildren(uint masks) {
    return uvec2(bitCount(masks & 0x0F0F0F0Fu), bitCount(masks & 0xF0F0F0F0u));
}

// Appends the thread's children to cutNodes and parentNodes after those of all lower threads. Returns the lengths
// of the two lists up to and including them.
uvec2 appendChildren(uint parent, uint mask, uint cutLength) {
    uint thread = gl_LocalInvocationIndex;
    uvec2 counts = uvec2(cutLength, 0u) + countChildren(childMasks[thread / 4u] & (1u << thread % 4u * 8u) - 1u);
    for (uint word = 0u; word < thread / 4u; ++word) {
        counts += countChildren(childMasks[word]);
    }
    for (uint bits = mask & 15u; bits != 0u && counts.x < maxCutLength; bits &= bits - 1u) {
        cutNodes[counts.x++] = getChildNode(parent, uint(findLSB(bits)));
    }
    for (uint bits = mask >> 4u; bits != 0u && counts.y < threadCount; bits &= bits - 1u) {
        parentNodes[counts.y++] = getChildNode(parent, uint(findLSB(bits)));
    }
    return min(counts, uvec2(maxCutLength, threadCount));
}

// Fills cutNodes breadth first, with one thread for each parent, and returns its length.
uint findCut() {
    uint thread = gl_LocalInvocationIndex;
    if (thread < threadCount / 4u) {
        childMasks[thread] = 0u;
    }
    barrier();
    vec4 tileBounds = computeTileBounds();
    // The roots are the children of the 2x2 cells of each face.
    uint parent = packNode(thread / 4u, uvec2(2u + (thread & 1u), thread >> 1u & 1u));
    uvec2 counts = uvec2(0u, 24u);
    uint mask = 0u;
    for (uint size = iblRootSize; size <= hideUniform(constants.finestSize); size *= 2u) {
        uint previousMask = mask;
        mask = classifyChildren(parent, thread < counts.y ? 4u : 0u, size, tileBounds);
        atomicXor(childMasks[thread / 4u], (previousMask ^ mask) << thread % 4u * 8u);
        barrier();
        if (thread < counts.y) {
            uvec2 newCounts = appendChildren(parent, mask, counts.x);
            if (thread == counts.y - 1u) {
                sharedCounts = newCounts;
            }
        }
        barrier();
        counts = sharedCounts;
        parent = parentNodes[thread];
    }
    return counts.x;
}
