#pragma once

#include <shaders/fullscreen_vert.hpp>

#include "render/gpu/device.hpp"
#include "render/shader_interface.hpp"

namespace skylume {

/// Draws a fragment shader over a whole render target.
struct FullscreenPass {
    const gpu::Shader& shader;
    const gpu::Texture& source;  ///< Bound to sourceImageSlot.
    const gpu::Texture& target;
    std::uint32_t features = 0;
    float weight = 1;  ///< Below 1, the result is blended with the target's contents.
    const gpu::Texture* secondSource = nullptr;  ///< Bound to secondImageSlot.

    void execute(gpu::Device& device, glsl::FrameConstants frame) const {
        frame.resolveWeight = weight;
        frame.packedTargetSize = target.getDesc().extent.width | target.getDesc().extent.height << 16U;
        gpu::DrawCall draw{
            .vertexShader = &shaders::fullscreenVert,
            .fragmentShader = &shader,
            .variant = features,
            .state = {.depthTest = gpu::DepthTest::off, .depthWrite = false, .alphaBlend = weight < 1},
            .bindings = {{glsl::frameSlot, gpu::makeUniformData(frame)},
                         {glsl::sourceImageSlot, gpu::SampledTexture{&source, {gpu::Filter::nearest}}}}};
        if (secondSource != nullptr) {
            draw.bindings.push_back(
                {glsl::secondImageSlot, gpu::SampledTexture{secondSource, {gpu::Filter::nearest}}});
        }
        device.executePass(gpu::RenderPass{.colorTarget = &target, .draws = {&draw, 1}});
    }
};

}  // namespace skylume
