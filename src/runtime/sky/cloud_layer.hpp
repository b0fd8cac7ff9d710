#pragma once

#include "runtime/sky/sky_passes.hpp"
#include "runtime/sky/sky_state.hpp"

namespace skylume::runtime {

/// The shape and the optics of a layer of the SkylumeCloudType `type`, without the effects of other layers.
[[nodiscard]] sky_passes::CloudLayer makeCloudLayer(std::size_t type, const CloudLayerState& state,
                                                    float observerHeight);

}  // namespace skylume::runtime
