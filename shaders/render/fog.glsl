// Distance fog, of a constant color or that of the prefiltered sky; or aerial perspective.
#include "ambient.glsl"
#include "sky.glsl"

vec3 applyFog(vec3 color, Surface surface) {
    if (hasFeature(withAerialPerspective)) {
        return applyAerialPerspective(color, surface.position);
    }
    if (!hasFeature(withFog)) {
        return color;
    }
    float d = length(surface.position);
    float fogFactor = skylumeFogLinear(d, frame.fogStart, frame.fogEnd);
    if (frame.fogMode == fogExp) fogFactor = skylumeFogExp(d, frame.fogDensity);
    if (frame.fogMode == fogExp2) fogFactor = skylumeFogExp2(d, frame.fogDensity);
    return mix(color, hasFeature(withSkyFog) ? samplePrefilteredSky(-surface.toEye, 0.25) : frame.fogColor,
               fogFactor);
}
