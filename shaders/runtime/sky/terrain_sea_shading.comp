#version 450
#define HAS_SEA
#include "runtime/sky/terrain_shading.glsl"
