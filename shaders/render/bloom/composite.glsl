// Mixes the bloom into each sample of `sourceImage` and applies the output transform. As without bloom, samples
// are tone mapped before they are averaged. The includer declares `sourceImage` and `sampleCount`.
#include "../tone_mapping.glsl"
#include "filter.glsl"

layout(binding = secondImageSlot) uniform sampler2D bloomImage;
layout(location = 0) out vec4 outColor;

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    vec3 bloom = resampleBloom(bloomImage, 4);
    vec3 sum = vec3(0.0);
    for (int i = 0; i < sampleCount; ++i) {
        sum += applyToneMap(mix(texelFetch(sourceImage, pixel, i).rgb, bloom, frame.bloomWeight));
    }
    outColor = vec4(encodeOutput(sum / float(sampleCount)), 1.0);
}
