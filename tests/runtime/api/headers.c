// Fails to compile unless every header of the runtime is valid C11.
#include <skylume/runtime.h>
#include <skylume/runtime_backend.h>
#include <skylume/runtime_opengl.h>

#if defined(GL_VERSION) || defined(VK_VERSION_1_0) || defined(D3D11_SDK_VERSION)
#error These headers must not include the header of a graphics API.
#endif

#include <skylume/runtime_vulkan.h>
#ifdef _WIN32
#include <skylume/runtime_d3d11.h>
#endif
