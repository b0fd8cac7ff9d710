#version 450
// Finds the instances that may shadow one octant around a light. They lie in one range of the BVH's addresses,
// so no list is stored and none can overflow. The largest gap in that range is excluded, so that a ray tests up
// to two instances without visiting a node.
#define hasCones (pass.texelsPerLight > 2u)
#include "light_volume.glsl"
#include "../../skylume/occluder_layout.hlsli"

layout(binding = 2) uniform usamplerBuffer bounds;
layout(binding = 3, rgba32f) uniform writeonly imageBuffer ranges;
layout(binding = 4) uniform samplerBuffer instances;

// After this many elements the range extends to the end, which bounds the time for a light among many occluders.
const uint maxStepCount = 512u;

// Every shadow ray of the octant lies in this box, so an occluder that only touches it blocks none. A floor
// under all shaded points is one.
void computeRayBounds(LightVolume volume, uint octant, out vec3 lower, out vec3 upper) {
    bvec3 isPositive = notEqual(uvec3(octant) & uvec3(1u, 2u, 4u), uvec3(0u));
    lower = mix(clamp(pass.boundsMin, volume.apex + computeLowerOffset(volume), volume.apex), volume.apex, isPositive);
    upper = mix(volume.apex, clamp(pass.boundsMax, volume.apex, volume.apex + computeUpperOffset(volume)), isPositive);
}

// Appends the instance at `address`. `range` has the layout that skylumeTraceRanges takes.
uvec4 extendRange(uvec4 range, uint address) {
    if (range.w == 0u) {
        range = uvec4(address);
    } else if (address - range.w > range.z - range.y) {
        range.yz = uvec2(range.w, address);
    }
    return uvec4(range.xyz, address + SKYLUME_INSTANCE_TEXELS);
}

void main() {
    uint light = gl_GlobalInvocationID.x;
    uint octant = gl_GlobalInvocationID.y;
    if (light >= pass.lightCount) {
        return;
    }
    LightVolume volume = loadLightVolume(light);
    volume.radius = uintBitsToFloat(texelFetch(bounds, int(extentOctaveCount + light)).x);
    vec3 lower, upper;
    computeRayBounds(volume, octant, lower, upper);
    bool hasShadows = volume.radius > 0.0 && fetchLightTexel(light, 1u).w < float(skipShadowsTypeOffset);
    uint end = hasShadows ? pass.occluderEnd : 0u;

    uvec4 range = uvec4(0u);
    uint address = 0u;
    for (uint stepCount = 0u; stepCount < maxStepCount && address < end; ++stepCount) {
        vec4 texel0 = SKYLUME_LOAD(instances, address);
        if (texel0.w < 0.0) {
            range = -texel0.w < float(SKYLUME_TAG_TRANSMITS_LIGHTS) ? extendRange(range, address) : range;
            address += SKYLUME_INSTANCE_TEXELS;
        } else {
            vec3 nodeUpper = SKYLUME_LOAD(instances, address + 1u).xyz;
            bool overlaps = all(lessThan(texel0.xyz, upper)) && all(greaterThan(nodeUpper, lower)) &&
                            distance(clamp(volume.apex, texel0.xyz, nodeUpper), volume.apex) < volume.radius;
            address = overlaps ? address + SKYLUME_NODE_TEXELS : SKYLUME_DECODE_ADDRESS(texel0.w);
        }
    }
    if (address < end) {
        range = uvec4(extendRange(range, address).xyz, end);
    }
    imageStore(ranges, int(8u * light + octant), vec4(range));
}
