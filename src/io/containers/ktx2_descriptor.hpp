#pragma once

#include "io/containers/container_codec.hpp"

// The data format descriptor (DFD) of KTX2, from the Khronos Data Format Specification 1.4.
namespace skylume {

/// Returns the transfer function, primaries and alpha mode of `descriptor`. Throws Error if it is corrupt,
/// contradicts `vulkanFormat`, or has a value that the color stage does not support.
[[nodiscard]] ColorDescription parseDataFormatDescriptor(const ByteSource& descriptor,
                                                         std::uint32_t vulkanFormat);

[[nodiscard]] ByteWriter buildDataFormatDescriptor(const TextureWriteJob& job);

}  // namespace skylume
