#pragma once

#include <string>

#include "core/color/color_description.hpp"

namespace skylume {

/// The linear value of `encoded`, which is nominally in [0, 1]. `exponent` is for TransferFunction::gamma.
/// For HLG it is scene light, scaled so that multiplying by luminance ^ hlgOotfExponent gives display light.
[[nodiscard]] double decodeTransfer(TransferFunction transfer, double exponent, double encoded);

/// The system gamma of a 1000 cd/m² display, minus 1.
inline constexpr float hlgOotfExponent = 0.2F;

/// Whether `transfer` decodes to values far above 1.
[[nodiscard]] bool isHdrTransfer(TransferFunction transfer);

/// For example, "PQ" or "gamma 1.8".
[[nodiscard]] std::string formatTransfer(TransferFunction transfer, double gamma);

}  // namespace skylume
