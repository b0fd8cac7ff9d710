#pragma once

#include "runtime/sky/sky_passes.hpp"
#include "runtime/sky/sky_quality.hpp"
#include "runtime/sky/sky_state.hpp"

namespace skylume::runtime {

/// All members but those that select a strip.
[[nodiscard]] sky_passes::KeyframeConstants makeKeyframeConstants(const SkyInputs& inputs,
                                                                  const SkyQuality& quality,
                                                                  std::uint32_t layer);

}  // namespace skylume::runtime
