#version 450
#include "../shared.h"

layout(binding = sourceImageSlot) uniform sampler2D sourceImage;
const int sampleCount = 1;

#include "composite.glsl"
