// The scene's sky in world space: a cubemap, or the runtime's physical sky, whose space is not rotated.
#ifndef SKY_GLSL
#define SKY_GLSL
#include "frame.glsl"

#define SKYLUME_SKY_CONSTANTS_BINDING binding = skyConstantsSlot
#define SKYLUME_SKY_VIEW_LUT_BINDING binding = skyViewLutSlot
#define SKYLUME_CLOUD_MAP_BINDING binding = cloudMapSlot
#define SKYLUME_TERRAIN_MAP_BINDING binding = terrainMapSlot
#define SKYLUME_AERIAL_PERSPECTIVE_LUT_BINDING binding = aerialPerspectiveLutSlot
#define SKYLUME_SKY_HAS_STARS hasFeature(withStars)
#define SKYLUME_SKY_HAS_MOON hasFeature(withMoon)
#define SKYLUME_SKY_IS_ANIMATED hasFeature(withKeyframeBlend)
#include "../skylume/sky.hlsli"

layout(binding = skySlot) uniform samplerCube skyCube;

// `pixelAngle` filters the physical sky's discs and stars, for a perspective view along `viewAxis`.
vec3 sampleSky(vec3 direction, vec3 viewAxis, float pixelAngle) {
    if (!hasFeature(withPhysicalSky)) {
        return sampleSkyCubemap(skyCube, direction, 0.0);
    }
    vec3 skyDirection = normalize(rotateWorldToSky(direction));
    return skylumeShadeSky(skyDirection, normalize(rotateWorldToSky(viewAxis)), pixelAngle,
                           vec2(hasFeature(withDiscs) ? 1.0 : 0.0)) * frame.skyScale;
}

// The sky's intensity scales the in-scatter, which is the result for black, but not the transmittance.
vec3 applyAerialPerspective(vec3 color, vec3 position) {
    vec3 offset = rotateWorldToSky(position);
    return skylumeApplyAerialPerspectiveRelative(color, offset) +
           skylumeApplyAerialPerspectiveRelative(vec3(0.0), offset) * (frame.skyScale / skylumeSky.outputScale - 1.0);
}

#endif
