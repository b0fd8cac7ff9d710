#version 450
// Fills the occlusion pass's geometry buffer.
#include "occlusion_texel.glsl"
#include "surface_geometry.glsl"

layout(binding = baseColorSlot) uniform sampler2D baseColorMap;
layout(location = 0) out vec4 outTexel;

void main() {
    if (hasFeature(withAlphaMask) && draw.baseColor.a * texture(baseColorMap, vertexUv).a < draw.alphaCutoff) {
        discard;
    }
    Surface surface = computeSurface(gl_FragCoord.xy / frame.occlusionTexelsPerPixel);
    outTexel = vec4(surface.rayOrigin, encodeNormal(surface.geometryNormal));
}
