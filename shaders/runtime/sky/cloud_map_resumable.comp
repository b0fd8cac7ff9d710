#version 450
#define RESUMABLE
#include "runtime/sky/cloud_map.glsl"
