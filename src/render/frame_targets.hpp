#pragma once

#include "render/bloom.hpp"
#include "render/gpu/device.hpp"
#include "render/shader_interface.hpp"
#include "skylume/scene.hpp"

namespace skylume {

/// The render targets of a frame, its MSAA resolve, and the choice of which pass applies tone mapping and
/// output encoding. A frame is the mean of `passCount` scene passes: more than one only if the lights exceed
/// the limit of a single pass.
class FrameTargets {
public:
    explicit FrameTargets(gpu::Device& device) : device_(device) {}

    struct Settings {
        Output output;
        ToneMap toneMap = ToneMap::none;
        bool linear = false;
        bool markClipped = false;
        std::uint32_t passCount = 1;
        bool hasSky = true;  ///< Otherwise the clear color is visible.
        bool omitsBloom = false;
    };

    /// Writes the output constants to `frame`. Returns the output feature bits for the scene pass's draws.
    std::uint32_t beginFrame(const Settings& settings, glsl::FrameConstants& frame);
    /// The further feature bits of a curved mirror, which is supersampled. Valid after beginFrame.
    [[nodiscard]] std::uint32_t getCurvedMirrorFeatures() const;
    /// Renders one scene pass and, if there are several, blends it into their running mean.
    void renderPass(std::span<const gpu::DrawCall> draws);
    /// Resolves MSAA, applies bloom and the remaining output transform, and returns the output target.
    const gpu::Texture& resolveFrame();

private:
    const gpu::Texture& ensureRenderTarget(std::unique_ptr<gpu::Texture>& texture, gpu::Format format,
                                           std::uint32_t sampleCount);
    [[nodiscard]] Rgba computeClearColor() const;
    void drawResolvePass(const gpu::Texture& source, const gpu::Texture& destination, std::uint32_t features);
    void drawBloomPasses(const gpu::Texture& source);

    gpu::Device& device_;
    Settings settings_;
    glsl::FrameConstants frame_{};
    std::uint32_t outputFeatures_ = 0;
    std::uint32_t scenePassFeatures_ = 0;
    bool hasResolvePass_ = false;
    std::uint32_t accumulatedPassCount_ = 0;
    std::unique_ptr<gpu::Texture> depthTarget_;
    std::unique_ptr<gpu::Texture> sceneTarget_;
    std::unique_ptr<gpu::Texture> accumulationTarget_;
    std::unique_ptr<gpu::Texture> bloomInputTarget_;
    std::unique_ptr<gpu::Texture> outputTarget_;
    BloomPyramid bloomPyramid_{device_};
};

}  // namespace skylume
