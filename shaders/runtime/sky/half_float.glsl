#ifndef RUNTIME_SKY_HALF_FLOAT
#define RUNTIME_SKY_HALF_FLOAT

// Rounds to the nearest FP16 value. Some GPUs truncate when they store one, so that all texels of a blend
// would step down together in the frame after a keyframe.
vec4 roundToHalf(vec4 value) {
    return uintBitsToFloat((floatBitsToUint(value) + 0x1000u) & ~0x1FFFu);
}

#endif
