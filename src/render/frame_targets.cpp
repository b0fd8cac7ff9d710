#include "render/frame_targets.hpp"

#include <array>
#include <cmath>
#include <shaders/bloom_composite_frag.hpp>
#include <shaders/bloom_msaa_composite_frag.hpp>
#include <shaders/copy_frag.hpp>
#include <shaders/msaa_accumulate_frag.hpp>
#include <shaders/msaa_resolve_frag.hpp>

#include "base/tone_map.hpp"
#include "render/fullscreen_pass.hpp"
#include "render/resource_reuse.hpp"

namespace skylume {

std::uint32_t FrameTargets::beginFrame(const Settings& settings, glsl::FrameConstants& frame) {
    settings_ = settings;
    accumulatedPassCount_ = 0;
    const bool dither = settings.output.dither.value_or(settings.toneMap != ToneMap::none);
    frame.exposure = std::exp2(settings.output.exposure);
    frame.isSrgb = settings.output.transfer == Transfer::srgb ? 1 : 0;
    frame.isAgx = settings.toneMap == ToneMap::agx ? 1 : 0;
    frame.ditherScale = dither ? 1 : 0;
    frame.bloomWeight = settings.omitsBloom ? 0 : settings.output.bloom;
    frame_ = frame;

    const std::uint32_t curve = settings.toneMap == ToneMap::none     ? glsl::withSaturate
                                : settings.toneMap == ToneMap::filmic ? glsl::withFilmic
                                                                      : glsl::withNeutralOrAgx;
    const std::uint32_t toneMapFeatures = curve | (settings.markClipped ? glsl::withClipOverlay : 0);
    outputFeatures_ = settings.linear ? 0 : toneMapFeatures | glsl::withOutputEncoding;
    // Tone mapping precedes the MSAA resolve and encoding follows it, as it does if the clear color must be
    // dithered. Accumulation and bloom need linear values, so they defer both to resolveFrame.
    const bool needsLinearScene = settings.passCount > 1 || frame.bloomWeight > 0;
    hasResolvePass_ = needsLinearScene || settings.output.samples > 1 || (dither && !settings.hasSky);
    scenePassFeatures_ = outputFeatures_;
    if (hasResolvePass_) {
        scenePassFeatures_ &= needsLinearScene ? 0 : toneMapFeatures;
    }
    return scenePassFeatures_;
}

std::uint32_t FrameTargets::getCurvedMirrorFeatures() const {
    if (settings_.output.samples == 1) {
        return 0;
    }
    // No light affects a mirror, so accumulation does not need its linear values.
    return glsl::withPerSampleRays |
           (frame_.bloomWeight > 0 ? 0 : outputFeatures_ & ~glsl::withOutputEncoding);
}

const gpu::Texture& FrameTargets::ensureRenderTarget(std::unique_ptr<gpu::Texture>& texture,
                                                     gpu::Format format, std::uint32_t sampleCount) {
    return ensureTexture(device_, texture,
                         {.extent = settings_.output.size,
                          .format = format,
                          .usage = gpu::TextureUsage::renderTarget,
                          .sampleCount = sampleCount});
}

/// The background color after the output transform that the scene pass's shaders apply.
Rgba FrameTargets::computeClearColor() const {
    Rgba color = toRgba(toGlm(settings_.output.background));
    if ((scenePassFeatures_ & glsl::toneMapMask) != 0) {
        applyToneMap(settings_.toneMap, frame_.exposure, {&color, 1});
    }
    if ((scenePassFeatures_ & glsl::withOutputEncoding) != 0) {
        std::array<std::byte, 4> codes{};
        quantizeRow({&color, 1}, {.isSrgb = frame_.isSrgb != 0}, codes.data());
        color = toRgba(glm::vec3(codes[0], codes[1], codes[2]) / 255.0F);
    }
    return color;
}

void FrameTargets::drawResolvePass(const gpu::Texture& source, const gpu::Texture& destination,
                                   std::uint32_t features) {
    const gpu::Shader& shader =
        source.getDesc().sampleCount > 1 ? shaders::msaaResolveFrag : shaders::copyFrag;
    FullscreenPass{shader, source, destination, features, 1, sceneTarget_.get()}.execute(device_, frame_);
}

void FrameTargets::renderPass(std::span<const gpu::DrawCall> draws) {
    const std::uint32_t sampleCount = settings_.output.samples;
    const gpu::Texture* color =
        &ensureRenderTarget(outputTarget_, settings_.linear ? gpu::Format::rgba32f : gpu::Format::rgba8, 1);
    if (hasResolvePass_) {
        color = &ensureRenderTarget(
            sceneTarget_, scenePassFeatures_ != 0 ? gpu::Format::rgba16 : gpu::Format::rgba32f, sampleCount);
    } else {
        sceneTarget_.reset();
    }
    device_.executePass(gpu::RenderPass{color,
                                        &ensureRenderTarget(depthTarget_, gpu::Format::depth32f, sampleCount),
                                        computeClearColor(), draws});
    if (settings_.passCount > 1) {
        FullscreenPass{.shader = sampleCount > 1 ? shaders::msaaAccumulateFrag : shaders::copyFrag,
                       .source = *color,
                       .target = ensureRenderTarget(accumulationTarget_, gpu::Format::rgba32f, sampleCount),
                       .weight = 1 / static_cast<float>(++accumulatedPassCount_)}
            .execute(device_, frame_);
    } else {
        accumulationTarget_.reset();
    }
}

void FrameTargets::drawBloomPasses(const gpu::Texture& source) {
    const bool isMultisampled = source.getDesc().sampleCount > 1;
    if (isMultisampled) {
        drawResolvePass(source, ensureRenderTarget(bloomInputTarget_, gpu::Format::rgba32f, 1), 0);
    }
    FullscreenPass{.shader = isMultisampled ? shaders::bloomMsaaCompositeFrag : shaders::bloomCompositeFrag,
                   .source = source,
                   .target = *outputTarget_,
                   .features = outputFeatures_,
                   .secondSource = &bloomPyramid_.scatterLight(isMultisampled ? *bloomInputTarget_ : source)}
        .execute(device_, frame_);
}

const gpu::Texture& FrameTargets::resolveFrame() {
    const gpu::Texture* source = accumulationTarget_ ? accumulationTarget_.get() : sceneTarget_.get();
    if (frame_.bloomWeight > 0) {
        drawBloomPasses(*source);
        return *outputTarget_;
    }
    bloomInputTarget_.reset();
    bloomPyramid_.releaseTextures();
    if (hasResolvePass_) {
        drawResolvePass(*source, *outputTarget_, outputFeatures_ & ~scenePassFeatures_);
    }
    return *outputTarget_;
}

}  // namespace skylume
