// Shadow rays against the runtime's occluders. Define SKYLUME_OCCLUDER_INSTANCES_BINDING and
// SKYLUME_OCCLUDER_MESHES_BINDING as for sky.hlsli, then include this file.
#if defined(SKYLUME_OCCLUDER_INSTANCES_BINDING) && !defined(SKYLUME_OCCLUDERS)
#define SKYLUME_OCCLUDERS
#include "buffers.hlsli"
#include "occluder_layout.hlsli"

// Software drivers execute both sides of a branch. For them, define these as constants.
#ifndef SKYLUME_OCCLUDERS_HAVE_MESHES
#define SKYLUME_OCCLUDERS_HAVE_MESHES true
#endif
#ifndef SKYLUME_OCCLUDERS_HAVE_SPHERES
#define SKYLUME_OCCLUDERS_HAVE_SPHERES true
#endif

#ifdef SKYLUME_GLSL
layout(SKYLUME_OCCLUDER_INSTANCES_BINDING) uniform samplerBuffer skylumeOccluderInstances;
layout(SKYLUME_OCCLUDER_MESHES_BINDING) uniform samplerBuffer skylumeOccluderMeshes;
#else
Buffer<float4> skylumeOccluderInstances : register(SKYLUME_OCCLUDER_INSTANCES_BINDING);
Buffer<float4> skylumeOccluderMeshes : register(SKYLUME_OCCLUDER_MESHES_BINDING);
#endif

// The points origin + t * segment for t in (0, tMax).
struct SkylumeRay {
    float3 origin;
    float3 segment;
    float tMax;
};

// The offset avoids 0 * infinity for a ray in the plane of a face.
float3 skylumeInvertSegment(float3 segment) {
    return 1.0 / (segment + 1e-30);
}

// The t at which a line enters and leaves a box, whose corners are relative to the line's origin. It misses
// the box if x > y.
float2 skylumeIntersectBox(float3 lower, float3 upper, float3 inverseSegment) {
    float3 tNear = min(lower * inverseSegment, upper * inverseSegment);
    float3 tFar = max(lower * inverseSegment, upper * inverseSegment);
    return float2(max(tNear.x, max(tNear.y, tNear.z)), min(tFar.x, min(tFar.y, tFar.z)));
}

// The same for the sphere of radius 0.5. Unlike the quadratic formula, it is accurate for a distant origin.
float2 skylumeIntersectSphere(SkylumeRay ray) {
    float inverseLengthSquared = 1.0 / dot(ray.segment, ray.segment);
    float tClosest = -dot(ray.origin, ray.segment) * inverseLengthSquared;
    float3 closest = ray.origin + ray.segment * tClosest;
    float depth = 0.25 - dot(closest, closest);
    float halfChord = depth < 0.0 ? -1.0 : sqrt(max(depth, 0.0) * inverseLengthSquared);
    return float2(tClosest - halfChord, tClosest + halfChord);
}

bool skylumeIsNodeHit(SkylumeRay ray, float3 inverseSegment, float3 lower, float3 upper) {
    float2 interval = skylumeIntersectBox(lower - ray.origin, upper - ray.origin, inverseSegment);
    // The factor covers rounding errors at a node's edges (Ize 2013, "Robust BVH Ray Traversal").
    return max(interval.x, 0.0) <= min(interval.y * 1.000001, ray.tMax);
}

// The functions below return the t of a hit, or `ray.tMax` if there is none.

// Moeller and Trumbore 1997. The margin closes the cracks between adjacent triangles.
float skylumeTraceTriangle(SkylumeRay ray, float3 vertex, float3 edge1, float3 edge2) {
    float3 offset = ray.origin - vertex;
    float3 p = cross(ray.segment, edge2);
    float3 q = cross(offset, edge1);
    float3 uvt = float3(dot(offset, p), dot(ray.segment, q), dot(edge2, q)) * (1.0 / dot(edge1, p));
    bool isInside = uvt.x > -1e-4 && uvt.y > -1e-4 && uvt.x + uvt.y < 1.0001;
    return isInside && uvt.z > 0.0 && uvt.z < ray.tMax ? uvt.z : ray.tMax;
}

// Stops at a hit before `tStop`. The loops are do-while, because a software driver executes the body of a
// top-tested loop one extra time.
float skylumeTraceMesh(SkylumeRay ray, uint address, uint end, float tStop) {
    float3 inverseSegment = skylumeInvertSegment(ray.segment);
    SKYLUME_LOOP do {
        float4 texel0 = SKYLUME_LOAD(skylumeOccluderMeshes, address);
        float3 texel1 = SKYLUME_LOAD(skylumeOccluderMeshes, address + 1u).xyz;
        if (texel0.w > 0.0) {
            address = skylumeIsNodeHit(ray, inverseSegment, texel0.xyz, texel1)
                          ? address + SKYLUME_NODE_TEXELS
                          : SKYLUME_DECODE_ADDRESS(texel0.w);
        } else {
            ray.tMax = skylumeTraceTriangle(ray, texel0.xyz, texel1,
                                            SKYLUME_LOAD(skylumeOccluderMeshes, address + 2u).xyz);
            address += SKYLUME_TRIANGLE_TEXELS;
        }
    } while (address < end && ray.tMax >= tStop);
    return ray.tMax;
}

// Traces the surface of the instance at `address`, whose first two texels are given. Both ends of the ray may
// lie on that surface: they are moved by the instance's own bound on rounding errors.
float skylumeTraceInstance(SkylumeRay ray, float3 normal, uint address, float4 row0, float4 row1, bool isAnyHit) {
    float4 row2 = SKYLUME_LOAD(skylumeOccluderInstances, address + 2u);
    float4 originTolerance = SKYLUME_LOAD(skylumeOccluderInstances, address + 3u);
    float3 origin = ray.origin - originTolerance.xyz + normal * originTolerance.w;
    float3 segment = ray.segment - normal * originTolerance.w;
    SkylumeRay localRay;
    localRay.origin = float3(dot(row0.xyz, origin), dot(row1.xyz, origin), dot(row2.xyz, origin));
    localRay.segment = float3(dot(row0.xyz, segment), dot(row1.xyz, segment), dot(row2.xyz, segment));
    localRay.tMax = min(ray.tMax, 1.0 - 8.0 * originTolerance.w * rsqrt(dot(ray.segment, ray.segment)));

    uint shapeTag = uint(-row0.w) & (SKYLUME_TAG_TRANSMITS_LIGHTS - 1u);
    float t;
    if (SKYLUME_OCCLUDERS_HAVE_MESHES && shapeTag == SKYLUME_TAG_MESH) {
        t = skylumeTraceMesh(localRay, SKYLUME_DECODE_ADDRESS(row1.w), SKYLUME_DECODE_ADDRESS(row2.w),
                             isAnyHit ? localRay.tMax : 0.0);
    } else {
        float3 halfSize = float3(0.5, shapeTag == SKYLUME_TAG_QUAD ? 0.0 : 0.5, 0.5);
        float2 interval = skylumeIntersectBox(-halfSize - localRay.origin, halfSize - localRay.origin,
                                              skylumeInvertSegment(localRay.segment));
        if (SKYLUME_OCCLUDERS_HAVE_SPHERES && shapeTag == SKYLUME_TAG_SPHERE) {
            interval = skylumeIntersectSphere(localRay);
        }
        t = interval.x <= interval.y ? (interval.x > 0.0 ? interval.x : interval.y) : 0.0;
    }
    return t > 0.0 && t < localRay.tMax ? t : ray.tMax;
}

// The address after the instance node at `address`, whose texels are given. It only increases, so that outdated
// ranges cannot cause an endless loop.
uint skylumeStepNode(SkylumeRay ray, float3 inverseSegment, uint address, float4 texel0, float4 texel1) {
    bool isHit = skylumeIsNodeHit(ray, inverseSegment, texel0.xyz, texel1.xyz);
    return max(address + SKYLUME_NODE_TEXELS, isHit ? 0u : SKYLUME_DECODE_ADDRESS(texel0.w));
}

// The address of the ray's next instance, or of its last node before `end`.
uint skylumeSkipNodes(SkylumeRay ray, float3 inverseSegment, uint address, uint end) {
    uint next = address;
    SKYLUME_LOOP do {
        address = next;
        float4 texel0 = SKYLUME_LOAD(skylumeOccluderInstances, address);
        float4 texel1 = SKYLUME_LOAD(skylumeOccluderInstances, address + 1u);
        next = texel0.w > 0.0 ? skylumeStepNode(ray, inverseSegment, address, texel0, texel1) : end;
    } while (next < end);
    return address;
}

// Traverses the addresses [range.x, range.y) and [range.z, range.w), and ignores tags above `maxTag`. Returns
// the fraction of `segment` before the closest hit, or before any with `isAnyHit`; 1 if there is none.
// `isWholeTree` gives nodes a loop of their own, so that threads reach their instances together (Aila and Laine
// 2009, "while-while" traversal).
float skylumeTraceRanges(float3 position, float3 normal, float3 segment, uint4 range, uint maxTag, bool isAnyHit,
                         bool isWholeTree) {
    SkylumeRay ray;
    ray.origin = position;
    ray.segment = segment;
    ray.tMax = 1.0;
    float3 inverseSegment = skylumeInvertSegment(segment);
    uint address = range.x;
    SKYLUME_LOOP do {
        if (isWholeTree) {
            address = skylumeSkipNodes(ray, inverseSegment, address, range.w);
        }
        float4 texel0 = SKYLUME_LOAD(skylumeOccluderInstances, address);
        float4 texel1 = SKYLUME_LOAD(skylumeOccluderInstances, address + 1u);
        if (texel0.w > 0.0) {
            address = skylumeStepNode(ray, inverseSegment, address, texel0, texel1);
        } else {
            if (-texel0.w <= float(maxTag)) {
                ray.tMax = skylumeTraceInstance(ray, normal, address, texel0, texel1, isAnyHit);
            }
            address += SKYLUME_INSTANCE_TEXELS;
        }
        address = address < range.y ? address : max(address, range.z);
    } while (address < range.w && !(isAnyHit && ray.tMax < 1.0));
    return ray.tMax;
}

// The fraction of `segment` from `position` to the closest occluder, or 1 if there is none. With `isAnyHit`
// it is faster, and a result below 1 may be that of any occluder. `normal` is the unit normal of the surface
// at `position`, on the side that the ray leaves.
float skylumeTraceOccluders(float3 position, float3 normal, float3 segment, bool isAnyHit) {
    uint end = SKYLUME_DECODE_ADDRESS(SKYLUME_LOAD(skylumeOccluderInstances, 0).w);
    return skylumeTraceRanges(position, normal, segment, uint4(0u, end, end, end),
                              2u * SKYLUME_TAG_TRANSMITS_LIGHTS, isAnyHit, true);
}

#endif
