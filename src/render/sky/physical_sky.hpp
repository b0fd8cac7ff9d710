#pragma once

#include "render/sky/device_sky.hpp"

namespace skylume {

/// The runtime's sky. `faceSize` is that of `DeviceSky::getTexture`. It copies `observer`.
[[nodiscard]] std::unique_ptr<DeviceSky> createPhysicalSky(gpu::RuntimeContext& runtime,
                                                           const SkyParameters& parameters,
                                                           const DeviceSkyDesc& desc, std::uint32_t faceSize,
                                                           const Observer& observer);

}  // namespace skylume
