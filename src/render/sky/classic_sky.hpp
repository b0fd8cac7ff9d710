#pragma once

#include "render/sky/device_sky.hpp"

namespace skylume {

[[nodiscard]] std::unique_ptr<DeviceSky> createClassicSky(gpu::RuntimeContext& runtime,
                                                          const SkyParameters& parameters,
                                                          std::uint32_t faceSize);

}  // namespace skylume
