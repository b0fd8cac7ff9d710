#pragma once

#include <string>
#include <string_view>

#include "core/image/projection_metadata.hpp"

namespace skylume {

/// What Skylume records in a file, as a comment or a key, so that it reads the file back as the same sky.
struct SkyMark {
    bool isLinear = false;       ///< 8-bit texels are linear; DDS and KTX1 have no tag for that.
    bool isPrefiltered = false;  ///< The mip levels are a roughness chain.
    bool isMirroredInZ = false;  ///< The cubemap was mirrored for a right-handed engine.
    bool hasOpacity = false;     ///< 8-bit alpha is opacity, even if it resembles packed HDR.
    float yaw = 0;               ///< The degrees by which the panorama was rotated for an engine.
    bool operator==(const SkyMark&) const = default;
};

/// For example "SkylumeMark ggx mirror-z". Empty for the default mark.
[[nodiscard]] std::string formatSkyMark(const SkyMark& mark);

/// Returns the default mark unless `text` starts with skyMarkKey. Throws Error for an unknown or invalid
/// word.
[[nodiscard]] SkyMark parseSkyMark(std::string_view text);

}  // namespace skylume
