#version 450
const bool hasCones = false;
#include "light_insertion.glsl"
