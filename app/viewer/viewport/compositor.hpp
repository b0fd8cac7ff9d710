#pragma once

#include <span>

#include "render/gpu/device.hpp"

struct ImDrawData;

namespace skylume::viewer {

/// A texture that is scaled to `area`, whose origin is the top left corner, and clipped to `scissor`.
struct TexturedQuad {
    const gpu::Texture* texture = nullptr;
    gpu::Rect area;
    gpu::Rect scissor;
};

/// Composites the viewport textures and Dear ImGui's draw lists, on any backend.
class Compositor {
public:
    explicit Compositor(gpu::Device& device) : device_(device) {}

    void setFontAtlas(Extent extent, std::span<const std::byte> rgba);

    /// Returns a render target of the window's size, valid until the next call. `gui` may be null.
    const gpu::Texture& composeFrame(Extent windowSize, std::span<const TexturedQuad> quads,
                                     const ImDrawData* gui);

private:
    void uploadBuffer(std::unique_ptr<gpu::Buffer>& buffer, gpu::BufferUsage usage,
                      std::span<const std::byte> bytes);

    gpu::Device& device_;
    std::unique_ptr<gpu::Texture> fontAtlas_;
    std::unique_ptr<gpu::Texture> renderTarget_;
    std::unique_ptr<gpu::Buffer> vertexBuffer_;
    std::unique_ptr<gpu::Buffer> indexBuffer_;
    std::optional<std::vector<std::byte>> previousVertexBytes_;
};

}  // namespace skylume::viewer
