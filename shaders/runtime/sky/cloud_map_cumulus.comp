#version 450
// cloud_map.comp for cumulus from below, which takes a software driver two thirds as long.
#define IS_CUMULUS_FROM_BELOW true
#include "runtime/sky/cloud_map.glsl"
