#version 450
#include "runtime/sky/cloud_map.glsl"
