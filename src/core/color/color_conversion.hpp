#pragma once

#include <functional>
#include <span>

#include "core/color/color_description.hpp"
#include "skylume/observer.hpp"

namespace skylume {

/// The color stage of all decoders: replaces `images`, which hold the stored values of one file in one pixel
/// format, by images that `Image::read` decodes to linear Rec. 709 with straight alpha. The results share one
/// pixel format too. Images that are already sRGB or linear Rec. 709 are not touched.
///
/// Standard dynamic range keeps its bit depth. A color outside the Rec. 709 gamut is desaturated at constant
/// luminance. `observer` receives a note for a conversion. Throws Error if `description` is invalid, or if
/// `overrides` cannot apply to the pixel format.
void convertToRec709(std::span<Image* const> images, const ColorDescription& description,
                     const ColorOverrides& overrides, const Observer& observer);

/// Calls `action`, which interprets color metadata, and appends the option that bypasses it to its Error.
void withColorMetadataHint(const std::function<void()>& action);

inline void convertToRec709(Image& image, const ColorDescription& description,
                            const ColorOverrides& overrides = {}, const Observer& observer = {}) {
    convertToRec709(std::array{&image}, description, overrides, observer);
}

}  // namespace skylume
