#pragma once

#include <filesystem>
#include <optional>
#include <span>

#include "skylume/sky_io.hpp"

namespace skylume {

/// The pixel format of a sky file, and what happens to the values that exceed its range.
struct RangePolicy {
    PixelFormat storedFormat = PixelFormat::srgb8;
    /// Whether the input needs no clamping, tone mapping or spreading.
    bool inputFits = true;
    /// If set, values are spread until they fit this format; see spreadOverflow.
    std::optional<PixelFormat> spreadingFormat;
};

/// `images` is one panorama or six faces; for `prefersFp16` see SkyTargetOptions. Throws Error if
/// `requestedFormat` is an HDR format that cannot hold the sky even with spreading.
[[nodiscard]] RangePolicy selectRangePolicy(const std::filesystem::path& file,
                                            std::optional<SkyFormat> requestedFormat,
                                            std::span<const Image> images, bool prefersFp16);

}  // namespace skylume
