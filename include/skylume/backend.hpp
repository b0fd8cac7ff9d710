#pragma once

#include <cstdint>
#include <string>

namespace skylume {

/// The graphics API. `d3d11` exists only in the Windows build; elsewhere a Renderer throws Error for it.
enum class Backend : std::uint8_t { vulkan, d3d11 };

#ifdef _WIN32
inline constexpr Backend defaultBackend = Backend::d3d11;
#else
inline constexpr Backend defaultBackend = Backend::vulkan;
#endif

struct DeviceInfo {
    Backend backend = defaultBackend;
    std::string name;       ///< The adapter's name as the driver reports it, in UTF-8.
    bool software = false;  ///< True if the driver runs on the CPU, as lavapipe and WARP do.
};

}  // namespace skylume
