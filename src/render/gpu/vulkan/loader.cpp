#include "render/gpu/vulkan/functions.hpp"

#ifdef _WIN32
#include <windows.h>
#else
#include <dlfcn.h>
#endif

#include <bit>

namespace skylume::gpu::vulkan {

PFN_vkGetInstanceProcAddr openLoader() {
#ifdef _WIN32
    static const HMODULE library = LoadLibraryW(L"vulkan-1.dll");
    const auto findSymbol = GetProcAddress;
#else
    static void* const library = dlopen("libvulkan.so.1", RTLD_NOW | RTLD_LOCAL);
    const auto findSymbol = dlsym;
#endif
    return library != nullptr
               ? std::bit_cast<PFN_vkGetInstanceProcAddr>(findSymbol(library, "vkGetInstanceProcAddr"))
               : nullptr;
}

}  // namespace skylume::gpu::vulkan
