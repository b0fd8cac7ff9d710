#pragma once

#include <array>
#include <cstdint>

namespace skylume::probe {

/// The observed 8-bit codes of `grayStepLevels`.
using GrayLevels = std::array<float, 6>;

enum class TransferClass : std::uint8_t { correct, tooBright, tooDark, unknown };

/// Distinguishes a missing or duplicated sRGB conversion from exposure and common tone mapping operators.
[[nodiscard]] TransferClass classifyTransferFunction(const GrayLevels& observed);

}  // namespace skylume::probe
