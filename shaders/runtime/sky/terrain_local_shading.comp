#version 450
#define IS_LOCAL_TERRAIN
#include "runtime/sky/terrain_shading.glsl"
