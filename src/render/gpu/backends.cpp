#include "render/gpu/backends.hpp"

#include <cstdlib>

#include "base/fail.hpp"

namespace skylume::gpu {

bool isValidationRequested() {
    return std::getenv("SKYLUME_VALIDATE") != nullptr;
}

std::unique_ptr<Device> createDevice(const DeviceOptions& options) {
    if (options.backend == Backend::vulkan) {
        return createVulkanDevice(options);
    }
#ifdef _WIN32
    return createD3d11Device(options);
#else
    fail("the Direct3D 11 backend requires the Windows build of Skylume");
#endif
}

}  // namespace skylume::gpu
