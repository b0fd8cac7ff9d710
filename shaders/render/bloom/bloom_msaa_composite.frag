#version 450
#include "../shared.h"

layout(binding = sourceImageSlot) uniform sampler2DMS sourceImage;
const int sampleCount = 4;

#include "composite.glsl"
