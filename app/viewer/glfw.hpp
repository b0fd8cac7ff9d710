#pragma once

// GLFW with its Vulkan functions and without OpenGL headers.
#define GLFW_INCLUDE_NONE
#define GLFW_INCLUDE_VULKAN
#include <GLFW/glfw3.h>
