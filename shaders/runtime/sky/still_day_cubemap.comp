#version 450
// sky_cubemap.comp for one keyframe without stars or the moon's surface, which takes a software driver half as long.
#define SKYLUME_SKY_HAS_STARS false
#define SKYLUME_SKY_HAS_MOON false
#define SKYLUME_SKY_IS_ANIMATED false
#include "runtime/sky/sky_cubemap.glsl"
