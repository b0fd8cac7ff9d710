#pragma once

#include <filesystem>
#include <optional>

#include "skylume/engine.hpp"
#include "skylume/image_io.hpp"
#include "skylume/sky_io.hpp"

namespace skylume {

/// Returns the image type that `saveSky`, or `saveSkyFor` if `target` is set, writes to `output`, or nullopt
/// for DDS and KTX. For a directory it depends on `format`, and on the pixel format and source files of
/// `sky`.
[[nodiscard]] std::optional<ImageType> selectOutputImageType(const std::filesystem::path& output,
                                                             const StoredSky& sky,
                                                             std::optional<SkyFormat> format = {},
                                                             std::optional<Engine> target = {});

}  // namespace skylume
