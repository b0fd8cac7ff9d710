#version 450
// Omits see-through texels from the shadow map: the rule of classifyPoint in render/occluders/model_occluders.cpp.
#include "draw.glsl"

layout(binding = baseColorSlot) uniform sampler2D baseColorMap;
layout(binding = metallicRoughnessSlot) uniform sampler2D metallicRoughnessMap;
layout(binding = transmissionSlot) uniform sampler2D transmissionMap;
layout(location = 0) in vec2 vertexUv;

void main() {
    bool isMasked = draw.baseColor.a * texture(baseColorMap, vertexUv).a < draw.alphaCutoff;
    float transmittance = 0.0;
    if (hasFeature(withTransmittance)) {
        // In a coarser level, transparent texels would make their opaque neighbors see-through.
        float alpha = draw.isBlended != 0u ? draw.baseColor.a * textureLod(baseColorMap, vertexUv, 0.0).a : 1.0;
        float transmission = draw.transmission * textureLod(transmissionMap, vertexUv, 0.0).r *
                             (1.0 - draw.metallic * textureLod(metallicRoughnessMap, vertexUv, 0.0).b);
        transmittance = 1.0 - alpha * (1.0 - transmission);
    }
    if (isMasked || transmittance >= minTransmittance) {
        discard;
    }
}
