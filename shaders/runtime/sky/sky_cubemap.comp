#version 450
#include "runtime/sky/sky_cubemap.glsl"
