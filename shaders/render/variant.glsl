// The feature bits of a draw or dispatch. On Vulkan its two words are specialization constants. For Direct3D
// the build turns them into uniforms, so they must not size an array.
#ifndef VARIANT_GLSL
#define VARIANT_GLSL

layout(constant_id = 0) const uint variant = 0u;
layout(constant_id = 1) const uint highVariant = 0u;

bool hasFeature(uint features) {
    return (variant & features) != 0u;
}

bool hasHighFeature(uint features) {
    return (highVariant & features) != 0u;
}

#endif
