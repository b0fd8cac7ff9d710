#pragma once

#include <cstdint>
#include <span>
#include <string_view>

namespace skylume::gpu {

/// One entry point, compiled for each backend at build time. Pipeline caches use its address as the key.
struct Shader {
    std::string_view name;  ///< Null-terminated.
    std::span<const std::uint8_t> spv;
    std::span<const std::uint8_t> dxbc;
    std::span<const std::uint8_t> glsl;  ///< Only for the runtime's shaders.
};

}  // namespace skylume::gpu
