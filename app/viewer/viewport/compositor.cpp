#include "viewer/viewport/compositor.hpp"

#include <imgui.h>

#include <algorithm>
#include <shaders/blit_frag.hpp>
#include <shaders/gui_frag.hpp>
#include <shaders/gui_vert.hpp>

#include "base/math.hpp"
#include "viewer/ui/theme.hpp"

namespace skylume::viewer {
namespace {

/// The vertex layout of shaders/viewer/gui.vert.
struct GuiVertex {
    glm::vec2 clipPosition;
    glm::vec2 uv;
    glm::vec4 color{1};
};

struct GuiBatch {
    gpu::SampledTexture texture;
    bool blend = false;
    gpu::Rect scissor;
    std::size_t firstIndex = 0;
    std::uint32_t indexCount = 0;
};

struct GuiMesh {
    glm::vec2 windowSize;
    glm::vec2 redrawSize;  ///< Size of the redrawn region, which starts at the top left corner.
    std::vector<GuiVertex> vertices;
    std::vector<std::uint32_t> indices;
    std::vector<GuiBatch> batches;

    [[nodiscard]] glm::vec2 convertToClipSpace(glm::vec2 pixel) const {
        return (pixel / windowSize * 2.0F - 1.0F) * glm::vec2(1, -1);
    }

    void appendGeometry(const TexturedQuad& quad) {
        const bool isScaled = quad.texture->getDesc().extent != quad.area.extent;
        const gpu::SamplerDesc sampler{isScaled ? gpu::Filter::linear : gpu::Filter::nearest};
        batches.push_back({{quad.texture, sampler}, false, quad.scissor, indices.size(), 6});
        for (const std::uint32_t corner : {0, 1, 2, 2, 1, 3}) {
            indices.push_back(static_cast<std::uint32_t>(vertices.size()) + corner);
        }
        const glm::vec2 origin(quad.area.x, quad.area.y);
        const glm::vec2 size(quad.area.extent.width, quad.area.extent.height);
        for (const glm::vec2 uv : {glm::vec2(0, 0), glm::vec2(1, 0), glm::vec2(0, 1), glm::vec2(1, 1)}) {
            vertices.push_back({convertToClipSpace(origin + uv * size), uv});
        }
    }

    void appendGeometry(const ImDrawList& list, const gpu::Texture& atlas) {
        for (const ImDrawCmd& command : list.CmdBuffer) {
            const ImVec4& clip = command.ClipRect;
            const glm::uvec2 lower(glm::clamp(glm::vec2(clip.x, clip.y), glm::vec2(0), redrawSize));
            const glm::uvec2 upper(glm::clamp(glm::vec2(clip.z, clip.w), glm::vec2(0), redrawSize));
            if (command.ElemCount == 0 || upper.x <= lower.x || upper.y <= lower.y) {
                continue;
            }
            const gpu::Rect scissor{lower.x, lower.y, {upper.x - lower.x, upper.y - lower.y}};
            batches.push_back({{&atlas}, true, scissor, indices.size(), command.ElemCount});
            const auto base = static_cast<std::uint32_t>(vertices.size()) + command.VtxOffset;
            for (const ImDrawIdx index :
                 std::span(list.IdxBuffer.Data + command.IdxOffset, command.ElemCount)) {
                indices.push_back(base + index);
            }
        }
        for (const ImDrawVert& vertex : list.VtxBuffer) {
            const ImVec4 color = ImGui::ColorConvertU32ToFloat4(vertex.col);
            vertices.push_back({convertToClipSpace({vertex.pos.x, vertex.pos.y}),
                                {vertex.uv.x, vertex.uv.y},
                                {color.x, color.y, color.z, color.w}});
        }
    }
};

std::vector<std::byte> copyVertexBytes(const ImDrawData* gui) {
    std::vector<std::byte> bytes;
    for (int i = 0; gui != nullptr && i < gui->CmdListsCount; ++i) {
        const ImVector<ImDrawVert>& vertices = gui->CmdLists[i]->VtxBuffer;
        const auto listBytes = std::as_bytes(std::span(vertices.begin(), vertices.end()));
        bytes.insert(bytes.end(), listBytes.begin(), listBytes.end());
    }
    return bytes;
}

}  // namespace

void Compositor::setFontAtlas(Extent extent, std::span<const std::byte> rgba) {
    fontAtlas_ = device_.createTexture({.extent = extent});
    device_.writeResource(*fontAtlas_, {}, rgba);
}

void Compositor::uploadBuffer(std::unique_ptr<gpu::Buffer>& buffer, gpu::BufferUsage usage,
                              std::span<const std::byte> bytes) {
    if (!buffer || buffer->getDesc().byteCount < bytes.size()) {
        buffer = device_.createBuffer({usage, 2 * bytes.size()});
    }
    device_.writeResource(*buffer, bytes.size(),
                          [bytes](std::span<std::byte> memory) { std::ranges::copy(bytes, memory.begin()); });
}

const gpu::Texture& Compositor::composeFrame(Extent windowSize, std::span<const TexturedQuad> quads,
                                             const ImDrawData* gui) {
    if (!renderTarget_ || renderTarget_->getDesc().extent != windowSize) {
        renderTarget_ =
            device_.createTexture({.extent = windowSize, .usage = gpu::TextureUsage::renderTarget});
        previousVertexBytes_.reset();
    }
    // Drawing the panel takes milliseconds on a software driver, so skip it if its vertices are unchanged.
    std::vector<std::byte> vertexBytes = copyVertexBytes(gui);
    const bool keepPanel = previousVertexBytes_ == vertexBytes && !quads.empty();
    previousVertexBytes_ = std::move(vertexBytes);
    const Extent redrawSize = keepPanel ? quads[0].area.extent : windowSize;

    GuiMesh mesh{.windowSize = {windowSize.width, windowSize.height},
                 .redrawSize = {redrawSize.width, redrawSize.height}};
    for (const TexturedQuad& quad : quads) {
        if (quad.texture != nullptr && quad.scissor.extent.width > 0) {
            mesh.appendGeometry(quad);
        }
    }
    for (int i = 0; gui != nullptr && i < gui->CmdListsCount; ++i) {
        mesh.appendGeometry(*gui->CmdLists[i], *fontAtlas_);
    }
    if (!mesh.batches.empty()) {
        uploadBuffer(vertexBuffer_, gpu::BufferUsage::texelRgba32f, std::as_bytes(std::span(mesh.vertices)));
        uploadBuffer(indexBuffer_, gpu::BufferUsage::index32, std::as_bytes(std::span(mesh.indices)));
    }

    std::vector<gpu::DrawCall> draws;
    draws.reserve(mesh.batches.size());
    for (const GuiBatch& batch : mesh.batches) {
        draws.push_back({.vertexShader = &shaders::guiVert,
                         .fragmentShader = batch.blend ? &shaders::guiFrag : &shaders::blitFrag,
                         .state = {.cullMode = gpu::CullMode::none,
                                   .depthTest = gpu::DepthTest::off,
                                   .depthWrite = false,
                                   .alphaBlend = batch.blend},
                         .bindings = {{0, gpu::SampledBuffer{vertexBuffer_.get()}}, {1, batch.texture}},
                         .indexBuffer = indexBuffer_.get(),
                         .firstIndex = static_cast<std::uint32_t>(batch.firstIndex),
                         .vertexCount = batch.indexCount,
                         .scissor = batch.scissor});
    }
    // Clearing to the panel colour saves a software driver from blending a background quad.
    const ImVec4 panelColor = ImGui::ColorConvertU32ToFloat4(palette::panel);
    device_.executePass(gpu::RenderPass{
        .colorTarget = renderTarget_.get(),
        .clearColor =
            keepPanel ? std::nullopt : std::optional(Rgba{panelColor.x, panelColor.y, panelColor.z}),
        .draws = draws});
    return *renderTarget_;
}

}  // namespace skylume::viewer
