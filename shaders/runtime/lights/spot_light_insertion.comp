#version 450
const bool hasCones = true;
#include "light_insertion.glsl"
