#pragma once

#include <cstdint>
#include <optional>

namespace skylume {

/// `none` clamps to [0, 1], and `neutral` is Khronos PBR Neutral. docs/shading.md defines each.
enum class ToneMap : std::uint8_t { none, filmic, neutral, agx };

/// How radiance is converted for an output that stores only values in [0, 1].
struct DisplayOptions {
    float exposure = 0;  ///< Stops, in [-64, 64].
    /// Default: `filmic` for a sky with a value above 1, otherwise `none`.
    std::optional<ToneMap> toneMap;
    /// Adds noise below one 8-bit step, which prevents banding. Default: true, unless 8-bit pixels
    /// keep their encoding, exposure and range.
    std::optional<bool> dither;
    bool operator==(const DisplayOptions&) const = default;
};

}  // namespace skylume
