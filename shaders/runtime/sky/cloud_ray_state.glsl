// The state of a suspended ray, in rayStateLayerCount words.
#ifndef RUNTIME_SKY_CLOUD_RAY_STATE
#define RUNTIME_SKY_CLOUD_RAY_STATE

#include "runtime/sky/cloud_shading.glsl"

layout(binding = rayStateSlot, r32ui) uniform uimage2DArray rayStates;

const float completeRayDistance = -1.0;

uint loadWord(ivec2 texel, int index) {
    return imageLoad(rayStates, ivec3(texel, index)).x;
}

void storeWord(ivec2 texel, int index, uint value) {
    imageStore(rayStates, ivec3(texel, index), uvec4(value));
}

vec4 loadHalves(ivec2 texel, int index) {
    return vec4(unpackHalf2x16(loadWord(texel, index)), unpackHalf2x16(loadWord(texel, index + 1)));
}

void storeHalves(ivec2 texel, int index, vec4 values) {
    storeWord(texel, index, packHalf2x16(values.xy));
    storeWord(texel, index + 1, packHalf2x16(values.zw));
}

bool isRayComplete(ivec2 texel) {
    return uintBitsToFloat(loadWord(texel, 0)) == completeRayDistance;
}

void loadRayState(ivec2 texel, out int layerIndex, out CloudRay ray, out CloudFragment clouds) {
    vec4 values = loadHalves(texel, 2);
    layerIndex = int(values.w);
    ray = CloudRay(uintBitsToFloat(loadWord(texel, 0)), values.x, 1.0 - values.y,
                   uintBitsToFloat(loadWord(texel, 1)), loadHalves(texel, 4));
    clouds = CloudFragment(loadHalves(texel, 6), values.z);
}

void storeRayState(ivec2 texel, bool isSuspended, int layerIndex, CloudRay ray, CloudFragment clouds) {
    // The stored value is no constant, because Wine cannot translate vkd3d-compiler's store of one.
    storeWord(texel, 0, floatBitsToUint(isSuspended ? ray.t : completeRayDistance));
    if (isSuspended) {
        storeWord(texel, 1, floatBitsToUint(ray.weightedDistance));
        storeHalves(texel, 2, vec4(ray.signedDistance, 1.0 - ray.transmittance, clouds.meanDistance, layerIndex));
        storeHalves(texel, 4, ray.lightWeights);
        storeHalves(texel, 6, clouds.color);
    }
}

#endif
