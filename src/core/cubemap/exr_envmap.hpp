#pragma once

#include <string_view>

#include "skylume/cubemap.hpp"

// OpenEXR's environment maps (ImfEnvmap.h). Their outermost samples lie on the poles, the 180-degree meridian
// and the cube's edges, whereas Skylume's lie half a pixel inside, so both are resampled.
namespace skylume {

[[nodiscard]] Image convertExrLatLong(Image image);

/// Throws Error, prefixed with `name`, if `image` has fewer than six rows.
[[nodiscard]] Cubemap convertExrCube(const Image& image, std::string_view name);

}  // namespace skylume
