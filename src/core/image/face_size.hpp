#pragma once

#include <cstdint>

namespace skylume {

/// Throws unless `size` is in [1, limits::faceSize].
void checkFaceSize(std::uint32_t size);

}  // namespace skylume
