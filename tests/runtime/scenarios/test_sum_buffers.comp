#version 450
layout(local_size_x = 4) in;
layout(binding = 0) uniform Constants {
    int totalIndex;
    int clearsTotals;
    ivec2 padding;
};
layout(binding = 1) uniform samplerBuffer staticValues;
layout(binding = 2) uniform samplerBuffer dynamicValues;
layout(binding = 15) uniform samplerBuffer importedValues;
layout(binding = 7, r32ui) uniform uimageBuffer totals;

void main() {
    int index = int(gl_GlobalInvocationID.x);
    if (clearsTotals != 0) {
        // `padding` is 0. Wine cannot translate vkd3d-compiler's store of a constant.
        imageStore(totals, index, uvec4(padding.x));
    } else {
        vec4 sum = texelFetch(staticValues, index) + texelFetch(dynamicValues, index) +
                   texelFetch(importedValues, index);
        imageAtomicAdd(totals, totalIndex, uint(sum.x + sum.y + sum.z + sum.w));
    }
}
