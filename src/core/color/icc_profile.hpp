#pragma once

#include <string>
#include <string_view>

#include "core/color/color_space.hpp"

namespace skylume {

/// Interprets an RGB, gray or CMYK profile with the relative colorimetric intent, for pixels in the integer
/// `format`. Throws Error if the profile is corrupt, exceeds limits::metadataBytes or does not match
/// `isCmyk`.
[[nodiscard]] ColorSpace parseIccProfile(std::string_view bytes, PixelFormat format, bool isCmyk);

/// A matrix profile whose curves are linear = encoded ^ `gamma`. The bytes depend only on the arguments.
[[nodiscard]] std::string makeIccProfile(const Primaries& primaries, double gamma);

/// The profile of PixelFormat::linear8.
[[nodiscard]] inline std::string makeLinearIccProfile() {
    return makeIccProfile(standard_primaries::rec709, 1);
}

}  // namespace skylume
