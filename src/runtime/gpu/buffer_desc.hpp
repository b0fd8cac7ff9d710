#pragma once

#include <cstdint>

#include "runtime/failure.hpp"

// Properties of buffers that are the same in every graphics API.
namespace skylume::runtime {

[[nodiscard]] constexpr bool isBuffer(const SkylumeResourceDesc& desc) {
    return desc.type >= SKYLUME_RESOURCE_CONSTANT_BUFFER;
}

/// Whether the CPU provides the contents. Passes write all other resources.
[[nodiscard]] constexpr bool isUploadedBuffer(const SkylumeResourceDesc& desc) {
    return desc.type == SKYLUME_RESOURCE_DYNAMIC_BUFFER || desc.type == SKYLUME_RESOURCE_STATIC_BUFFER;
}

/// Of an RGBA32_FLOAT texel.
inline constexpr std::uint32_t float4ByteCount = 16;

[[nodiscard]] constexpr std::uint64_t getBufferByteCount(const SkylumeResourceDesc& desc) {
    return std::uint64_t{desc.width} * (desc.format == SKYLUME_FORMAT_R32_UINT ? 4 : float4ByteCount);
}

/// The arguments of skylumeImportBuffer*.
struct BufferRange {
    std::uint64_t byteOffset = 0;
    std::uint64_t byteCount = 0;

    /// Throws unless a device with these limits can view the range as RGBA32_FLOAT texels, in a buffer of
    /// `bufferByteCount` bytes.
    void validate(std::uint64_t offsetAlignment, std::uint64_t maxElementCount,
                  std::uint64_t bufferByteCount) const {
        requireInRange(byteCount, float4ByteCount, maxElementCount * float4ByteCount, "byteCount");
        requireMultiple(byteCount, float4ByteCount, "byteCount");
        requireMultiple(byteOffset, offsetAlignment, "byteOffset");
        if (byteCount > bufferByteCount || byteOffset > bufferByteCount - byteCount) {
            throwFailure(SKYLUME_ERROR_INVALID_ARGUMENT,
                         "byteOffset {} plus byteCount {} exceeds the buffer's size of {} bytes", byteOffset,
                         byteCount, bufferByteCount);
        }
    }

    [[nodiscard]] std::uint32_t getElementCount() const {
        return static_cast<std::uint32_t>(byteCount / float4ByteCount);
    }

private:
    static void requireMultiple(std::uint64_t value, std::uint64_t factor, std::string_view name) {
        if (value % factor != 0) {
            throwFailure(SKYLUME_ERROR_INVALID_ARGUMENT, "{} must be a multiple of {}, not {}", name, factor,
                         value);
        }
    }
};

}  // namespace skylume::runtime
