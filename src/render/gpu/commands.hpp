#pragma once

#include <array>
#include <optional>
#include <span>
#include <variant>
#include <vector>

#include "render/gpu/resources.hpp"
#include "runtime/gpu/shader.hpp"

namespace skylume::gpu {

enum class Filter : std::uint8_t {
    nearest,
    linear,      ///< Trilinear.
    comparison,  ///< Bilinear filtering of the depth comparison "reference >= texel" (hardware PCF).
};
enum class AddressMode : std::uint8_t { clamp, repeat, mirror };

struct SamplerDesc {
    Filter filter = Filter::linear;
    AddressMode addressU = AddressMode::clamp;
    AddressMode addressV = AddressMode::clamp;  ///< Also the W axis of a 3D texture.
    auto operator<=>(const SamplerDesc&) const = default;
};

/// A std140 uniform block of at most 16 kB. The device copies the bytes in executePass.
struct UniformData {
    std::span<const std::byte> bytes;
};
struct SampledTexture {
    const Texture* texture = nullptr;
    SamplerDesc sampler;
};
struct SampledBuffer {
    const Buffer* buffer = nullptr;
};
struct StorageTexture {
    const Texture* texture = nullptr;
    std::uint32_t level = 0;
};
struct StorageBuffer {
    const Buffer* buffer = nullptr;
};
/// A `uniformRgba32f` buffer as a uniform block.
struct UniformBuffer {
    const Buffer* buffer = nullptr;
};

template <typename Block>
UniformData makeUniformData(const Block& block) {
    static_assert(sizeof(Block) % 16 == 0, "the size of a uniform block must be a multiple of 16 bytes");
    return {std::as_bytes(std::span(&block, 1))};
}
template <typename Block>
UniformData makeUniformData(const Block&&) = delete;

inline constexpr std::uint32_t slotCount = 32;

/// `slot` is the shader's `binding` and its Direct3D register. It must be below 32, below 16 for sampled
/// textures, below 13 for uniform blocks, and below 8 for storage resources (compute only). Every resource
/// that the shaders declare must be bound.
struct Binding {
    std::uint32_t slot = 0;
    std::variant<UniformData, SampledTexture, SampledBuffer, StorageTexture, StorageBuffer, UniformBuffer>
        resource;
};

enum class CullMode : std::uint8_t { none, back, front };
/// Depth is reversed: 1 on the near plane and 0 on the far plane, where a float is most precise.
enum class DepthTest : std::uint8_t { off, greater, greaterOrEqual };

/// Both backends use Direct3D's conventions: +Y up in clip space, depth in [0, 1], clockwise front faces.
struct RasterState {
    CullMode cullMode = CullMode::back;
    DepthTest depthTest = DepthTest::greater;
    bool depthWrite = true;
    bool alphaBlend = false;
    auto operator<=>(const RasterState&) const = default;
};

struct Rect {
    std::uint32_t x = 0, y = 0;
    Extent extent;
};

/// Draws a triangle list. There are no vertex layouts: vertex shaders fetch from a buffer by gl_VertexIndex.
struct DrawCall {
    const Shader* vertexShader = nullptr;
    const Shader* fragmentShader = nullptr;  ///< Null for a depth-only draw.
    /// The shaders' feature bits (shaders/render/variant.glsl). Specialization constants on Vulkan, because
    /// software drivers execute both sides of every branch; Direct3D reads them from register b13.
    std::uint64_t variant = 0;
    RasterState state;
    std::vector<Binding> bindings;
    const Buffer* indexBuffer = nullptr;
    std::uint32_t firstIndex = 0;   ///< Only with an index buffer.
    std::uint32_t vertexCount = 3;  ///< The index count, if there is an index buffer.
    std::uint32_t instanceCount = 1;
    std::optional<Rect> scissor;
};

/// The depth target, if any, is cleared to 0, the far plane.
struct RenderPass {
    const Texture* colorTarget = nullptr;
    const Texture* depthTarget = nullptr;
    std::optional<Rgba> clearColor;  ///< If empty, the color target's contents are preserved.
    std::span<const DrawCall> draws;
};

struct ComputePass {
    const Shader* shader = nullptr;
    std::uint64_t variant = 0;
    std::vector<Binding> bindings;
    std::array<std::uint32_t, 3> groupCounts{1, 1, 1};  ///< At most 65535 each.
};

constexpr std::uint32_t computeGroupCount(std::uint32_t threadCount, std::uint32_t groupSize) {
    return (threadCount + groupSize - 1) / groupSize;
}

}  // namespace skylume::gpu
