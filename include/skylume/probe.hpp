#pragma once

#include <cstdint>

#include "skylume/cubemap.hpp"

namespace skylume {

/// Face size in texels. Small enough that screenshots magnify the texels, which the seam check requires.
inline constexpr std::uint32_t defaultProbeSize = 256;

/// Generates the test pattern that `diagnose` detects, as an 8-bit sRGB cubemap with one level.
/// `size` is the face size in texels, from 1 to limits::faceSize; `diagnose` needs at least 128.
/// Throws Error if `size` is out of range or memory is insufficient.
[[nodiscard]] Cubemap probeSky(std::uint32_t size = defaultProbeSize);

}  // namespace skylume
