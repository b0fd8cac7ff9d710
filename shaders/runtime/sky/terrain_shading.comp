#version 450
#include "runtime/sky/terrain_shading.glsl"
