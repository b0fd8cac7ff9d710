#pragma once

#include "render/gpu/device.hpp"

namespace skylume::gpu {

/// True if the environment variable SKYLUME_VALIDATE is set.
[[nodiscard]] bool isValidationRequested();

[[nodiscard]] std::unique_ptr<Device> createVulkanDevice(const DeviceOptions& options);
[[nodiscard]] std::unique_ptr<Device> createD3d11Device(const DeviceOptions& options);

}  // namespace skylume::gpu
