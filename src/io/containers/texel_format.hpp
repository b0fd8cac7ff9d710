#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <variant>

#include "io/codecs/integer_pixels.hpp"
#include "io/files/byte_source.hpp"
#include "skylume/image.hpp"

namespace skylume {

/// 1 to 4 channels of the component type of `format` (srgb16, rgba16f or rgba32f). One channel is grayscale.
struct ChannelLayout {
    PixelFormat format;
    std::uint32_t channelCount;
};

struct BlockCompression {
    PixelFormat format;
    std::uint32_t blockBytes;
    void (*decodeBlock)(const std::byte* block, std::byte* texels);
};

/// A format's enumerant in DXGI (DDS), Vulkan (KTX2) and OpenGL (KTX1); 0 if the API lacks the format.
struct FormatCodes {
    std::uint32_t dxgi = 0, vulkan = 0, gl = 0;
};

/// A texel format of a DDS or KTX file. `storage` is a PixelFormat if Image uses the same memory layout.
struct TexelFormat {
    std::string_view name;
    std::variant<PixelFormat, BitmaskLayout, ChannelLayout, BlockCompression> storage;
    FormatCodes codes;
    /// The _SRGB variant. The other variant is read as sRGB too, unless the file tags it.
    FormatCodes srgbCodes;

    [[nodiscard]] PixelFormat getDecodedFormat() const;
    [[nodiscard]] bool isBlockCompressed() const { return std::holds_alternative<BlockCompression>(storage); }
    /// Returns the size of a texel, or of a block if the format is block compressed.
    [[nodiscard]] std::size_t getElementBytes() const;
    /// Returns the number of texel rows, or of block rows if the format is block compressed.
    [[nodiscard]] std::size_t getRowCount(Extent extent) const {
        return isBlockCompressed() ? (extent.height + 3) / 4 : extent.height;
    }
    [[nodiscard]] std::size_t getRowBytes(Extent extent) const {
        return getElementBytes() * (isBlockCompressed() ? (extent.width + 3) / 4 : extent.width);
    }

    /// Decodes a surface whose rows start `stride` bytes apart.
    [[nodiscard]] Image decodeSurface(const ByteSource& surface, Extent extent, std::size_t stride) const;
    /// Rearranges the stored codes of a decoded surface. Each of the four characters of `swizzle` is one of
    /// "rgba01". A packed float format becomes rgba16f.
    void applySwizzle(Image& image, std::string_view swizzle) const;
};

/// Looks up `code` in the enumerants of `api`. Throws Error, with the format's name if known, if it is
/// unsupported.
[[nodiscard]] const TexelFormat& findTexelFormat(std::uint32_t FormatCodes::* api, std::uint32_t code);

/// Throws the Error for an unsupported texel format.
[[noreturn]] void failUnsupportedFormat(std::string_view format);

}  // namespace skylume
