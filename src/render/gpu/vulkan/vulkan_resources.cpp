#include "render/gpu/vulkan/vulkan_resources.hpp"

#include <utility>

#include "base/fail.hpp"
#include "base/memory.hpp"

namespace skylume::gpu::vulkan {
namespace {

VkImageUsageFlags getImageUsageFlags(const TextureDesc& desc) {
    constexpr VkImageUsageFlags common =
        VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT;
    if (desc.usage == TextureUsage::renderTarget) {
        return common | (desc.format == Format::depth32f ? VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT
                                                         : VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT);
    }
    return desc.usage == TextureUsage::storage ? common | VK_IMAGE_USAGE_STORAGE_BIT : common;
}

void checkBufferSize(const Context& context, std::size_t byteCount, VkDeviceSize maxByteCount) {
    if (byteCount > maxByteCount) {
        fail("a buffer of {} MB exceeds the limit of {} MB on {}", toMegabytes(byteCount),
             toMegabytes(maxByteCount), context.properties.deviceName);
    }
}

BufferAllocation createBuffer(const Context& context, std::size_t byteCount, VkBufferUsageFlags usage,
                              VkMemoryPropertyFlags required, VkMemoryPropertyFlags preferred) {
    checkBufferSize(context, byteCount, context.maxBufferSize);
    BufferAllocation allocation;
    allocation.buffer = context.createHandle(context.vkCreateBuffer, context.vkDestroyBuffer,
                                             {.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
                                              .size = byteCount,
                                              .usage = usage | VK_BUFFER_USAGE_TRANSFER_DST_BIT});
    VkMemoryRequirements requirements{};
    context.vkGetBufferMemoryRequirements(context.device.get(), allocation.buffer.get(), &requirements);
    allocation.memory = context.allocateMemory(requirements, required, preferred);
    checkResult(
        context.vkBindBufferMemory(context.device.get(), allocation.buffer.get(), allocation.memory.get(), 0),
        "bind buffer memory");
    return allocation;
}

}  // namespace

VkFormat toVkFormat(Format format) {
    constexpr std::array formats{VK_FORMAT_R8G8B8A8_UNORM,
                                 VK_FORMAT_R8G8B8A8_SRGB,
                                 VK_FORMAT_R16G16B16A16_UNORM,
                                 VK_FORMAT_R16G16B16A16_SFLOAT,
                                 VK_FORMAT_R32G32B32A32_SFLOAT,
                                 VK_FORMAT_E5B9G9R9_UFLOAT_PACK32,
                                 VK_FORMAT_B10G11R11_UFLOAT_PACK32,
                                 VK_FORMAT_BC6H_UFLOAT_BLOCK,
                                 VK_FORMAT_R32_UINT,
                                 VK_FORMAT_D32_SFLOAT};
    static_assert(formats.size() == static_cast<std::size_t>(Format::depth32f) + 1);
    return formats.at(std::to_underlying(format));
}

VkImageSubresourceRange getFullSubresourceRange(const TextureDesc& desc) {
    const VkImageAspectFlags aspect =
        desc.format == Format::depth32f ? VK_IMAGE_ASPECT_DEPTH_BIT : VK_IMAGE_ASPECT_COLOR_BIT;
    return {aspect, 0, desc.levelCount, 0, desc.getLayerCount()};
}

ImageAllocation createImage(const Context& context, const TextureDesc& desc) {
    const bool isCube = desc.dimension == TextureDimension::cube;
    const bool is3d = desc.dimension == TextureDimension::texture3d;
    const VkPhysicalDeviceLimits& limits = context.properties.limits;
    std::uint32_t maxDimension = isCube ? limits.maxImageDimensionCube : limits.maxImageDimension2D;
    if (desc.usage == TextureUsage::renderTarget) {
        maxDimension = std::min({maxDimension, limits.maxFramebufferWidth, limits.maxFramebufferHeight});
    }
    if (std::max(desc.extent.width, desc.extent.height) > maxDimension) {
        fail("a {}x{} texture exceeds the limit of {} on {}", desc.extent.width, desc.extent.height,
             maxDimension, context.properties.deviceName);
    }

    ImageAllocation allocation;
    allocation.image =
        context.createHandle(context.vkCreateImage, context.vkDestroyImage,
                             {.sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                              .flags = isCube ? VkImageCreateFlags{VK_IMAGE_CREATE_CUBE_COMPATIBLE_BIT} : 0,
                              .imageType = is3d ? VK_IMAGE_TYPE_3D : VK_IMAGE_TYPE_2D,
                              .format = toVkFormat(desc.format),
                              .extent = {desc.extent.width, desc.extent.height, desc.getSliceCount(0)},
                              .mipLevels = desc.levelCount,
                              .arrayLayers = desc.getLayerCount(),
                              .samples = static_cast<VkSampleCountFlagBits>(desc.sampleCount),
                              .usage = getImageUsageFlags(desc)});
    VkMemoryRequirements requirements{};
    context.vkGetImageMemoryRequirements(context.device.get(), allocation.image.get(), &requirements);
    allocation.memory = context.allocateMemory(requirements, 0, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT);
    checkResult(
        context.vkBindImageMemory(context.device.get(), allocation.image.get(), allocation.memory.get(), 0),
        "bind image memory");

    constexpr std::array viewTypes{VK_IMAGE_VIEW_TYPE_2D, VK_IMAGE_VIEW_TYPE_2D_ARRAY,
                                   VK_IMAGE_VIEW_TYPE_CUBE, VK_IMAGE_VIEW_TYPE_3D};
    VkImageViewCreateInfo viewInfo{.sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
                                   .image = allocation.image.get(),
                                   .viewType = viewTypes.at(std::to_underlying(desc.dimension)),
                                   .format = toVkFormat(desc.format),
                                   .subresourceRange = getFullSubresourceRange(desc)};
    allocation.view = context.createHandle(context.vkCreateImageView, context.vkDestroyImageView, viewInfo);
    if (desc.usage == TextureUsage::storage) {
        viewInfo.viewType = isCube ? VK_IMAGE_VIEW_TYPE_2D_ARRAY : viewInfo.viewType;
        viewInfo.subresourceRange.levelCount = 1;
        for (std::uint32_t level = 0; level < desc.levelCount; ++level) {
            viewInfo.subresourceRange.baseMipLevel = level;
            allocation.storageViews.push_back(
                context.createHandle(context.vkCreateImageView, context.vkDestroyImageView, viewInfo));
        }
    }
    return allocation;
}

BufferAllocation createDeviceBuffer(const Context& context, const BufferDesc& desc) {
    constexpr VkMemoryPropertyFlags deviceLocal = VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT;
    if (desc.usage == BufferUsage::index32) {
        return createBuffer(context, desc.byteCount, VK_BUFFER_USAGE_INDEX_BUFFER_BIT, 0, deviceLocal);
    }
    const bool isStorage = desc.usage == BufferUsage::storageR32ui;
    checkBufferSize(context, desc.byteCount,
                    VkDeviceSize{isStorage ? 4U : 16U} * context.properties.limits.maxTexelBufferElements);
    const VkBufferUsageFlags readUsage =
        desc.usage == BufferUsage::uniformRgba32f
            ? VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT | VK_BUFFER_USAGE_TRANSFER_SRC_BIT
            : VK_BUFFER_USAGE_UNIFORM_TEXEL_BUFFER_BIT;
    BufferAllocation allocation = createBuffer(
        context, desc.byteCount, readUsage | VK_BUFFER_USAGE_STORAGE_TEXEL_BUFFER_BIT, 0, deviceLocal);
    allocation.view =
        context.createHandle(context.vkCreateBufferView, context.vkDestroyBufferView,
                             {.sType = VK_STRUCTURE_TYPE_BUFFER_VIEW_CREATE_INFO,
                              .buffer = allocation.buffer.get(),
                              .format = isStorage ? VK_FORMAT_R32_UINT : VK_FORMAT_R32G32B32A32_SFLOAT,
                              .range = VK_WHOLE_SIZE});
    return allocation;
}

BufferAllocation createStagingBuffer(const Context& context, std::size_t byteCount) {
    BufferAllocation allocation = createBuffer(
        context, byteCount, VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT,
        VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT,
        VK_MEMORY_PROPERTY_HOST_CACHED_BIT);
    void* address = nullptr;
    checkResult(
        context.vkMapMemory(context.device.get(), allocation.memory.get(), 0, VK_WHOLE_SIZE, 0, &address),
        "map the staging buffer");
    allocation.mapped = {static_cast<std::byte*>(address), byteCount};
    return allocation;
}

}  // namespace skylume::gpu::vulkan
