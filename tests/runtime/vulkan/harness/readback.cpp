#include "harness/readback.hpp"

#include <algorithm>
#include <cmath>
#include <stdexcept>

#include "skylume/bake.hpp"

namespace skylume::harness {
namespace {

double computeRelativeRmsError(const Cubemap& actual, const Cubemap& expected, std::uint32_t level) {
    double squaredError = 0;
    double squaredValue = 0;
    const std::uint32_t size = expected.size(level);
    for (const Face face : allFaces) {
        for (std::uint32_t index = 0; index < size * size; ++index) {
            const Rgba actualTexel = actual.face(face, level).pixel(index % size, index / size);
            const Rgba expectedTexel = expected.face(face, level).pixel(index % size, index / size);
            for (const auto channel : {&Rgba::r, &Rgba::g, &Rgba::b}) {
                squaredError += std::pow(actualTexel.*channel - expectedTexel.*channel, 2);
                squaredValue += std::pow(expectedTexel.*channel, 2);
            }
        }
    }
    return std::sqrt(squaredError / squaredValue);
}

}  // namespace

void recordLayoutTransition(VkCommandBuffer commandBuffer, VkImage image, VkImageLayout oldLayout,
                            VkImageLayout newLayout) {
    const VkImageMemoryBarrier barrier{
        .sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
        .srcAccessMask = VK_ACCESS_TRANSFER_WRITE_BIT,
        .dstAccessMask = VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT,
        .oldLayout = oldLayout,
        .newLayout = newLayout,
        .srcQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
        .dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
        .image = image,
        .subresourceRange = {VK_IMAGE_ASPECT_COLOR_BIT, 0, VK_REMAINING_MIP_LEVELS, 0,
                             VK_REMAINING_ARRAY_LAYERS}};
    vkCmdPipelineBarrier(commandBuffer, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                         VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, 0, 0, nullptr, 0, nullptr, 1, &barrier);
}

Cubemap readCubemap(FrameQueue& queue, const SkylumeResource& cubemap) {
    const bool isHalf = cubemap.desc.format == SKYLUME_FORMAT_RGBA16_FLOAT;
    Cubemap result(cubemap.desc.width, isHalf ? PixelFormat::rgba16f : PixelFormat::rgba32f,
                   cubemap.desc.levelCount);
    const HostBuffer buffer = queue.getDevice().createHostBuffer(6 * result.face(Face::px).bytes().size());
    VkImage image = skylumeGetImageVulkan(&cubemap);
    constexpr VkImageLayout sampledLayout = VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL;
    constexpr VkImageLayout copyLayout = VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL;
    for (std::uint32_t level = 0; level < result.levels(); ++level) {
        const VkBufferImageCopy region{.imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, level, 0, 6},
                                       .imageExtent = {result.size(level), result.size(level), 1}};
        queue.executeCommands([&](VkCommandBuffer commandBuffer) {
            recordLayoutTransition(commandBuffer, image, sampledLayout, copyLayout);
            vkCmdCopyImageToBuffer(commandBuffer, image, copyLayout, buffer.handle.get(), 1, &region);
            recordLayoutTransition(commandBuffer, image, copyLayout, sampledLayout);
        });
        for (std::size_t offset = 0; const Face face : allFaces) {
            const std::span<std::byte> bytes = result.face(face, level).bytes();
            std::ranges::copy(buffer.bytes.subspan(offset, bytes.size()), bytes.begin());
            offset += bytes.size();
        }
    }
    return result;
}

double measurePrefilterError(FrameQueue& queue, const SkylumePrefilter& prefilter, const Cubemap& source) {
    SkylumePrefilterResources resources{};
    requireSuccess(skylumeGetPrefilterResources(&prefilter, &resources));
    const Cubemap actual = readCubemap(queue, *resources.radiance);
    const Cubemap expected = bake(source, {.size = actual.size(), .levels = actual.levels()}).specular;
    double maxError = 0;
    for (std::uint32_t level = 0; level < actual.levels(); ++level) {
        const double error = computeRelativeRmsError(actual, expected, level);
        if (!std::isfinite(error)) {
            throw std::runtime_error("the prefiltered radiance is not finite, or its source is black");
        }
        maxError = std::max(maxError, error);
    }
    return maxError;
}

}  // namespace skylume::harness
