#pragma once

#include <cstddef>

#include "skylume/runtime.h"

namespace skylume::runtime {

/// Throws unless `light` is valid; the message names `lights[index]`.
void validateLight(const SkylumeLight& light, std::size_t index);

/// `light` must be valid.
[[nodiscard]] SkylumePackedLight packLight(const SkylumeLight& light);

}  // namespace skylume::runtime
