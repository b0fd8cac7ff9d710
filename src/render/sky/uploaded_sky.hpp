#pragma once

#include "render/sky/device_sky.hpp"

namespace skylume {

/// Wraps a cubemap in host memory, and uploads it on first use.
[[nodiscard]] std::unique_ptr<DeviceSky> createUploadedSky(gpu::Device& device,
                                                           std::shared_ptr<const Cubemap> cubemap);

}  // namespace skylume
