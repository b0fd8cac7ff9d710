#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "skylume/cubemap.hpp"
#include "skylume/display.hpp"

namespace skylume {

inline constexpr std::string_view defaultToneMapNote =
    "values above 1 were tone mapped with filmic; --tonemap none clamps them, and .exr preserves them";

/// Throws Error if a field of `options` is out of range.
void checkDisplayOptions(const DisplayOptions& options);

/// Exposure, tone mapping and dither from radiance to a format that stores only values in [0, 1].
struct DisplayTransform {
    PixelFormat format = PixelFormat::srgb8;
    float exposure = 0;  ///< In stops.
    ToneMap toneMap = ToneMap::none;
    bool dither = false;

    /// The format in which to filter an image before the transform, without a visible loss of precision.
    [[nodiscard]] PixelFormat getFilteringFormat() const;

    [[nodiscard]] Image transformImage(const Image& image) const;
    /// Transforms every mip level.
    [[nodiscard]] Cubemap transformCubemap(const Cubemap& cube) const;
};

/// Resolves the defaults of `options` for storing `images` in `format`. Returns nullopt if converting the
/// format is all there is to do. Throws Error if `format` stores values above 1 and `options` would change
/// them.
[[nodiscard]] std::optional<DisplayTransform> selectDisplayTransform(const DisplayOptions& options,
                                                                     std::span<const Image> images,
                                                                     PixelFormat format);

}  // namespace skylume
