// What surface.frag and mirror.frag share: the surface that a pixel shows, and the steps after its shading.
#include "fog.glsl"
#include "surface_geometry.glsl"
#include "tone_mapping.glsl"

layout(location = 0) out vec4 outColor;

vec3 applyFogAndOutputTransform(vec3 color, Surface surface) {
    return applyOutputTransform(applyFog(color, surface));
}
