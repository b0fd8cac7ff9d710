#version 450
#include "../shaders/bindings.glsl"
#include "skylume.hlsli"
#include "sky.hlsli"
#include "../shaders/scene_constants.h"
#include "../shaders/scene.hlsli"
#include "../shaders/main.glsl"
