#pragma once

#include <cstdint>

#include "skylume/cubemap.hpp"

namespace skylume {

/// An sRGB test cubemap. Each face has one color, a white square at its top left and a black line from its
/// center towards its top. +X is red, +Y green and +Z blue; -X is cyan, -Y magenta and -Z yellow.
/// `size` is the face size in texels; throws Error unless it is 1 to limits::faceSize.
[[nodiscard]] Cubemap debugSky(std::uint32_t size = 256);

}  // namespace skylume
