#include "render/occluders/sky_occlusion.hpp"

#include <algorithm>
#include <cmath>
#include <shaders/occlusion_denoise_comp.hpp>
#include <shaders/occlusion_filter_comp.hpp>
#include <shaders/occlusion_trace_comp.hpp>
#include <utility>

#include "render/resource_reuse.hpp"

namespace skylume {
namespace {

constexpr std::uint32_t occlusionRaysPerSubmission = 1U << 23U;

/// The image's size divided by the smallest integer that meets the device's budget.
Extent selectOcclusionExtent(const SkyOcclusion::Input& input, bool isSoftwareDevice) {
    const double softwareTexelCount = input.isDraft ? 1 << 15 : 1 << 18;
    const double maxTexelCount = isSoftwareDevice ? softwareTexelCount : 1 << (input.isDraft ? 19 : 21);
    const auto scale = static_cast<std::uint32_t>(
        std::ceil(std::sqrt(static_cast<double>(input.size.width) * input.size.height / maxTexelCount)));
    return {gpu::computeGroupCount(input.size.width, scale),
            gpu::computeGroupCount(input.size.height, scale)};
}

}  // namespace

void SkyOcclusion::renderMap(Extent extent, const SurfacePass& surfacePass, const OccluderScene& occluders,
                             glsl::FrameConstants frame) {
    const auto ensureMap = [&](std::unique_ptr<gpu::Texture>& texture, gpu::Format format,
                               gpu::TextureUsage usage) {
        return &ensureTexture(device_, texture, {.extent = extent, .format = format, .usage = usage});
    };
    const gpu::Binding frameBinding{glsl::frameSlot, gpu::makeUniformData(frame)};
    device_.executePass(
        gpu::RenderPass{ensureMap(geometry_, gpu::Format::rgba32f, gpu::TextureUsage::renderTarget),
                        ensureMap(depth_, gpu::Format::depth32f, gpu::TextureUsage::renderTarget),
                        Rgba{0, 0, 0, -1}, surfacePass.buildOcclusionGeometryDraws(frameBinding)});
    const gpu::Binding geometryBinding{glsl::occlusionGeometrySlot,
                                       gpu::SampledTexture{geometry_.get(), {gpu::Filter::nearest}}};

    // 4x4 groups share a square of texels.
    constexpr std::uint32_t squareSize = 4 * glsl::occlusionGroupSize;
    const std::uint32_t squareRowCount = gpu::computeGroupCount(extent.height, squareSize);
    const std::uint32_t squareRowsPerSubmission =
        occlusionRaysPerSubmission / (frame.occlusionRayCount * squareSize * extent.width) + 1;
    gpu::ComputePass trace{
        .shader = &shaders::occlusionTraceComp,
        .variant = std::uint64_t{occluders.getSummary().features} << 32U,
        .bindings = {
            frameBinding,
            geometryBinding,
            {glsl::occlusionStorageSlot,
             gpu::StorageTexture{ensureMap(traced_, gpu::Format::rgba16f, gpu::TextureUsage::storage)}}}};
    occluders.appendBindings(trace.bindings);
    for (std::uint32_t squareRow = 0; squareRow < squareRowCount; squareRow += squareRowsPerSubmission) {
        frame.firstOcclusionRow = squareRow * squareSize;
        trace.groupCounts = {4 * gpu::computeGroupCount(extent.width, squareSize),
                             4 * std::min(squareRowsPerSubmission, squareRowCount - squareRow), 1};
        device_.executePass(trace);
        device_.submitCommands();
    }

    ensureMap(filtered_, gpu::Format::rgba16f, gpu::TextureUsage::storage);
    filterMap(frame, {frameBinding, geometryBinding});
}

void SkyOcclusion::filterMap(const glsl::FrameConstants& frame, const std::vector<gpu::Binding>& bindings) {
    const Extent extent = traced_->getDesc().extent;
    const auto dispatchFilter = [&](const gpu::Shader& shader, const glm::vec4& constants) {
        gpu::ComputePass pass{
            .shader = &shader,
            .bindings = {{glsl::drawSlot, gpu::makeUniformData(constants)},
                         {glsl::occlusionSlot, gpu::SampledTexture{traced_.get(), {gpu::Filter::nearest}}},
                         {glsl::occlusionStorageSlot, gpu::StorageTexture{filtered_.get()}}},
            .groupCounts = {gpu::computeGroupCount(extent.width, glsl::occlusionGroupSize),
                            gpu::computeGroupCount(extent.height, glsl::occlusionGroupSize), 1}};
        pass.bindings.insert(pass.bindings.end(), bindings.begin(), bindings.end());
        device_.executePass(pass);
    };
    dispatchFilter(shaders::occlusionFilterComp, {});
    // Offsets of 4 and 8 texels combine 4x4 blocks. The smaller ones then remove the fine pattern that
    // remains.
    for (const auto& [offset, blockCount] : {std::pair(4, 1U), {8, 4U}, {2, 4U}, {1, 4U}}) {
        const std::uint32_t directionCount = 16 * blockCount * frame.occlusionRayCount;
        for (const glm::vec4 constants :
             {glm::vec4(offset, 0, directionCount, 0), glm::vec4(0, offset, 2 * directionCount, 0)}) {
            std::swap(traced_, filtered_);
            dispatchFilter(shaders::occlusionDenoiseComp, constants);
        }
    }
}

void SkyOcclusion::updateMap(const Input& input, const SurfacePass& surfacePass, OccluderScene& occluders,
                             glsl::FrameConstants& frame) {
    const bool isSoftwareDevice = device_.getInfo().software;
    const Extent extent = selectOcclusionExtent(input, isSoftwareDevice);
    const glm::vec2 size(extent.width, extent.height);
    frame.occlusionTexelsPerPixel = size / glm::vec2(input.size.width, input.size.height);
    frame.maxOcclusionTexel = size - 1.0F;
    frame.occlusionTexelAngle = frame.pixelAngle / frame.occlusionTexelsPerPixel.y;
    frame.occlusionRayLength = 2 * glm::length(occluders.getSummary().bounds.getSize());
    frame.occlusionRayCount = (input.isDraft ? 4 : 32) * (isSoftwareDevice ? 1 : 2);
    if (cachedInput_ != input) {
        cachedInput_.reset();
        occluders.prepareOccluders();
        renderMap(extent, surfacePass, occluders, frame);
        cachedInput_ = input;
    }
}

void SkyOcclusion::appendBindings(std::vector<gpu::Binding>& bindings) const {
    const auto bindMap = [&](std::uint32_t slot, const std::unique_ptr<gpu::Texture>& map) {
        bindings.push_back(
            {slot, gpu::SampledTexture{map ? map.get() : &fallbackTexture_, {gpu::Filter::nearest}}});
    };
    bindMap(glsl::occlusionGeometrySlot, geometry_);
    bindMap(glsl::occlusionSlot, filtered_);
}

}  // namespace skylume
