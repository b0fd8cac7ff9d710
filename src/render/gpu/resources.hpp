#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>

#include "skylume/types.hpp"

namespace skylume::gpu {

enum class Format : std::uint8_t {
    rgba8,
    rgba8Srgb,
    rgba16,
    rgba16f,
    rgba32f,
    rgb9e5,
    r11g11b10f,
    bc6h,
    r32ui,  ///< For storage only.
    depth32f,
};

enum class TextureDimension : std::uint8_t { texture2d, texture2dArray, cube, texture3d };

/// Every texture can be sampled, written from the host and read back, except that multisampled and depth
/// textures can only be rendered to and sampled.
enum class TextureUsage : std::uint8_t {
    sampled,
    renderTarget,  ///< 2D only.
    storage,       ///< An image2D, image2DArray (also a cube) or image3D; write-only unless r32ui.
};

struct TextureDesc {
    Extent extent;
    Format format = Format::rgba8;
    TextureDimension dimension = TextureDimension::texture2d;
    TextureUsage usage = TextureUsage::sampled;
    std::uint32_t depth = 1;  ///< The slice count of a 3D texture, or the layer count of an array.
    std::uint32_t levelCount = 1;
    std::uint32_t sampleCount = 1;
    bool operator==(const TextureDesc&) const = default;

    [[nodiscard]] std::uint32_t getLayerCount() const {
        if (dimension == TextureDimension::cube) {
            return 6;
        }
        return dimension == TextureDimension::texture2dArray ? depth : 1;
    }
    [[nodiscard]] std::uint32_t getSliceCount(std::uint32_t level) const {
        return dimension == TextureDimension::texture3d ? std::max(depth >> level, 1U) : 1;
    }
    [[nodiscard]] Extent getLevelExtent(std::uint32_t level) const {
        return {std::max(extent.width >> level, 1U), std::max(extent.height >> level, 1U)};
    }
};

/// One mip level of one array layer (cube face); for a 3D texture, all slices of the level.
struct Subresource {
    std::uint32_t level = 0;
    std::uint32_t layer = 0;
};

/// The tightly packed layout of a subresource on the host. A row of bc6h is a row of blocks.
struct HostLayout {
    std::size_t rowPitch = 0;
    std::uint32_t rowCount = 0;
    std::uint32_t sliceCount = 1;
    [[nodiscard]] std::size_t getByteCount() const { return rowPitch * rowCount * sliceCount; }
};
[[nodiscard]] HostLayout computeHostLayout(const TextureDesc& desc, std::uint32_t level);

enum class BufferUsage : std::uint8_t {
    texelRgba32f,    ///< Written by the host; a samplerBuffer of vec4.
    storageR32ui,    ///< Written by shaders; an r32ui uimageBuffer, or a usamplerBuffer.
    storageRgba32f,  ///< Written by shaders, as an rgba32f imageBuffer; a samplerBuffer.
    uniformRgba32f,  ///< Written by shaders, as an rgba32f imageBuffer; a uniform block.
    index32,         ///< Written by the host; 32-bit vertex indices.
};

struct BufferDesc {
    BufferUsage usage = BufferUsage::texelRgba32f;
    std::size_t byteCount = 0;
};

/// A resource may be destroyed while pending commands use it, but must not outlive its device.
template <typename Desc>
class Resource {
public:
    explicit Resource(const Desc& desc) : desc_(desc) {}
    Resource(const Resource&) = delete;
    Resource& operator=(const Resource&) = delete;
    virtual ~Resource() = default;

    [[nodiscard]] const Desc& getDesc() const { return desc_; }

private:
    Desc desc_;
};

using Texture = Resource<TextureDesc>;
using Buffer = Resource<BufferDesc>;

}  // namespace skylume::gpu
