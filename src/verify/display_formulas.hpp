#pragma once

#include <cstdint>

#include "skylume/scene.hpp"
#include "skylume/verify.hpp"
#include "verify/double_math.hpp"

// The section "Display" of docs/shading.md, implemented independently of the shaders.
namespace skylume::oracle {

[[nodiscard]] Double3 evaluateToneMap(Double3 color, ToneMap toneMap);

/// In code values.
[[nodiscard]] double computeDither(std::uint32_t x, std::uint32_t y);

/// The unrounded code values of `color`, plus `dither`.
[[nodiscard]] Steps encodeTo8Bit(Double3 color, Transfer transfer, double dither);

}  // namespace skylume::oracle
