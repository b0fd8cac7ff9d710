#pragma once

#include <span>

#include "skylume/cubemap.hpp"

namespace skylume {

/// Alpha bleeding, for a consumer that ignores alpha: blends the color of each pixel towards the
/// alpha-weighted mean around it, in proportion as its alpha is below the local mean. Alpha is unchanged, and
/// so is a sky of uniform alpha. `images` is one equirectangular panorama or six cube faces.
void bleedVisibleColor(std::span<Image> images);

/// The same for each mip level.
void bleedVisibleColor(Cubemap& sky);
inline void bleedVisibleColor(Image& panorama) {
    bleedVisibleColor({&panorama, 1});
}

/// Whether every pixel of `images` has alpha 1.
[[nodiscard]] bool isOpaque(std::span<const Image> images);

}  // namespace skylume
